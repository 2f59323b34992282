// The driver's references to native objects. An object of the table owns one, and so does a Handle.
#pragma once

#include <memory>

#include "object/state.hpp"

namespace clframe {

void retain_handle(Platform& platform, Kind kind, void* native);
void release_handle(Platform& platform, Kind kind, void* native) noexcept;
/// Makes the object release a driver reference when it ends.
void own_reference(Object& object);

/// A driver reference that is no object of the table, and so keeps no parent alive.
using Handle = std::shared_ptr<void>;
/// Makes a Handle that takes over the caller's driver reference.
Handle own_handle(Platform& platform, Kind kind, void* native);
/// Makes a Handle that retains the native object, so the caller keeps its own reference.
Handle retained_handle(Platform& platform, Kind kind, void* native);

/// Makes an object of a handle that the driver has just made. The handle is released if this fails.
Ref wrap_made(Kind kind, void* native, Object& parent);

/// As above, with the state that `make_state` gives for the object.
template <class MakeState>
Ref wrap_made(Kind kind, void* native, Object& parent, const MakeState& make_state) {
  Ref object = wrap_made(kind, native, parent);
  object->state = share_state(native, make_state(*object), true);
  return object;
}

}  // namespace clframe
