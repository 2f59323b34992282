#include "driver/queue.hpp"

#include <algorithm>

#include "driver/info.hpp"
#include "events/status.hpp"
#include "events/watcher.hpp"

namespace clframe {
namespace {

constexpr int kMostTries = 3;
constexpr int kMostFailures = 16;
constexpr std::size_t kMostMilestones = 4;
constexpr std::chrono::seconds kPatience{5};

bool has_ended(Platform& platform, const Handle& marker) {
  return assumed_status(platform, marker.get()) <= CL_COMPLETE;
}

/// Keeps a marker, and a queue if one is given, until the marker has ended. PoCL does not retain a
/// sub-device, yet reads it when a queue goes, so the devices are declared first and go last.
void keep_until_ended(const ContextState& context, const Handle& marker, const Handle& queue = {}) {
  struct Kept {
    std::vector<Ref> devices;
    Handle queue;
    Handle marker;
  };
  watcher::retry([&platform = context.platform, kept = Kept{context.devices, queue, marker}] {
    return has_ended(platform, kept.marker);
  });
}

void drop_ended(Platform& platform, std::vector<Handle>& markers) {
  std::erase_if(markers, [&](const Handle& each) { return has_ended(platform, each); });
}

}  // namespace

QueueState::QueueState(Object& queue)
    : is_on_device_((info<cl_command_queue_properties, Fn::clGetCommandQueueInfo>(
                         queue, CL_QUEUE_PROPERTIES) &
                     CL_QUEUE_ON_DEVICE) != 0),
      context_(*queue.context),
      handle_(native<cl_command_queue>(&queue)) {
  const std::lock_guard lock(context_.mutex);
  context_.queues.push_back(this);
}

QueueState::~QueueState() {
  Handle last;
  {
    const std::lock_guard lock(context_.mutex);
    std::erase(context_.queues, this);
    // There is no later chance, so a marker that the driver refuses is asked for again.
    int tries = 1;
    while (!attempt([&] { last = mark(); }) && tries < kMostTries) ++tries;
    attempt([&] {
      drop_ended(context_.platform, context_.orphans);
      if (last && context_.needs_fences) context_.orphans.push_back(last);
    });
  }
  if (last && !has_ended(context_.platform, last)) attempt([&] { outlast(last); });
}

/// Some drivers finish a queue in its last release, so a busy one is kept until it is idle.
void QueueState::outlast(const Handle& last) const {
  Platform& platform = context_.platform;
  retain_handle(platform, Kind::CommandQueue, handle_);
  const Handle kept = own_handle(platform, Kind::CommandQueue, handle_);
  // A driver whose flush runs the commands is not safe to call from the watcher.
  if (!platform.quirks().flush_blocks) keep_until_ended(context_, last, kept);
  context_.flush(handle_);
}

Handle QueueState::enqueue_marker() const {
  Platform& platform = context_.platform;
  cl_event event = nullptr;
  if (platform.has(Fn::clEnqueueMarkerWithWaitList)) {
    platform.invoke<Fn::clEnqueueMarkerWithWaitList>(handle_, 0U, nullptr, &event);
  } else {
    platform.invoke<Fn::clEnqueueMarker>(handle_, &event);
  }
  Handle marker = own_handle(platform, Kind::Event, event);
  if (context_.must_hold_events()) keep_until_ended(context_, marker);
  return marker;
}

Handle QueueState::mark() {
  if (is_on_device_) return {};
  const std::uint64_t before = progress_.exchange(kMarked);
  if (before == kIdle) marker_.reset();
  if ((before == kIdle || before == kMarked) && !is_exposed_) return marker_;
  try {
    marker_ = enqueue_marker();
  } catch (...) {
    progress_ = kUnmarked;
    throw;
  }
  return marker_;
}

void QueueState::throttle() noexcept {
  attempt([&] {
    const std::lock_guard lock(throttle_mutex_);
    Platform& platform = context_.platform;
    while (!milestones_.empty() && has_ended(platform, milestones_.front())) {
      milestones_.pop_front();
      is_stuck_ = false;
    }
    // The thread that would set a user event may be this one.
    if (is_stuck_ || context_.unset_user_events != 0) return;
    milestones_.push_back(enqueue_marker());
    context_.flush(handle_);
    if (milestones_.size() <= kMostMilestones) return;
    is_stuck_ = !poll_until(kPatience, [&] { return has_ended(platform, milestones_.front()); });
  });
}

void count_on_all_queues(ContextState& context) {
  const std::lock_guard lock(context.mutex);
  for (QueueState* queue : context.queues) queue->count_command();
}

Fence::Fence(ContextState& context) : context_(&context) { place(); }

void Fence::place() {
  Platform& platform = context_->platform;
  is_placed_ = attempt([&] {
    // They are flushed without the lock, so each needs a reference.
    std::vector<Handle> queues;
    {
      const std::lock_guard lock(context_->mutex);
      drop_ended(platform, context_->orphans);
      markers_ = context_->orphans;
      for (QueueState* queue : context_->queues) {
        Handle marker = queue->mark();
        if (!marker || assumed_status(platform, marker.get()) == CL_COMPLETE) continue;
        markers_.push_back(std::move(marker));
        retain_handle(platform, Kind::CommandQueue, queue->handle());
        queues.push_back(own_handle(platform, Kind::CommandQueue, queue->handle()));
      }
    }
    for (const Handle& queue : queues) context_->flush(AnyHandle{queue.get()});
  });
}

bool Fence::has_passed() {
  if (!is_placed_) place();
  std::erase_if(markers_, [&](const Handle& each) {
    const cl_int status = assumed_status(context_->platform, each.get());
    // A marker fails with any command before it, maybe while others still run, so the fence is
    // placed again. If that goes on, the context is lost and runs nothing.
    if (status < 0 && is_placed_ && ++failures_ < kMostFailures) {
      count_on_all_queues(*context_);
      is_placed_ = false;
    }
    return status <= CL_COMPLETE;
  });
  return is_placed_ && markers_.empty();
}

void after_queued_work(Object& context, std::function<void()> step) {
  Fence fence(*context.context);
  if (fence.has_passed()) {
    step();
    return;
  }
  watcher::retry([kept = Ref(context), fence = std::move(fence), step = std::move(step)]() mutable {
    if (!fence.has_passed()) return false;
    step();
    return true;
  });
}

}  // namespace clframe
