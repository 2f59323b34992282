#include "memory/lease.hpp"

namespace clframe {

void Lease::add_queue(QueueState& queue) {
  const std::lock_guard lock(mutex_);
  if (last_queue_ == queue.serial()) return;
  earlier_.hold_back(queue);
  if (last_queue_ != 0) is_shared_ = true;
  last_queue_.store(queue.serial(), std::memory_order_release);
}

void Lease::use_unseen() {
  is_shared_ = true;
  std::unique_lock lock(mutex_);
  // The wait is on a copy, so that other threads can enqueue meanwhile.
  Backlog earlier = earlier_;
  lock.unlock();
  earlier.await();
}

bool Lease::has_changed_queues() const {
  return is_shared_ ||
         (last_queue_ != 0 && earlier_.queue() != 0 && last_queue_ != earlier_.queue());
}

Backlog Lease::end() {
  if (is_shared_) return {context_, 0};
  return last_queue_ != 0 ? Backlog(context_, last_queue_) : std::move(earlier_);
}

}  // namespace clframe
