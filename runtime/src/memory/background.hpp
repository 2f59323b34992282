// A staged transfer that does not hold up its caller.
#pragma once

#include "memory/staging.hpp"

namespace clframe::background {

/// Whether the queue's order and times would be kept: it is in order, and does not profile.
bool suits(const Object& queue);
/// Runs the transfer on a thread of its own once `turn` has ended, and then sets the user event
/// `gate` to its status.
void start(std::unique_ptr<Transfer> transfer, char* host, Ref turn, const Handle& gate) noexcept;
/// Returns when those threads have left the driver and the host memory.
void stop();

}  // namespace clframe::background
