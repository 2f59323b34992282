// Letting queued work end before the process does. A driver whose threads still compile or run a
// kernel crashes when the exit destroys its static objects, and one that was never waited for may
// not have printed a kernel's printf.
#pragma once

#include <functional>

#include "queue/checkpoint.hpp"

namespace clframe::before_exit {

/// Flushes a queue, and gives the points behind the commands to wait for.
using Submit = std::function<Checkpoints()>;

void add_queue(const void* key, Submit submit);
void remove_queue(const void* key);
/// For the work of a queue that has been closed, or that is the runtime's own. The caller keeps the
/// checkpoint until it has passed.
void add_work(const std::shared_ptr<Checkpoint>& checkpoint);

/// Waits for all commands that are not behind a gate. It gives up, for good, after about five
/// seconds.
void await_work() noexcept;

/// Runs `body` and waits for it. The exiting thread must not call a driver: its thread-local
/// objects may be destroyed already, and Oclgrind uses one in every call.
void run_on_new_thread(void (*body)()) noexcept;

}  // namespace clframe::before_exit
