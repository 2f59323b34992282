// One run of an algorithm on one queue: its arrays, its programs and its launches. Each launch is
// a `Command`, so it keeps in order with mappings, pooled blocks, gates and other queues' arrays.
#pragma once

#include <exception>
#include <optional>
#include <type_traits>

#include "algorithms/programs.hpp"
#include "memory/array.hpp"
#include "object/pins.hpp"

namespace clframe::algorithms {

/// An array that is pinned until the call ends.
class Array {
 public:
  explicit Array(Object& object) : object_(&object) {}

  [[nodiscard]] Ref ref() const { return Ref(*object_); }
  [[nodiscard]] const ArrayState& state() const { return array_state(*object_); }
  [[nodiscard]] const ArrayLayout& layout() const { return state().layout; }
  [[nodiscard]] const ElementType& type() const { return layout().type; }
  [[nodiscard]] std::uint64_t count() const { return layout().count; }

 private:
  Object* object_;
};

/// The layout of `count` elements along one axis.
inline ArrayLayout flat(ElementType type, std::uint64_t count) { return {type, {&count, 1}}; }

/// An argument of a launch. An array fills the two parameters that CLF_ARRAY of common.cl declares.
struct Argument {
  // NOLINTBEGIN(*-explicit-*): a launch lists its arguments in braces.
  Argument(const Array& array) : array(&array.state()) {}
  /// The number must have the size of the kernel's parameter.
  template <class Number>
    requires std::is_arithmetic_v<Number>
  Argument(Number number) : bytes(reinterpret_cast<const char*>(&number), sizeof number) {}
  // NOLINTEND(*-explicit-*)
  explicit Argument(std::string bytes) : bytes(std::move(bytes)) {}

  const ArrayState* array = nullptr;
  std::string bytes;
};

struct Grid {
  std::uint64_t groups;
  std::uint64_t group_size;
};

inline std::uint64_t divide_up(std::uint64_t count, std::uint64_t each) {
  return (count / each) + (count % each != 0 ? 1 : 0);
}

/// A work-item for each of `count` steps, up to a limit. The kernel's work-items must go on in
/// strides of the global size.
Grid striding_grid(const DeviceTraits& device, std::uint64_t count);
/// The alignment, in bytes, that the arrays of `Job::readable` and `Job::writable` have.
std::uint64_t alignment_of(const ElementType& type);

class Job {
 public:
  /// The id is that of a queue, or of an array, whose queue is then taken. The call must have
  /// pinned nothing yet.
  Job(Pins& pins, clf_id receiver, Kind kind);

  /// Gives the result of `algorithm`, which enqueues the job's launches. A kernel that needs many
  /// registers may not run in as large a work-group as the device has. The algorithm is then
  /// started again, for smaller groups, so only its last launch may change a user's array.
  template <class Algorithm>
  auto run(const Algorithm& algorithm) {
    for (;;) {
      try {
        return algorithm();
      } catch (const GroupTooLarge& refusal) {
        start_again(refusal.limit);
      }
    }
  }

  [[nodiscard]] const DeviceTraits& device() const {
    return narrowed_ ? *narrowed_ : programs_.traits();
  }
  /// Throws if the type is made of doubles and the device has none.
  void require_support(const ElementType& type) const;

  /// Pins a user's array, which must be of the queue's context.
  Array array(clf_id id, const char* name);
  /// Pins a user's array for kernels to read. If they can't, since its start lacks the element's
  /// alignment or its buffer is write-only, this gives a copy.
  Array input(clf_id id, const char* name) { return readable(array(id, name)); }
  Array readable(const Array& array);
  /// A new array from the context's pool, for a result or a temporary. Its contents are undefined.
  Array allocate(ArrayLayout layout);
  /// An array over part of another's memory, from `skipped` bytes after its start.
  Array part(const Array& array, std::uint64_t skipped, ArrayLayout layout);

  /// Where kernels write a result: a new array if `out` is 0, and otherwise as `writable`. Throws
  /// unless `out` has this layout.
  Array output(clf_id out, ArrayLayout layout);
  /// Gives the user's array, or a stand-in if kernels can't write to that. With `keeps_contents`,
  /// a stand-in starts as a copy.
  Array writable(const Array& array, bool keeps_contents);
  /// Call last, with an array of `allocate`, `part`, `output` or `writable`. Copies each stand-in
  /// to its user's array, and gives the object to return.
  Ref finish(const Array& result);

  Program program(const ProgramKey& key, const WriteProgram& write);
  /// Enqueues a kernel in one dimension, after all the job's earlier commands. A grid with no
  /// groups enqueues nothing. Call it within `run`.
  void launch(const Program& program, std::string_view kernel, Grid grid,
              const std::vector<Argument>& arguments);
  void fill_with_zeros(const Array& array);
  /// The two arrays have the same layout.
  void copy(const Array& from, const Array& to);
  /// Waits for the array's bytes.
  std::string read(const Array& array);

 private:
  struct Written {
    Array users;
    Array used;
  };

  struct GroupTooLarge : std::exception {
    explicit GroupTooLarge(std::size_t limit) : limit(limit) {}

    std::size_t limit;
  };

  void start_again(std::size_t largest_group);
  Array pin(Ref array);
  /// The same memory as an array of the job's queue.
  Array own(const Array& array) { return part(array, 0, array.layout()); }

  Pins& pins_;
  Object& queue_;
  DevicePrograms& programs_;
  std::vector<Written> written_;
  /// What `allocate` has given, and what is left of that from a start that was given up.
  std::vector<Array> allocated_;
  std::vector<Array> abandoned_;
  /// The device with a lower limit on work-groups, once a kernel has asked for that.
  std::optional<DeviceTraits> narrowed_;
};

enum class Overlap : std::uint8_t { None, SameElements, Other };
/// `SameElements` means the same bytes, in elements of the same size.
Overlap overlap_of(const Array& a, const Array& b);
/// Throws if an output overlaps an input other than by having the same elements.
void require_same_or_apart(const Array& output, std::string_view output_name, const Array& input,
                           std::string_view input_name);

/// A new object for the pool of the context's algorithms.
Ref algorithm_pool(Object& context);

}  // namespace clframe::algorithms
