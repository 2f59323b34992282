#include "queue/backlog.hpp"

#include <algorithm>

#include "base/poll.hpp"
#include "driver/info.hpp"
#include "queue/status.hpp"

namespace clframe {
namespace {

void await_passing(ContextState& context, Checkpoint& checkpoint) {
  if (const Handle marker = checkpoint.proving_marker())
    wait_for_end(context.platform, AnyHandle{marker.get()});
  // After a failure the whole queue has to finish, which a user event may prevent.
  while (!poll_until(kPatienceWithGates, [&] { return checkpoint.has_passed(); })) {
    if (!context.unset_events.any()) continue;
    fail(CL_INVALID_OPERATION, "a command has failed in the queue that last used this pooled ",
         "memory, and that queue may be waiting for a user event: set the event first");
  }
}

bool is_sound(const std::shared_ptr<Checkpoint>& checkpoint) {
  return checkpoint->has_passed() || checkpoint->proving_marker();
}

}  // namespace

Backlog::Backlog(ContextState& context, std::uint64_t queue) : context_(&context) {
  bool is_idle = false;
  each_queue(context, [&](QueueState& each) {
    if (each.serial() != queue) return;
    is_idle = each.is_idle();
    if (!is_idle) late_ = each.late_checkpoint();
    if (late_) finish_ticket_ = each.shared()->next_finish();
  });
  if (!is_idle && !late_) fence_.emplace(context);
}

void Backlog::place() {
  if (!late_) return;
  // A queue that is not found has been closed, which placed the checkpoint and flushed.
  std::shared_ptr<SharedQueue> busy;
  each_queue(*context_, [&](QueueState& each) {
    if (each.serial() != late_->serial) return;
    if (!late_->is_placed) each.checkpoint();
    if (late_->checkpoint && !late_->checkpoint->has_passed()) busy = each.shared();
  });
  if (busy) context_->flush(busy->handle());
}

bool Backlog::has_ended() {
  if (!late_) return !fence_ || fence_->has_passed();
  if (late_->is_placed) return !late_->checkpoint || late_->checkpoint->has_passed();
  const auto queue = late_->queue.lock();
  return queue && queue->has_finished(finish_ticket_);
}

bool Backlog::can_be_awaited() {
  if (late_ && late_->is_placed && late_->checkpoint) return is_sound(late_->checkpoint);
  if (!fence_) return true;
  return fence_->is_placed() && !context_->unset_events.any() &&
         std::ranges::all_of(fence_->checkpoints(), is_sound);
}

Checkpoints Backlog::checkpoints() {
  if (has_ended()) return {};
  if (fence_) return fence_->checkpoints();
  place();
  return late_->checkpoint ? Checkpoints{late_->checkpoint} : Checkpoints();
}

void Backlog::hold_back(QueueState& queue) {
  if (queue.serial() == this->queue()) return;
  for (const auto& each : checkpoints()) {
    if (each->has_passed()) continue;
    if (const Handle marker = each->proving_marker()) {
      queue.wait_in_queue(marker);
    } else {
      await_passing(*context_, *each);
    }
  }
}

void Backlog::await() {
  for (const auto& each : checkpoints()) await_passing(*context_, *each);
}

}  // namespace clframe
