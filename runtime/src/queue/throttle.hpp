// Keeping a thread from getting so far ahead of its queue that the driver's backlog fills the
// memory.
#pragma once

#include <deque>
#include <mutex>

#include "driver/handles.hpp"
#include "queue/context.hpp"

namespace clframe {

class Throttle {
 public:
  /// The number of commands between two calls of `pace`.
  static constexpr std::uint32_t kStride = 2048;

  /// Waits while the device is several strides behind. It gives up on a queue that makes no
  /// progress.
  void pace(ContextState& context, cl_command_queue queue) noexcept;

 private:
  std::mutex mutex_;
  /// A marker behind each stride that has not ended, oldest first.
  std::deque<Handle> markers_;
  bool is_stuck_ = false;
};

}  // namespace clframe
