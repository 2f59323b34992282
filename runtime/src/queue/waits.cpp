#include "queue/waits.hpp"

#include "base/inputs.hpp"
#include "base/notifications.hpp"
#include "base/poll.hpp"
#include "driver/info.hpp"
#include "os/os.hpp"
#include "queue/context.hpp"
#include "queue/status.hpp"
#include "queue/watcher.hpp"

namespace clframe {
namespace {

using Clock = std::chrono::steady_clock;

/// The pinned events of a wait, and how many of them have been seen to end.
class Awaited {
 public:
  explicit Awaited(std::span<const clf_event> ids) : all_(&one_, ids.empty() ? 0 : 1) {
    if (ids.size() > 1) {
      many_.resize(ids.size());
      all_ = many_;
    }
    for (std::size_t i = 0; i < ids.size(); ++i) {
      if (kind_of(ids[i]) == Kind::Event) all_[i] = Ref::find(ids[i]);
      if (!all_[i]) refuse_object(ids[i], Kind::Event, text_of("events[", i, "]"));
    }
  }
  Awaited(const Awaited&) = delete;
  Awaited& operator=(const Awaited&) = delete;

  void flush_from(std::size_t first) const {
    for (std::size_t i = first; i < all_.size(); ++i) {
      if (!all_[i]->has_completed) flush_queue_of(*all_[i]);
    }
  }

  /// Gets each event's status in turn, up to one that has not ended. Says whether all have ended.
  bool advance(cl_int (*status_of)(const Object&)) {
    for (; ended_ < all_.size(); ++ended_) {
      const cl_int status = status_of(*all_[ended_]);
      if (status > CL_COMPLETE) return false;
      if (first_failure_ == CL_COMPLETE) first_failure_ = status;
    }
    return true;
  }

  void raise_first_failure() const {
    if (first_failure_ != CL_COMPLETE) raise(command_failure(first_failure_));
  }

 private:
  Ref one_;
  std::vector<Ref> many_;
  std::span<Ref> all_;
  std::size_t ended_ = 0;
  cl_int first_failure_ = CL_COMPLETE;
};

/// Tests the condition for as long as a short command takes, without a system call in between.
template <class Condition>
bool spin_until(const Condition& condition) {
  static const bool has_spare_cores = os::usable_cores() >= 4;
  const Clock::time_point end = Clock::now() + std::chrono::microseconds(50);
  while (has_spare_cores && Clock::now() < end) {
    if (condition()) return true;
    os::relax();
  }
  return false;
}

}  // namespace

void flush_queue_of(const Object& event) {
  const Object* parent = event.is_twin ? event.parent->parent : event.parent;
  auto* queue = parent->kind() == Kind::CommandQueue
                    ? native<cl_command_queue>(parent)
                    : info<cl_command_queue, Fn::clGetEventInfo>(event, CL_EVENT_COMMAND_QUEUE);
  if (queue != nullptr) event.context->flush(queue);
}

void check_awaited(const Object& event, std::size_t index, const Object& queue) {
  const cl_int status = execution_status(event);
  // Nothing else would ever start a command that was left in another queue.
  if (status == CL_QUEUED && event.parent->native != queue.native) flush_queue_of(event);
  if (status >= 0) return;
  raise({.code = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
         .detail = text_of("wait_for[", index, "] has failed, with status ", status,
                           ", so nothing was enqueued"),
         .command_status = status});
}

void wait_for_all(std::span<const clf_event> events) {
  Awaited awaited(events);
  // Flushing lets the queues run side by side. The first event's queue is flushed by its wait.
  awaited.flush_from(1);
  awaited.advance(wait_for_end);
  awaited.raise_first_failure();
}

bool wait_for_all_within(std::span<const clf_event> events, std::uint64_t milliseconds) {
  Awaited awaited(events);
  awaited.flush_from(0);
  const auto timeout = static_cast<std::int64_t>(std::min<std::uint64_t>(milliseconds, CLF_WHOLE));
  const auto look = [&] { return awaited.advance(execution_status); };
  const bool have_ended =
      look() ||
      (timeout != 0 && (spin_until(look) || poll_until(std::chrono::milliseconds(timeout), look)));
  if (have_ended) awaited.raise_first_failure();
  return have_ended;
}

void call_back_on(const Ref& event, cl_int status, clf_token callback) {
  require_some(callback, "callback");
  if (status < CL_COMPLETE || status > CL_SUBMITTED)
    fail(CLF_INVALID_ARGUMENT, "the status must be complete, running or submitted, not ", status);
  if (!event->has_completed) flush_queue_of(*event);
  watcher::promptly_on(event, status, [callback, status](const Object& /*event*/, cl_int reached) {
    notifications::post(callback, CLF_NOTIFY_CALL | CLF_NOTIFY_LAST,
                        reached < 0 ? reached : status);
  });
}

}  // namespace clframe
