// Typed device arrays: what the runtime knows of one, and the arrays that share its memory.
#pragma once

#include <optional>
#include <span>
#include <vector>

#include "base/elements.hpp"
#include "memory/mem_object.hpp"

namespace clframe {

/// An element type and a shape, which have been checked.
struct ArrayLayout {
  ArrayLayout(ElementType type, std::span<const std::uint64_t> shape)
      : type(type), count(count_elements(shape, type)), shape(shape.begin(), shape.end()) {}

  [[nodiscard]] std::uint64_t bytes() const { return count * type.size(); }
  /// Names the array for a message, such as "an array of float with the shape (3, 4)".
  [[nodiscard]] std::string text() const;
  /// Throws unless host memory of this size and type holds exactly the elements. The type is 0 for
  /// plain bytes.
  void check_host(std::uint64_t host_size, std::uint64_t host_type) const;

  ElementType type;
  std::uint64_t count;
  std::vector<std::uint64_t> shape;
};

/// The state of a DeviceArray, which never changes.
class ArrayState : public State {
 public:
  ArrayState(Ref queue, Ref buffer, std::uint64_t offset, ArrayLayout layout);

  /// Says why no buffer can stand for the array, as the words after "an array", if none can.
  [[nodiscard]] std::optional<std::string> why_no_buffer() const;
  /// A buffer of exactly the array's bytes. There must be one.
  Object& exact_buffer();
  Object* as_buffer(std::string_view name) override;

  const Ref queue;
  /// Holds the array's bytes from `offset` on. Even an empty array has a buffer.
  const Ref buffer;
  const std::uint64_t offset;
  const ArrayLayout layout;

 private:
  [[nodiscard]] bool fills_buffer() const;
  [[nodiscard]] std::optional<std::string> why_unaligned() const;

  /// Whether the start is known to be one that the device can address.
  mutable std::atomic<bool> is_aligned_;
  Lazy<Ref> sub_buffer_;
};

inline ArrayState& array_state(const Object& array) { return array.as<ArrayState>(); }

/// Makes an array over the start of a buffer that is known to be large enough.
Ref array_in(Object& queue, Ref buffer, ArrayLayout layout);
/// Makes an array with undefined contents. Its memory comes from the pool, unless that is null.
Ref new_array(Object& queue, ArrayLayout layout, cl_mem_flags flags, Object* pool);
/// Makes an array over a user's buffer. Without a shape, it takes the rest of the buffer.
Ref array_over(Object& queue, Object& buffer, std::uint64_t offset, ElementType type,
               std::optional<std::span<const std::uint64_t>> shape);

// Each of these gives another array over the same memory.
Ref slice_array(const ArrayState& array, std::uint64_t start, clf_extent stop);
Ref index_array(const ArrayState& array, std::uint64_t index);
Ref reshape_array(const ArrayState& array, std::span<const std::uint64_t> shape);
Ref view_array(const ArrayState& array, ElementType type);
/// The new array's queue first waits for the commands that the old one has now.
Ref array_with_queue(const ArrayState& array, Object& queue);

}  // namespace clframe
