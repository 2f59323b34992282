// The queue between drivers' threads and the one host thread that runs callbacks.
#pragma once

#include <clframe/objects.h>

#include <cstdint>
#include <string_view>

namespace clframe {
namespace notifications {

/// Queues a notification for the language that owns the token. It does nothing for the token 0.
void post(clf_token token, std::uint32_t flags, std::int32_t status = 0,
          std::string_view message = {}) noexcept;
/// Work that may post notifications. It says whether it should be called again at once.
using Poll = bool (*)();
/// Waits until there are notifications, or for the timeout, and moves them all into the frame. The
/// thread polls before it sleeps.
clf_list take(clf_frame& frame, std::uint64_t timeout_milliseconds, Poll poll);
/// Makes the thread that waits in `take` poll again.
void ask_for_poll();
/// Wakes the thread that waits in `take`, and drops all later notifications.
void stop();

}  // namespace notifications

// The driver's callbacks call these functions. A callback's user_data is the token.
void notify_once(void* token) noexcept;
void notify_message(void* token, const char* message) noexcept;

}  // namespace clframe
