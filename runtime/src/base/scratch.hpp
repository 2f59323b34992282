// The memory that one call takes from the caller's frame.
#pragma once

#include <algorithm>
#include <span>
#include <string_view>
#include <vector>

#include "base/frame.hpp"

namespace clframe {

/// Frees its allocations when it is destroyed, unless one of them has become a result of the call.
class Scratch {
 public:
  explicit Scratch(clf_frame& frame) : frame_(frame), cursor_(frame.cursor) {}
  ~Scratch() {
    if (!holds_result_ && frame_.cursor != cursor_) rewind_to(frame_, cursor_);
  }
  Scratch(const Scratch&) = delete;
  Scratch& operator=(const Scratch&) = delete;

  [[nodiscard]] clf_frame& frame() const { return frame_; }

  /// Allocates an array of zeroed elements.
  template <class T>
  std::span<T> allocate(std::uint64_t count) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers.
    return {static_cast<T*>(allocate_zeroed(checked_product(count, sizeof(T)))), count};
  }
  /// A copy of the caller's text, with a NUL after it. Throws if the text has a NUL of its own.
  const char* text(const char* data, std::uint64_t size, const char* name);
  /// Copies the caller's bytes and pads them with zeros, for a parameter that has no size argument.
  void* exact_bytes(const void* data, std::uint64_t size, std::uint64_t needed, const char* name);

  /// Makes memory from `allocate` a result, which stays until the caller closes its frame.
  template <class T>
  clf_list list_result(std::span<T> items) {
    holds_result_ = true;
    return {static_cast<const void*>(items.data()), items.size()};
  }
  /// Gives a copy of the numbers as a result.
  template <class T>
  clf_list list_result(const std::vector<T>& items) {
    const std::span<T> copy = allocate<T>(items.size());
    std::ranges::copy(items, copy.begin());
    return list_result(copy);
  }
  clf_text text_result(std::string_view text);

 private:
  void* allocate_zeroed(std::uint64_t size);

  clf_frame& frame_;
  std::uint64_t cursor_;
  bool holds_result_ = false;
};

}  // namespace clframe
