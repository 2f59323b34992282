// The watcher is the runtime's background thread. Drivers call back early, late, never or with the
// wrong status, so it asks events for their status, and takes a callback only as a hint to ask now.
#pragma once

#include <functional>

#include "object/object.hpp"

namespace clframe::watcher {

using Handler = std::function<void(const Object& event, cl_int status)>;

/// Tries the step again and again, on any thread, until it returns true. It must not wait.
void retry(std::function<bool()> step);
/// Calls the handler once, within milliseconds of the command's end.
void on_end(const Ref& event, Handler handler);
/// Calls the handler once, as soon as the command has reached the status or failed.
void promptly_on(const Ref& event, cl_int status, Handler handler);
/// For the thread that takes notifications: asks once about the events that `promptly_on` was just
/// given, and says whether to call again. A driver's callback and two threads that have to wake
/// take several times as long as a short command.
bool poll_urgent_steps();

/// Tries every step now, on this thread.
void settle_all();
/// Returns when the thread has left the driver for good.
void stop();

}  // namespace clframe::watcher
