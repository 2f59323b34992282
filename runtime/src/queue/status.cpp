#include "queue/status.hpp"

#include "driver/info.hpp"

namespace clframe {
namespace {

cl_int reported_status(Platform& platform, cl_event event) {
  return info<cl_int, Fn::clGetEventInfo>(platform, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

cl_int wait_in_driver(Platform& platform, cl_event event) {
  return platform.function<Fn::clWaitForEvents>()(1, &event);
}

/// The status of a command that has been waited for: the driver's error, or else the wait's result.
cl_int status_after(Platform& platform, cl_event event, cl_int waited) {
  if (const cl_int status = reported_status(platform, event); status < 0) return status;
  if (waited != CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST) check(waited, Fn::clWaitForEvents);
  return waited;
}

}  // namespace

cl_int confirm_completion(Platform& platform, cl_event event) {
  if (platform.quirks().waits_block_each_other) return CL_COMPLETE;
  const cl_int waited = wait_in_driver(platform, event);
  return waited == CL_SUCCESS ? CL_COMPLETE : status_after(platform, event, waited);
}

cl_int execution_status(Platform& platform, cl_event event) {
  const cl_int status = reported_status(platform, event);
  return status == CL_COMPLETE ? confirm_completion(platform, event) : status;
}

cl_int assumed_status(Platform& platform, void* event) {
  return or_else(CL_QUEUED, [&] { return execution_status(platform, AnyHandle{event}); });
}

cl_int assumed_status(const Object& event) {
  return or_else(CL_QUEUED, [&] { return execution_status(event); });
}

std::vector<Handle> retained_events(std::span<const Ref> events) {
  std::vector<Handle> handles;
  handles.reserve(events.size());
  for (const Ref& each : events)
    handles.push_back(retained_handle(*each->platform, Kind::Event, each->native));
  return handles;
}

cl_int wait_for_end(Platform& platform, cl_event event) {
  return status_after(platform, event, wait_in_driver(platform, event));
}

cl_int wait_for_end(const Object& event) {
  if (event.has_completed.load(std::memory_order_acquire)) return CL_COMPLETE;
  return remember_status(event, wait_for_end(*event.platform, native<cl_event>(&event)));
}

void wait_for_success(const Object& event) {
  if (const cl_int status = wait_for_end(event); status < 0) raise(command_failure(status));
}

void wait_for_success(Platform& platform, cl_event event) {
  if (const cl_int status = wait_for_end(platform, event); status < 0)
    raise(command_failure(status));
}

}  // namespace clframe
