// Letting queued work end before the process does. A driver whose threads still compile or run a
// kernel crashes when the exit destroys its static objects, and one that was never waited for may
// not have printed a kernel's printf.
#pragma once

#include "queue/queue.hpp"

namespace clframe::before_exit {

void add_queue(QueueState& queue);
void remove_queue(QueueState& queue);
/// For the work of a queue that has been closed.
void add_work(const std::shared_ptr<Checkpoint>& checkpoint);

/// Waits for all commands that are not behind a gate. It gives up, for good, after about five
/// seconds.
void await_work() noexcept;

}  // namespace clframe::before_exit
