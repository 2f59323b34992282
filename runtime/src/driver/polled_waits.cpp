#include "driver/polled_waits.hpp"

#include <span>

#include "base/poll.hpp"
#include "driver/checks/support.hpp"

namespace clframe {
namespace {

/// The answer to a query, or zero if the driver refuses it.
template <class T, Fn F, class Handle>
T answer_or_zero(Handle handle, cl_uint query) {
  return or_else(T{}, [&] { return checks::ask<T, F>(handle, query); });
}

void poll_if_out_of_order(cl_event event) {
  const auto has_ended = [&] {
    return answer_or_zero<cl_int, Fn::clGetEventInfo>(event, CL_EVENT_COMMAND_EXECUTION_STATUS) <=
           CL_COMPLETE;
  };
  if (has_ended()) return;
  auto* queue = answer_or_zero<cl_command_queue, Fn::clGetEventInfo>(event, CL_EVENT_COMMAND_QUEUE);
  if (is_out_of_order(queue) && checks::plain<Fn::clFlush>()(queue) == CL_SUCCESS)
    poll_until(std::chrono::milliseconds::max(), has_ended);
}

cl_int finish_by_polling(cl_command_queue queue) {
  cl_event marker = nullptr;
  if (is_out_of_order(queue) &&
      checks::plain<Fn::clEnqueueMarkerWithWaitList>()(queue, 0, nullptr, &marker) == CL_SUCCESS) {
    const cl_int waited = wait_by_polling(1, &marker);
    checks::plain<Fn::clReleaseEvent>()(marker);
    // A marker that has failed proves nothing of the other commands.
    if (waited == CL_SUCCESS) return waited;
  }
  return checks::plain<Fn::clFinish>()(queue);
}

}  // namespace

bool is_out_of_order(cl_command_queue queue) {
  if (queue == nullptr) return false;
  const auto properties = answer_or_zero<cl_command_queue_properties, Fn::clGetCommandQueueInfo>(
      queue, CL_QUEUE_PROPERTIES);
  return (properties & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) != 0;
}

cl_int wait_by_polling(cl_uint count, const cl_event* events) {
  for (cl_event each : std::span(events, count)) poll_if_out_of_order(each);
  return checks::plain<Fn::clWaitForEvents>()(count, events);
}

void* with_polled_wait(Fn function, void* address) {
  if (function == Fn::clWaitForEvents) return reinterpret_cast<void*>(wait_by_polling);
  if (function == Fn::clFinish) return reinterpret_cast<void*>(finish_by_polling);
  return address;
}

}  // namespace clframe
