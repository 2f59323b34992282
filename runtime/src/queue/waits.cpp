#include "queue/waits.hpp"

#include "base/inputs.hpp"
#include "base/notifications.hpp"
#include "base/poll.hpp"
#include "queue/status.hpp"
#include "queue/watcher.hpp"

namespace clframe {
namespace {

std::vector<Ref> pin_events(std::span<const clf_event> events) {
  std::vector<Ref> pinned;
  pinned.reserve(events.size());
  for (const clf_event each : events)
    pinned.push_back(require_object(each, Kind::Event, text_of("events[", pinned.size(), "]")));
  return pinned;
}

void raise_first_failure(const std::vector<cl_int>& statuses) {
  for (const cl_int status : statuses) {
    if (status < 0) raise(command_failure(status));
  }
}

}  // namespace

void wait_for_all(std::span<const clf_event> events) {
  const std::vector<Ref> pinned = pin_events(events);
  // Flushing lets the queues run side by side. The first event's queue is flushed by its wait.
  for (std::size_t i = 1; i < pinned.size(); ++i) flush_queue_of(*pinned[i]);
  std::vector<cl_int> statuses;
  statuses.reserve(pinned.size());
  for (const Ref& each : pinned)
    statuses.push_back(wait_for_end(*each->platform, native<cl_event>(each.get())));
  raise_first_failure(statuses);
}

bool wait_for_all_within(std::span<const clf_event> events, std::uint64_t milliseconds) {
  const std::vector<Ref> pinned = pin_events(events);
  for (const Ref& each : pinned) flush_queue_of(*each);
  const auto timeout = static_cast<std::int64_t>(std::min<std::uint64_t>(milliseconds, CLF_WHOLE));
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
  return have_ended;
}

void call_back_on(const Ref& event, cl_int status, clf_token callback) {
  require_some(callback, "callback");
  if (status < CL_COMPLETE || status > CL_SUBMITTED)
    fail(CLF_INVALID_ARGUMENT, "the status must be complete, running or submitted, not ", status);
  flush_queue_of(*event);
  watcher::promptly_on(event, status, [callback, status](const Object& /*event*/, cl_int reached) {
    notifications::post(callback, CLF_NOTIFY_CALL | CLF_NOTIFY_LAST,
                        reached < 0 ? reached : status);
  });
}

}  // namespace clframe
