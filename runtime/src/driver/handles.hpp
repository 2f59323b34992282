// Native handles becoming objects, and the reverse. An object owns one reference of the driver's.
#pragma once

#include "object/object.hpp"

namespace clframe {

/// Whether a handle comes with a reference for its new object.
enum class Reference : std::uint8_t { Given, Borrowed };

/// For a handle that a call on `maker` has just made. It is released if this fails.
Ref wrap_new(Kind kind, void* native, Object& maker);
/// For a borrowed handle that a query on `near` gave.
Ref wrap_found(Kind kind, void* native, Object& near);
void retain_handle(Platform& platform, Kind kind, void* native);
void release_handle(Platform& platform, Kind kind, void* native) noexcept;

/// A driver reference that is no object of the table.
using Handle = std::shared_ptr<void>;
/// Takes over a reference.
Handle own_handle(Platform& platform, Kind kind, void* native);
/// Takes a reference of its own.
Handle retained_handle(Platform& platform, Kind kind, void* native);

std::int32_t lend_native(clf_frame* frame, const char* name, Kind kind, clf_id id,
                         clf_address* result) noexcept;
/// The context is for the objects of extensions, which only their own platform can be asked about.
std::int32_t wrap_native(clf_frame* frame, const char* name, Kind kind, clf_address handle,
                         clf_context context, Reference reference, clf_id* result) noexcept;

}  // namespace clframe
