// The objects that one call was given. They stay pinned until the call ends, so another thread may
// close them meanwhile.
#pragma once

#include <span>

#include "base/scratch.hpp"
#include "object/ref_list.hpp"

namespace clframe {

/// The first object is the call's receiver. All others must be of its platform and its context.
class Pins {
 public:
  explicit Pins(Scratch& scratch) : scratch_(scratch) {}

  /// Throws, naming the parameter, unless the id is an open object of that kind.
  Object& get(clf_id id, Kind kind, const char* name);
  /// As `get` for each id of a list. The result is valid until the next object is pinned.
  std::span<const Ref> get_all(const clf_id* ids, std::uint64_t count, Kind kind, const char* name);
  /// Pins an object that the call has found by itself.
  Object& add(Ref object) { return pinned_.add(std::move(object)); }

  /// An array of the objects' native handles, for the driver. It is null if there are none.
  void* handles_of(std::span<const Ref> objects);
  void* handles(const clf_id* ids, std::uint64_t count, Kind kind, const char* name) {
    return handles_of(get_all(ids, count, kind, name));
  }
  /// Replaces the id at an offset in a struct with its native handle.
  void resolve_field(void* record, std::size_t offset, Kind kind, const char* name);

  /// Notes that the call uses an array, whose queue a command has to keep in order with.
  void note_array(Ref array) { arrays_.add(std::move(array)); }
  [[nodiscard]] std::span<const Ref> arrays() const { return arrays_.all(); }

  [[nodiscard]] Object& receiver() const { return *all().front(); }
  [[nodiscard]] Platform& platform() const { return *receiver().platform; }
  /// The result is valid until the next object is pinned.
  [[nodiscard]] std::span<const Ref> all() const { return pinned_.all(); }

 private:
  Scratch& scratch_;
  RefList pinned_;
  RefList arrays_;
};

}  // namespace clframe
