// The bodies of the generated functions that exchange native handles with other libraries.
#pragma once

#include "call/call.hpp"
#include "call/wrap.hpp"
#include "memory/mem_object.hpp"

namespace clframe {

inline std::int32_t lend_native(clf_frame* frame, const char* name, Kind kind, clf_id id,
                                clf_address* result) noexcept {
  return compute(frame, name, result, [&](Call& call) {
    const Object& object = call.objects.get(id, kind, "the receiver");
    make_findable(object);
    if (object.state) object.state->exposed();
    return reinterpret_cast<clf_address>(object.native);
  });
}

/// Gives an id for another library's handle. The context is 0 unless the kind is an extension's.
inline std::int32_t wrap_native(clf_frame* frame, const char* name, Kind kind, clf_address handle,
                                clf_context context, Reference reference, clf_id* result) noexcept {
  return compute(frame, name, result, [&](Call& call) {
    if (handle == 0) fail(CLF_INVALID_ARGUMENT, "the handle is null");
    Object* owner = context != 0 ? &call.objects.get(context, Kind::Context, "context") : nullptr;
    return call.results.give(wrap_foreign(kind, reinterpret_cast<void*>(handle), owner, reference));
  });
}

}  // namespace clframe
