#include "queue/throttle.hpp"

#include "base/poll.hpp"
#include "queue/checkpoint.hpp"
#include "queue/status.hpp"

namespace clframe {

void Throttle::pace(ContextState& context, cl_command_queue queue) noexcept {
  constexpr std::size_t kMostStrides = 4;
  constexpr std::chrono::seconds kPatience{5};
  const auto has_oldest_ended = [&] {
    return assumed_status(context.platform, markers_.front().get()) <= CL_COMPLETE;
  };
  attempt([&] {
    const std::lock_guard lock(mutex_);
    while (!markers_.empty() && has_oldest_ended()) {
      markers_.pop_front();
      is_stuck_ = false;
    }
    // The thread that would set a user event may be this one.
    if (is_stuck_ || context.unset_events.any()) return;
    markers_.push_back(enqueue_marker(context.platform, queue));
    context.flush(queue);
    if (markers_.size() > kMostStrides) is_stuck_ = !poll_until(kPatience, has_oldest_ended);
  });
}

}  // namespace clframe
