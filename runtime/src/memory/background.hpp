// A staged transfer that does not hold up its caller.
#pragma once

#include "memory/staging.hpp"

namespace clframe::background {

/// A thread and two more commands cost time, so an async transfer must be this many times larger
/// than a plain one to gain from staging.
inline constexpr std::uint64_t kCost = 4;

/// Whether the queue allows a background transfer: it must be in order, and must not profile.
bool suits(const Object& queue);
/// Runs the transfer on a thread of its own once the event `turn` has ended, and then sets the user
/// event `gate` to its status.
void start(std::unique_ptr<Transfer> transfer, char* host, Ref turn, const Handle& gate) noexcept;
/// Returns when the transfers' threads have stopped using the driver and the host memory.
void stop();

}  // namespace clframe::background
