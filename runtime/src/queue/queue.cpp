#include "queue/queue.hpp"

#include <algorithm>

#include "driver/info.hpp"
#include "queue/exit.hpp"
#include "queue/status.hpp"
#include "queue/watcher.hpp"

namespace clframe {
namespace {

std::atomic<std::uint64_t> last_serial{0};

}  // namespace

Ref new_queue(Object& context, cl_device_id device) {
  auto* made =
      context.platform->create<Fn::clCreateCommandQueue>(native<cl_context>(&context), device, 0U);
  return wrap_made(Kind::CommandQueue, made, context,
                   [](Object& queue) { return std::make_shared<QueueState>(queue); });
}

QueueState::QueueState(Object& queue)
    : context_(*queue.context),
      handle_(native<cl_command_queue>(&queue)),
      properties_(
          info<cl_command_queue_properties, Fn::clGetCommandQueueInfo>(queue, CL_QUEUE_PROPERTIES)),
      serial_(++last_serial),
      shared_(std::make_shared<SharedQueue>(context_.platform, context_.devices, handle_)) {
  before_exit::add_queue(this, [this] { return submit_ungated_work(); });
  const std::lock_guard lock(context_.queues.mutex);
  context_.queues.open.push_back(this);
}

QueueState::~QueueState() {
  constexpr int kMostTries = 3;
  before_exit::remove_queue(this);
  std::shared_ptr<Checkpoint> last;
  {
    const std::lock_guard lock(context_.queues.mutex);
    std::erase(context_.queues.open, this);
    // There is no later chance, so a marker that the driver refuses is asked for again.
    int tries = 1;
    while (!attempt([&] { last = checkpoint(); }) && tries < kMostTries) ++tries;
    if (!last || last->has_passed()) return;
    attempt([&] {
      drop_passed(context_.queues.closed);
      context_.queues.closed.push_back(last);
    });
  }
  attempt([&] { outlast(last); });
}

/// Some drivers finish a queue in its last release, so a busy one is kept until it is idle.
void QueueState::outlast(const std::shared_ptr<Checkpoint>& last) {
  // A driver whose flush runs the commands is not safe to call from the watcher.
  if (!context_.platform.quirks().flush_blocks) {
    const auto ungated = gates_.is_any_unset() ? before_gates_ : last;
    before_exit::add_work(ungated);
    watcher::retry(
        [ungated, last] { return (!ungated || ungated->has_passed()) && last->has_passed(); });
  }
  context_.flush(handle_);
}

cl_device_id QueueState::device() {
  return device_.get([&] {
    if (context_.devices.size() == 1) return native<cl_device_id>(context_.devices[0].get());
    return info<cl_device_id, Fn::clGetCommandQueueInfo>(context_.platform, handle_,
                                                         CL_QUEUE_DEVICE);
  });
}

void QueueState::finish() {
  finish_by([&] { shared_->finish_in_driver(); });
}

void QueueState::wait_in_queue(const Handle& event) {
  auto* awaited = static_cast<cl_event>(event.get());
  Platform& platform = context_.platform;
  cl_event barrier = nullptr;
  if (platform.has(Fn::clEnqueueBarrierWithWaitList)) {
    platform.invoke<Fn::clEnqueueBarrierWithWaitList>(
        handle_, 1U, &awaited, context_.must_hold_events() ? &barrier : nullptr);
  } else {
    platform.invoke<Fn::clEnqueueWaitForEvents>(handle_, 1U, &awaited);
  }
  count_command();
  if (barrier != nullptr) hold(own_handle(platform, Kind::Event, barrier), {event});
}

std::shared_ptr<Checkpoint> QueueState::checkpoint() {
  if (has_any(CL_QUEUE_ON_DEVICE)) return nullptr;
  const std::lock_guard lock(mutex_);
  const std::uint64_t before = progress_.exchange(kMarked);
  if (before == kIdle) newest_.reset();
  if ((before == kIdle || before == kMarked) && !is_exposed_) return newest_;
  try {
    newest_ = new_checkpoint();
  } catch (...) {
    progress_ = kUnmarked;
    throw;
  }
  return newest_;
}

std::shared_ptr<Checkpoint> QueueState::new_checkpoint() {
  shared_->retain();
  const Handle marker = enqueue_marker(context_.platform, handle_);
  if (context_.must_hold_events()) {
    hold(marker);
  } else {
    remember(marker);
  }
  return std::make_shared<Checkpoint>(shared_, marker,
                                      shared_->has_finished(finish_after_failure_));
}

Gates QueueState::gates() {
  const std::lock_guard lock(mutex_);
  return is_in_order() ? gates_ : Gates();
}

void QueueState::expect_gated_command(const Gates& gates) {
  const std::lock_guard lock(mutex_);
  if (!gates_.is_any_unset()) {
    before_gates_ = checkpoint();
    // Such a driver would skip the earlier commands if a gate failed, so it runs them now.
    if (context_.platform.quirks().flush_blocks) context_.platform.invoke<Fn::clFlush>(handle_);
  }
  gates_.add(gates);
}

std::shared_ptr<Checkpoint> QueueState::submit_ungated_work() {
  // Such a driver runs nothing by itself, and a flush could not be given up.
  if (context_.platform.quirks().flush_blocks) return nullptr;
  const std::lock_guard lock(mutex_);
  auto ungated = gates_.is_any_unset() ? before_gates_ : checkpoint();
  if (ungated) context_.platform.invoke<Fn::clFlush>(handle_);
  return ungated;
}

void QueueState::hold(const Handle& event, std::vector<Handle> awaited) {
  const std::lock_guard lock(mutex_);
  shared_->retain();
  // A failed event is still referred to by all that it waited for and that has not ended: earlier
  // commands, which the checkpoint covers, and its wait list.
  watcher::retry([queue = shared_, event, awaited = std::move(awaited),
                  ended = std::make_shared<Checkpoint>(shared_, event, true)] {
    return ended->has_passed() && std::ranges::all_of(awaited, [&](const Handle& each) {
             return assumed_status(queue->platform(), each.get()) <= CL_COMPLETE;
           });
  });
  remember(event);
}

void QueueState::remember(const Handle& event) {
  if (!context_.platform.quirks().failure_breaks_order) return;
  const std::lock_guard lock(mutex_);
  while (!held_.empty() && held_.front().expired()) held_.pop_front();
  held_.emplace_back(event);
}

void QueueState::restore_order() {
  if (!context_.platform.quirks().failure_breaks_order || !is_in_order()) return;
  const std::lock_guard lock(mutex_);
  // On an in-order queue, the newest command that has not failed ends after all the others.
  for (auto each = held_.rbegin(); each != held_.rend(); ++each) {
    const Handle event = each->lock();
    if (!event || execution_status(context_.platform, AnyHandle{event.get()}) <= CL_COMPLETE)
      continue;
    wait_in_queue(event);
    return;
  }
}

}  // namespace clframe
