// A pool hands a block out again while the commands of its last user may still be queued. The
// block's lease keeps every new use behind those, and notes which queues use the block.
#pragma once

#include "queue/backlog.hpp"

namespace clframe {

class Lease {
 public:
  Lease(ContextState& context, Backlog earlier) : context_(context), earlier_(std::move(earlier)) {}

  /// Call before each command of this queue that uses the block.
  void use_on(QueueState& queue) {
    if (last_queue_.load(std::memory_order_acquire) != queue.serial()) add_queue(queue);
  }
  /// Call if commands that are not announced may use the block, though only after an announced one.
  void use_on_any_queue() { is_shared_ = true; }
  /// Call before the block is used out of the runtime's sight. It waits for the earlier work.
  void use_unseen();

  // These are for when nothing can use the lease any more.
  /// Whether the block went from one queue to another, or to several.
  [[nodiscard]] bool has_changed_queues() const;
  /// The work that may still use the block.
  Backlog end();

 private:
  void add_queue(QueueState& queue);

  ContextState& context_;
  /// The serial of the queue that used the block last, or 0. That queue is behind the earlier work.
  std::atomic<std::uint64_t> last_queue_{0};
  std::atomic<bool> is_shared_{false};
  std::mutex mutex_;
  Backlog earlier_;
};

}  // namespace clframe
