#include "queue/queue.hpp"

#include <algorithm>

#include "driver/info.hpp"
#include "queue/exit.hpp"
#include "queue/status.hpp"
#include "queue/watcher.hpp"

namespace clframe {
namespace {

std::atomic<std::uint64_t> last_serial{0};

/// Keeps a reference to the queue until a second after its last commands, if any, have ended. No
/// call tells when the driver's threads have let go of those, which takes them microseconds.
void release_late(Platform& platform, cl_command_queue queue, std::shared_ptr<Checkpoint> last) {
  using Clock = std::chrono::steady_clock;
  watcher::retry([kept = retained_handle(platform, Kind::CommandQueue, queue),
                  last = std::move(last), ended = Clock::now()]() mutable {
    if (last) {
      if (last->has_passed()) last.reset();
      ended = Clock::now();
    }
    return !last && Clock::now() - ended >= std::chrono::seconds(1);
  });
}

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
    if (last && last->has_passed()) last.reset();
    if (last) {
      attempt([&] {
        drop_passed(context_.queues.closed);
        context_.queues.closed.push_back(last);
      });
    }
  }
  if (!is_in_order() && !has_any(CL_QUEUE_ON_DEVICE) &&
      context_.platform.quirks().early_queue_release_hangs)
    attempt([&] { release_late(context_.platform, handle_, last); });
  if (last) attempt([&] { outlast(last); });
}

/// Some drivers finish a queue in its last release, so a busy one is kept until it is idle.
void QueueState::outlast(const std::shared_ptr<Checkpoint>& last) {
  // A driver whose flush runs the commands is not safe to call from the watcher.
  if (!context_.platform.quirks().flush_blocks) {
    Checkpoints all = ungated_work([&] { return last; });
    for (const auto& each : all) before_exit::add_work(each);
    all.push_back(last);
    watcher::retry([all]() mutable { return drop_passed(all); });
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
  Platform& platform = context_.platform;
  if (context_.unset_events.any()) note_wait_list();
  Handle last = event;
  // On PoCL, a barrier with a wait list lets later commands pass the barriers before it. A marker
  // stays behind those, so on an out-of-order queue the barrier waits for the event through one.
  if (!is_in_order() && platform.has(Fn::clEnqueueMarkerWithWaitList)) {
    auto* given = static_cast<cl_event>(event.get());
    cl_event marker = nullptr;
    platform.invoke<Fn::clEnqueueMarkerWithWaitList>(handle_, 1U, &given, &marker);
    last = own_handle(platform, Kind::Event, marker);
    if (context_.must_hold_events()) hold(last, {event});
  }
  auto* awaited = static_cast<cl_event>(last.get());
  cl_event barrier = nullptr;
  if (platform.has(Fn::clEnqueueBarrierWithWaitList)) {
    platform.invoke<Fn::clEnqueueBarrierWithWaitList>(
        handle_, 1U, &awaited, context_.must_hold_events() ? &barrier : nullptr);
  } else {
    platform.invoke<Fn::clEnqueueWaitForEvents>(handle_, 1U, &awaited);
  }
  count_command();
  if (barrier != nullptr) hold(own_handle(platform, Kind::Event, barrier), {last});
}

std::shared_ptr<Checkpoint> QueueState::checkpoint() {
  if (has_any(CL_QUEUE_ON_DEVICE)) return nullptr;
  const std::lock_guard lock(mutex_);
  const std::uint64_t before = progress_.exchange(kMarked);
  if (before == kIdle) newest_.reset();
  try {
    if ((before != kIdle && before != kMarked) || is_exposed_) newest_ = new_checkpoint();
  } catch (...) {
    progress_ = kUnmarked;
    throw;
  }
  if (const auto late = std::exchange(late_, nullptr)) {
    late->checkpoint = newest_;
    late->is_placed = true;
  }
  return newest_;
}

std::shared_ptr<LateCheckpoint> QueueState::late_checkpoint() {
  const std::lock_guard lock(mutex_);
  if (!is_in_order() || may_be_gated() || !shared_->has_finished(finish_after_failure_))
    return nullptr;
  if (!late_) {
    late_ = std::make_shared<LateCheckpoint>();
    late_->serial = serial_;
    late_->queue = shared_;
  }
  return late_;
}

void QueueState::expect_failure() {
  const std::lock_guard lock(mutex_);
  // After the failure, a marker would prove nothing.
  if (late_) attempt([&] { checkpoint(); });
  finish_after_failure_ = shared_->next_finish();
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

Gates QueueState::gates_before_marker() {
  const std::lock_guard lock(mutex_);
  return gates_;
}

void QueueState::note_wait_list() {
  const std::lock_guard lock(mutex_);
  has_wait_list_ = true;
  if (late_) checkpoint();
}

void QueueState::expect_gated_command(const Gates& gates) {
  const std::lock_guard lock(mutex_);
  has_wait_list_ = true;
  while (!before_gates_.empty() && !before_gates_.front().first.is_any_unset())
    before_gates_.pop_front();
  const bool is_first = before_gates_.empty();
  if (!gates_.add(gates)) return;
  // On an out-of-order queue, a marker would wait for the earlier gates too, and so tell nothing.
  before_gates_.emplace_back(gates, is_first || is_in_order() ? checkpoint() : nullptr);
  // Such a driver would skip the earlier commands if a gate failed, so it runs them now.
  if (is_first && context_.platform.quirks().flush_blocks)
    context_.platform.invoke<Fn::clFlush>(handle_);
}

void QueueState::add_ungated_command(const Handle& event) {
  const std::lock_guard lock(mutex_);
  shared_->retain();
  while (!ungated_.empty() && ungated_.front()->has_passed()) ungated_.pop_front();
  ungated_.push_back(std::make_shared<Checkpoint>(shared_, event, true));
}

Checkpoints QueueState::ungated_work(const std::function<std::shared_ptr<Checkpoint>()>& last) {
  const auto gated = std::ranges::find_if(
      before_gates_, [](const auto& each) { return each.first.is_any_unset(); });
  Checkpoints all(ungated_.begin(), ungated_.end());
  if (auto before = gated != before_gates_.end() ? gated->second : last())
    all.push_back(std::move(before));
  return all;
}

Checkpoints QueueState::work_before_gates() {
  const std::lock_guard lock(mutex_);
  const auto gated = std::ranges::find_if(
      before_gates_, [](const auto& each) { return each.first.is_any_shut(); });
  if (gated == before_gates_.end()) return {};
  Checkpoints all(ungated_.begin(), ungated_.end());
  if (gated->second) all.push_back(gated->second);
  return all;
}

Checkpoints QueueState::submit_ungated_work() {
  // Such a driver runs nothing by itself, and a flush could not be given up.
  if (context_.platform.quirks().flush_blocks) return {};
  const std::lock_guard lock(mutex_);
  Checkpoints all = ungated_work([&] { return checkpoint(); });
  if (!all.empty()) context_.platform.invoke<Fn::clFlush>(handle_);
  return all;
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
