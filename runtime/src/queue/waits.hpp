// Waiting for several events, which may be of any contexts, and calling back when one has ended.
#pragma once

#include <span>

#include "object/object.hpp"

namespace clframe {

/// Waits for all the commands to end, and throws the failure of the first that failed.
void wait_for_all(std::span<const clf_event> events);
/// As above, but gives up after the timeout. Says whether all the commands have ended.
bool wait_for_all_within(std::span<const clf_event> events, std::uint64_t milliseconds);
/// Posts one notification, when the command reaches the status or fails.
void call_back_on(const Ref& event, cl_int status, clf_token callback);

}  // namespace clframe
