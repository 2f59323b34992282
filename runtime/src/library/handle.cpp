#include "library/handle.hpp"

#include "base/failure.hpp"
#include "base/process.hpp"
#include "os/foreign_call.hpp"

namespace clframe::library {

HandleState::HandleState(Library& library, std::string_view type) : library(library), type(type) {
  const auto found = library.description.handles.find(type);
  if (found == library.description.handles.end())
    fail(CLF_LIBRARY_MISMATCH, "the library's description has no handle ", type);
  destroy_ = library.symbol(found->second.destroy);
  is_destroyed_by_address_ = found->second.is_pointer;
}

HandleState::~HandleState() {
  if (!value || process::is_inert()) return;
  attempt([&] {
    const Library::Use use(library);
    os::ForeignCall call;
    is_destroyed_by_address_ ? call.add_pointer(&*value) : call.add_integer(*value);
    static_cast<void>(call.call(destroy_));
  });
}

Ref require_handle(clf_id id, const Library& library, const Parameter& parameter) {
  Ref found = kind_of(id) == kLibraryHandleKind ? Ref::find(id) : Ref();
  if (!found && kind_of(id) == kLibraryHandleKind)
    fail(CLF_CLOSED_OBJECT, parameter.name, " is a ", parameter.handle, " that has been closed");
  if (!found) fail(CLF_WRONG_KIND, parameter.name, " must be a ", parameter.handle);
  const auto& state = found->as<HandleState>();
  if (&state.library != &library || state.type != parameter.handle) {
    fail(CLF_WRONG_KIND, parameter.name, " must be a ", parameter.handle, " of ",
         library.description.name, ", but is a ", state.type, " of ",
         &state.library == &library ? library.description.name : "another module");
  }
  return found;
}

}  // namespace clframe::library
