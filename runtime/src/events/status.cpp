#include "events/status.hpp"

#include "driver/context.hpp"
#include "driver/info.hpp"

namespace clframe {

cl_int execution_status(Platform& platform, cl_event event) {
  return info<cl_int, Fn::clGetEventInfo>(platform, event, CL_EVENT_COMMAND_EXECUTION_STATUS);
}

cl_int assumed_status(Platform& platform, void* event) {
  return or_else(CL_QUEUED, [&] { return execution_status(platform, AnyHandle{event}); });
}

void flush_queue_of(const Object& event) {
  const Object* parent = event.is_twin ? event.parent->parent : event.parent;
  auto* queue = parent->kind() == Kind::CommandQueue
                    ? native<cl_command_queue>(parent)
                    : info<cl_command_queue, Fn::clGetEventInfo>(event, CL_EVENT_COMMAND_QUEUE);
  if (queue != nullptr) event.context->flush(queue);
}

cl_int wait_for_end(Platform& platform, cl_event event) {
  const cl_int waited = platform.function<Fn::clWaitForEvents>()(1, &event);
  const cl_int status = execution_status(platform, event);
  if (status >= 0) check(waited, Fn::clWaitForEvents);
  return std::min(status, CL_COMPLETE);
}

void wait_for_success(Platform& platform, cl_event event) {
  if (const cl_int status = wait_for_end(platform, event); status < 0)
    raise(command_failure(status));
}

}  // namespace clframe
