// A command on one queue may use an array of another. It then runs after the commands that the
// array's queue has, and before those that it gets later.
#pragma once

#include <span>

#include "queue/queue.hpp"

namespace clframe {

/// Call before a command on this queue that uses the arrays.
void follow_arrays(std::span<const Ref> arrays, QueueState& queue);
/// Call after such a command. It never throws, since the command has been enqueued.
void precede_arrays(std::span<const Ref> arrays, QueueState& queue) noexcept;

}  // namespace clframe
