// Letting queued work end before the process does. A driver whose threads still compile or run a
// kernel crashes when the exit destroys its static objects, and one that was never waited for may
// not have printed a kernel's printf.
#pragma once

#include <functional>

#include "queue/checkpoint.hpp"

namespace clframe::before_exit {

/// Flushes a queue, and gives the point behind the commands to wait for; null if there are none.
using Submit = std::function<std::shared_ptr<Checkpoint>()>;

void add_queue(const void* key, Submit submit);
void remove_queue(const void* key);
/// For the work of a queue that has been closed.
void add_work(const std::shared_ptr<Checkpoint>& checkpoint);

/// Waits for all commands that are not behind a gate. It gives up, for good, after about five
/// seconds.
void await_work() noexcept;

}  // namespace clframe::before_exit
