// The flat functions that a caller of packed entries needs.
#include "call/packed.hpp"

#include <clframe/support.h>

#include "base/frame.hpp"
#include "base/inputs.hpp"

using namespace clframe;

int32_t clf_packed_find(clf_frame* frame, const char* name, uint64_t name_size,
                        clf_address* result) {
  return guarded(frame, __func__, [&] {
    require_result(result);
    *result = reinterpret_cast<clf_address>(packed::find(bytes_of(name, name_size, "name")));
  });
}

int32_t clf_packed_take_failure(clf_frame** result) {
  return result != nullptr ? packed::take_failure(*result) : CLF_INVALID_ARGUMENT;
}

int32_t clf_packed_advice(clf_frame* frame, clf_address* result) {
  return guarded(frame, __func__, [&] {
    require_result(result);
    *result = reinterpret_cast<clf_address>(packed::advice());
  });
}
