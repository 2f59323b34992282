// Waiting for events, which may be of any contexts: on the host, in a wait list, or by a callback.
#pragma once

#include <span>

#include "object/object.hpp"

namespace clframe {

void flush_queue_of(const Object& event);
/// Checks the event at this index of a wait list, for a command of the queue. One that has failed
/// is refused, since waiting for it hangs some drivers and is ignored by others.
void check_awaited(const Object& event, std::size_t index, const Object& queue);
/// Waits for all the commands to end, and throws the failure of the first that failed.
void wait_for_all(std::span<const clf_event> events);
/// As above, but gives up after the timeout. Says whether all the commands have ended.
bool wait_for_all_within(std::span<const clf_event> events, std::uint64_t milliseconds);
/// Posts one notification, when the command reaches the status or fails.
void call_back_on(const Ref& event, cl_int status, clf_token callback);

}  // namespace clframe
