// User events, waits and event callbacks.
#include <clframe/operations.h>

#include "base/notifications.hpp"
#include "call/call.hpp"
#include "queue/status.hpp"
#include "queue/user_event.hpp"
#include "queue/watcher.hpp"

namespace clframe {
namespace {

/// Unlike a wait list, these may be of any contexts.
std::vector<Ref> pin_events(const clf_event* events, std::uint64_t count) {
  Call::values(events, count, "events");
  std::vector<Ref> pinned;
  pinned.reserve(count);
  for (std::uint64_t i = 0; i < count; ++i) {
    pinned.push_back(require_object(events[i], Kind::Event, text_of("events[", i, "]")));
  }
  return pinned;
}

void raise_first_failure(const std::vector<cl_int>& statuses) {
  for (const cl_int status : statuses) {
    if (status < 0) raise(command_failure(status));
  }
}

}  // namespace
}  // namespace clframe

using namespace clframe;

int32_t clf_context_create_user_event(clf_frame* frame, clf_context context, clf_event* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    *result = call.give(new_user_event(call.object(context, Kind::Context, "the receiver")));
  });
}

int32_t clf_event_set_status(clf_frame* frame, clf_event event, int32_t status) {
  return operation(frame, __func__, [&](Call& call) {
    set_user_event(call.object(event, Kind::Event, "the receiver"), status);
  });
}

int32_t clf_event_wait(clf_frame* frame, clf_event event) {
  return operation(frame, __func__, [&](Call& call) {
    const Object& awaited = call.object(event, Kind::Event, "the receiver");
    wait_for_success(call.platform(), native<cl_event>(&awaited));
  });
}

int32_t clf_event_wait_all(clf_frame* frame, const clf_event* events, uint64_t events_count) {
  return operation(frame, __func__, [&](Call& /*call*/) {
    const std::vector<Ref> pinned = pin_events(events, events_count);
    // So that the queues run side by side. The first one's wait flushes it.
    for (std::size_t i = 1; i < pinned.size(); ++i) flush_queue_of(*pinned[i]);
    std::vector<cl_int> statuses;
    statuses.reserve(pinned.size());
    for (const Ref& each : pinned)
      statuses.push_back(wait_for_end(*each->platform, native<cl_event>(each.get())));
    raise_first_failure(statuses);
  });
}

int32_t clf_event_wait_within(clf_frame* frame, const clf_event* events, uint64_t events_count,
                              uint64_t timeout_milliseconds, clf_bool* result) {
  return operation(frame, __func__, [&](Call& /*call*/) {
    require_result(result);
    const std::vector<Ref> pinned = pin_events(events, events_count);
    for (const Ref& each : pinned) flush_queue_of(*each);
    const auto timeout =
        static_cast<std::int64_t>(std::min<uint64_t>(timeout_milliseconds, CLF_WHOLE));
    std::vector<cl_int> statuses;
    const bool have_ended = poll_until(std::chrono::milliseconds(timeout), [&] {
      while (statuses.size() < pinned.size()) {
        const cl_int status = execution_status(*pinned[statuses.size()]);
        if (status > CL_COMPLETE) return false;
        statuses.push_back(status);
      }
      return true;
    });
    if (have_ended) raise_first_failure(statuses);
    *result = have_ended ? 1 : 0;
  });
}

int32_t clf_event_set_callback(clf_frame* frame, clf_event event, clf_status_callback callback,
                               clf_execution_status status) {
  return operation(frame, __func__, [&](Call& call) {
    const Ref watched(call.object(event, Kind::Event, "the receiver"));
    Call::require_some(callback, "callback");
    if (status < CL_COMPLETE || status > CL_SUBMITTED) {
      fail(CLF_INVALID_ARGUMENT, "the status must be complete, running or submitted, not ", status);
    }
    flush_queue_of(*watched);
    watcher::promptly_on(watched, status,
                         [callback, status](const Object& /*event*/, cl_int reached) {
                           notifications::post(callback, CLF_NOTIFY_CALL | CLF_NOTIFY_LAST,
                                               reached < 0 ? reached : status);
                         });
  });
}

int32_t clf_event_describe_failure(clf_frame* frame, int32_t status) {
  return guarded(frame, "clf_event_wait", [&] {
    if (status >= 0)
      fail(CLF_INVALID_ARGUMENT, "a failed command has a negative status, not ", status);
    raise(command_failure(status));
  });
}
