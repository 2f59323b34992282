// Places far into a buffer, and long fills, for a driver that counts their bytes in 32 bits. Such a
// driver gets a sub-buffer that starts just before the place, and a fill in parts.
#pragma once

#include <array>
#include <functional>

#include "base/boxes.hpp"
#include "driver/checks/support.hpp"

namespace clframe::checks {

// The driver's count in a fill is signed, so these two add up to well below 2 GiB.
inline constexpr std::uint64_t kFarOffset = 1 << 30;
inline constexpr std::uint64_t kLongestFill = 1 << 29;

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

/// Throws if the driver would cut short a side of the box, or a pitch that it needs. The buffer is
/// any of the command's.
void require_countable(const Box& box, cl_mem buffer, Fn function);

/// Enqueues the fill of `size` bytes after the first `skipped`, with this wait list and event.
using FillPart = std::function<cl_int(std::size_t skipped, std::size_t size, cl_uint waits,
                                      const cl_event* wait_list, cl_event* event)>;

/// Enqueues a fill, in parts if the driver needs that. The event is then that of the last part.
cl_int fill_in_parts(cl_command_queue queue, std::size_t size, cl_uint waits,
                     const cl_event* wait_list, cl_event* event, const FillPart& fill);

}  // namespace clframe::checks
