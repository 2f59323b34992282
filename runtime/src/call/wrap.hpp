// Native handles of any kind becoming objects, each with the state of its kind.
#pragma once

#include "object/object.hpp"

namespace clframe {

/// Whether a handle comes with a driver reference for its new object.
enum class Reference : std::uint8_t { Given, Borrowed };

/// Wraps a handle that a call on `maker` has just made. The handle is released if this fails.
Ref wrap_new(Kind kind, void* native, Object& maker);
/// Wraps a borrowed handle that a query on the object `near` gave.
Ref wrap_found(Kind kind, void* native, Object& near);
/// Wraps another library's handle. The context may be null unless the kind is an extension's, whose
/// handles can't be asked for their platform.
Ref wrap_foreign(Kind kind, void* native, Object* context, Reference reference);

}  // namespace clframe
