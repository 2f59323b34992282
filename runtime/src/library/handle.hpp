// Another library's own handles, such as plans, as objects of the table.
#pragma once

#include "library/library.hpp"
#include "object/object.hpp"

namespace clframe::library {

/// A handle has an id, but its class is in its library's module.
inline constexpr Kind kLibraryHandleKind{30};

class HandleState : public State {
 public:
  /// Throws if the library can't destroy a handle of this type, so make it before the handle.
  HandleState(Library& library, std::string_view type);
  /// Calls the library's destroy function.
  ~HandleState() override;

  Library& library;
  const std::string type;
  /// Empty until the library has made the handle.
  std::optional<std::uint64_t> value;
  /// Held during each call that takes the handle, since a library may not lock it itself.
  std::mutex mutex;

 private:
  void* destroy_ = nullptr;
  bool is_destroyed_by_address_ = false;
};

/// Pins a handle. Throws unless it is open, and of the library's type that the parameter names.
Ref require_handle(clf_id id, const Library& library, const Parameter& parameter);

}  // namespace clframe::library
