// Places 2 GiB or more into a buffer, for a driver that keeps only 32 bits of an offset. Such a
// driver gets a sub-buffer that starts just before the place, and so a small offset.
#pragma once

#include <array>

#include "base/boxes.hpp"
#include "driver/checks/support.hpp"

namespace clframe::checks {

/// The least offset that such a driver may get wrong. It takes a fill's offset as signed.
inline constexpr std::uint64_t kFarOffset = std::uint64_t{1} << 31U;

/// What to pass for a buffer and an offset. Keep it until the command has been enqueued.
class NearOffset {
 public:
  /// The command uses at most `size` bytes from the offset on.
  NearOffset(cl_mem buffer, std::size_t offset, std::uint64_t size)
      : buffer(buffer), offset(offset) {
    if (offset >= kFarOffset) move_to_sub_buffer(size);
  }
  ~NearOffset() {
    if (is_sub_buffer_) plain<Fn::clReleaseMemObject>()(buffer);
  }
  NearOffset(const NearOffset&) = delete;
  NearOffset& operator=(const NearOffset&) = delete;

  [[nodiscard]] bool has_moved() const { return is_sub_buffer_; }

  cl_mem buffer;
  std::size_t offset;

 private:
  void move_to_sub_buffer(std::uint64_t size);

  bool is_sub_buffer_ = false;
};

/// As `NearOffset`, for a box in a buffer.
class NearOrigin {
 public:
  NearOrigin(cl_mem buffer, const std::size_t* given, const std::size_t* region,
             std::size_t row_pitch, std::size_t slice_pitch)
      : NearOrigin(buffer, given, Box(triple(region), row_pitch, slice_pitch, triple(given))) {}

  [[nodiscard]] cl_mem buffer() const { return start_.buffer; }
  [[nodiscard]] const std::size_t* origin() const { return origin_.data(); }

 private:
  NearOrigin(cl_mem buffer, const std::size_t* given, const Box& box);

  NearOffset start_;
  std::array<std::size_t, 3> origin_;
};

}  // namespace clframe::checks
