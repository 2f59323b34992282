// The flat functions for ids, notifications and the exit.
#include <clframe/objects.h>

#include "base/notifications.hpp"
#include "base/process.hpp"
#include "call/call.hpp"
#include "call/lifecycle.hpp"
#include "object/leaks.hpp"
#include "queue/exit.hpp"
#include "queue/watcher.hpp"

using namespace clframe;

void clf_object_close(clf_id object) { close_object(object); }

void clf_object_collect(clf_id object) { close_object(object, true); }

int32_t clf_object_share(clf_frame* frame, clf_id object, clf_id* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    return call.results.give(new_twin(call.objects.get(object, Kind::None, "the object")));
  });
}

int32_t clf_object_identity(clf_frame* frame, clf_id object, uint64_t* result) {
  return guarded(frame, __func__, [&] {
    require_result(result);
    const Ref found = require_object(object, Kind::None, "the object");
    *result =
        reinterpret_cast<uint64_t>(found->native != nullptr ? found->native : found->state.get());
  });
}

int32_t clf_debug_reports_leaks(clf_frame* frame, clf_bool* result) {
  return guarded(frame, __func__, [&] {
    require_result(result);
    lifecycle::read_debug_switches();
    *result = process::is(process::kReportingLeaks) ? 1 : 0;
  });
}

int32_t clf_object_set_origin(clf_frame* frame, clf_id object, const char* origin,
                              uint64_t origin_size) {
  return operation(frame, __func__, [&](Call& call) {
    leaks::set_origin(object, call.scratch.text(origin, origin_size, "origin"));
  });
}

int32_t clf_notifications_take(clf_frame* frame, uint64_t timeout_milliseconds, clf_list* result) {
  return guarded(frame, __func__, [&] {
    require_result(result);
    *result = notifications::take(*frame, timeout_milliseconds, watcher::poll_urgent_steps);
  });
}

void clf_prepare_for_exit(void) { before_exit::await_work(); }

void clf_shut_down(void) { lifecycle::shut_down(); }
