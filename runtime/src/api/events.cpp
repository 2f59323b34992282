// The flat functions for user events, waits and event callbacks.
#include <clframe/operations.h>

#include "call/call.hpp"
#include "memory/lending.hpp"
#include "queue/status.hpp"
#include "queue/user_event.hpp"
#include "queue/waits.hpp"

using namespace clframe;

int32_t clf_context_create_user_event(clf_frame* frame, clf_context context, clf_event* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    return call.results.give(
        new_user_event(call.objects.get(context, Kind::Context, "the receiver")));
  });
}

int32_t clf_event_set_status(clf_frame* frame, clf_event event, int32_t status) {
  return operation(frame, __func__, [&](Call& call) {
    set_user_event(call.objects.get(event, Kind::Event, "the receiver"), status);
  });
}

int32_t clf_event_wait(clf_frame* frame, clf_event event) {
  return operation(frame, __func__, [&](Call& call) {
    wait_for_success(call.objects.get(event, Kind::Event, "the receiver"));
  });
}

int32_t clf_event_wait_all(clf_frame* frame, const clf_event* events, uint64_t events_count) {
  return operation(frame, __func__,
                   [&](Call& /*call*/) { wait_for_all(span_of(events, events_count, "events")); });
}

int32_t clf_event_wait_within(clf_frame* frame, const clf_event* events, uint64_t events_count,
                              uint64_t timeout_milliseconds, clf_bool* result) {
  return compute(frame, __func__, result, [&](Call& /*call*/) {
    const auto all = span_of(events, events_count, "events");
    return wait_for_all_within(all, timeout_milliseconds) ? 1U : 0U;
  });
}

int32_t clf_event_set_callback(clf_frame* frame, clf_event event, clf_status_callback callback,
                               clf_execution_status status) {
  return operation(frame, __func__, [&](Call& call) {
    call_back_on(Ref(call.objects.get(event, Kind::Event, "the receiver")), status, callback);
  });
}

int32_t clf_event_notify_end(clf_frame* frame, clf_event event, clf_token token) {
  return operation(frame, __func__, [&](Call& call) {
    lend_to_command(Ref(call.objects.get(event, Kind::Event, "the receiver")), {nullptr, token});
  });
}

int32_t clf_event_describe_failure(clf_frame* frame, int32_t status) {
  return guarded(frame, "clf_event_wait", [&] {
    if (status >= 0)
      fail(CLF_INVALID_ARGUMENT, "a failed command has a negative status, not ", status);
    raise(command_failure(status));
  });
}
