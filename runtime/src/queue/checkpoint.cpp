#include "queue/checkpoint.hpp"

#include "base/process.hpp"
#include "base/workers.hpp"
#include "driver/info.hpp"
#include "queue/status.hpp"

namespace clframe {

Handle enqueue_marker(Platform& platform, cl_command_queue queue) {
  cl_event event = nullptr;
  if (platform.has(Fn::clEnqueueMarkerWithWaitList)) {
    platform.invoke<Fn::clEnqueueMarkerWithWaitList>(queue, 0U, nullptr, &event);
  } else {
    platform.invoke<Fn::clEnqueueMarker>(queue, &event);
  }
  return own_handle(platform, Kind::Event, event);
}

void SharedQueue::retain() {
  if (!reference_) reference_ = retained_handle(platform_, Kind::CommandQueue, handle_);
}

void SharedQueue::wait_for_marker() const {
  // Rusticl marks the earlier events as complete only if the marker is submitted apart from them.
  check_final(platform_.function<Fn::clFlush>()(handle_), Fn::clFlush);
  wait_for_end(platform_, AnyHandle{enqueue_marker(platform_, handle_).get()});
}

void SharedQueue::note_finished(std::uint64_t ticket) {
  std::uint64_t finished = finished_;
  while (finished < ticket && !finished_.compare_exchange_weak(finished, ticket)) {
  }
}

void SharedQueue::start_finishing() {
  using Clock = std::chrono::steady_clock;
  if (has_thread_.exchange(true)) return;
  const auto run = [self = shared_from_this()] {
    const auto finish = [&] { self->finish_by([&] { self->finish_in_driver(); }); };
    if (process::is_inert() || !attempt(finish))
      self->next_try_ = Clock::now() + std::chrono::seconds(1);
    self->has_thread_ = false;
  };
  if (Clock::now() < next_try_ || !attempt([&] { workers::start(run); })) has_thread_ = false;
}

bool Checkpoint::has_passed() {
  const std::lock_guard lock(mutex_);
  if (!queue_) return true;
  if (finish_ticket_ == 0) {
    Platform& platform = queue_->platform();
    const cl_int status = assumed_status(platform, marker_.get());
    if (status > CL_COMPLETE) return false;
    // A driver that runs its commands inside a flush ends them in order, whether they fail or not.
    if ((status < 0 || !is_proof_) && !platform.quirks().flush_blocks)
      finish_ticket_ = queue_->next_finish();
  }
  if (!queue_->has_finished(finish_ticket_)) {
    queue_->start_finishing();
    return false;
  }
  marker_.reset();
  queue_.reset();
  return true;
}

bool Checkpoint::has_marker_ended() {
  const std::lock_guard lock(mutex_);
  return !queue_ || assumed_status(queue_->platform(), marker_.get()) <= CL_COMPLETE;
}

Handle Checkpoint::proving_marker() {
  const std::lock_guard lock(mutex_);
  return is_proof_ && finish_ticket_ == 0 ? marker_ : nullptr;
}

bool drop_passed(Checkpoints& checkpoints) {
  std::erase_if(checkpoints, [](const auto& each) { return each->has_passed(); });
  return checkpoints.empty();
}

}  // namespace clframe
