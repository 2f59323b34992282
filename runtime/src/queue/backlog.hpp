// The queued work that may still use some memory, and how the memory's next user is kept behind it.
#pragma once

#include <optional>

#include "queue/fence.hpp"
#include "queue/queue.hpp"

namespace clframe {

/// The context must outlive a backlog. One thread at a time may use it.
class Backlog {
 public:
  /// No work.
  Backlog() = default;
  /// The commands so far of the queue with this serial, or of all the context's queues if it is 0.
  /// For an in-order queue that no gate holds back, nothing is enqueued until `place` is called.
  Backlog(ContextState& context, std::uint64_t queue);

  /// The serial of the queue whose later commands all come after this work; 0 if there is none.
  [[nodiscard]] std::uint64_t queue() const { return late_ ? late_->serial : 0; }
  [[nodiscard]] bool is_fence() const { return fence_.has_value(); }
  /// Puts a marker behind the work, if it has none, and flushes. Until then, only a `finish` of the
  /// queue shows that the work has ended.
  void place();
  /// Never waits, and says no if that is not known.
  bool has_ended();
  /// Whether waiting for the work is sure to end, whatever happens to user events.
  bool can_be_awaited();
  /// Keeps the queue's later commands behind the work.
  void hold_back(QueueState& queue);
  void await();

 private:
  Checkpoints checkpoints();

  ContextState* context_ = nullptr;
  std::shared_ptr<LateCheckpoint> late_;
  /// The finish of the queue of `late_` that would cover the work.
  std::uint64_t finish_ticket_ = 0;
  std::optional<Fence> fence_;
};

}  // namespace clframe
