// Starting and stopping the runtime's parts.
#pragma once

namespace clframe::lifecycle {

/// Starts to watch for forks and for the exit. Only the first call does anything.
void start();
/// Reads CLFRAME_DEBUG and CLFRAME_TRACE. Only the first call does anything.
void read_debug_switches() noexcept;
/// Waits for queued work, stops the runtime's threads, and writes the trace and the leak report.
void shut_down() noexcept;
/// Sets the one step that `shut_down` runs once the queued work has ended.
void at_shut_down(void (*step)());

}  // namespace clframe::lifecycle
