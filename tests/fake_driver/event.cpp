// Events, markers and barriers.
#include "commands.hpp"
#include "info.hpp"

namespace fake {

cl_event core::clCreateUserEvent(cl_context context, cl_int*) {
  const auto event = make_in<Event>(get<Context>(context));
  event->status = CL_SUBMITTED;
  return hand_out<cl_event>(*event);
}

cl_int core::clSetUserEventStatus(cl_event handle, cl_int status) {
  auto& event = get<Event>(handle);
  require(event.type == CL_COMMAND_USER, CL_INVALID_EVENT);
  require(status <= CL_COMPLETE);
  require(!event.ended(), CL_INVALID_OPERATION);
  end_event(event, status);
  run_ready_commands();
  return CL_SUCCESS;
}

cl_int core::clRetainEvent(cl_event event) { return retain(get<Event>(event)); }
cl_int core::clReleaseEvent(cl_event event) { return release(get<Event>(event)); }

cl_int core::clWaitForEvents(cl_uint count, const cl_event* handles) {
  require(count > 0 && handles != nullptr);
  std::vector<std::shared_ptr<Event>> events;
  for (cl_event handle : std::span(handles, count)) {
    events.push_back(share(get<Event>(handle)));
    require(events.back()->context == events.front()->context || do_nothing, CL_INVALID_CONTEXT);
  }
  for (const auto& event : events) wait_for(*event);
  for (const auto& event : events) {
    require(event->status == CL_COMPLETE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  }
  return CL_SUCCESS;
}

cl_int core::clSetEventCallback(cl_event handle, cl_int status,
                                void(CL_CALLBACK* function)(cl_event, cl_int, void*),
                                void* user_data) {
  auto& event = get<Event>(handle);
  require(function != nullptr && status >= CL_COMPLETE && status <= CL_SUBMITTED);
  if (event.ended()) {
    call_back(event, {status, function, user_data});
  } else {
    event.callbacks.push_back({status, function, user_data});
  }
  return CL_SUCCESS;
}

cl_int core::clGetEventInfo(cl_event handle, cl_event_info query, size_t size, void* value,
                            size_t* size_ret) {
  const auto& event = get<Event>(handle);
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_EVENT_COMMAND_QUEUE:
      return info.object(event.queue.get());
    case CL_EVENT_CONTEXT:
      return info.object(event.context.get());
    case CL_EVENT_COMMAND_TYPE:
      return info.u32(event.type);
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
      return info.value(event.status);
    case CL_EVENT_REFERENCE_COUNT:
      return info.u32(event.references);
    default:
      unknown_query();
  }
}

cl_int core::clGetEventProfilingInfo(cl_event handle, cl_profiling_info query, size_t size,
                                     void* value, size_t* size_ret) {
  const auto& event = get<Event>(handle);
  require(event.status == CL_COMPLETE && event.queue &&
              (event.queue->flags & CL_QUEUE_PROFILING_ENABLE) != 0,
          CL_PROFILING_INFO_NOT_AVAILABLE);
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_PROFILING_COMMAND_QUEUED:
      return info.u64(event.queued_at);
    case CL_PROFILING_COMMAND_SUBMIT:
      return info.u64(event.queued_at + 100);
    case CL_PROFILING_COMMAND_START:
      return info.u64(event.ended_at - 500);
    case CL_PROFILING_COMMAND_END:
    case CL_PROFILING_COMMAND_COMPLETE:
      return info.u64(event.ended_at);
    default:
      unknown_query();
  }
}

cl_int core::clEnqueueMarkerWithWaitList(cl_command_queue queue, cl_uint count,
                                         const cl_event* waits, cl_event* event) {
  return enqueue({queue, CL_COMMAND_MARKER, count, waits, event});
}

cl_int core::clEnqueueBarrierWithWaitList(cl_command_queue queue, cl_uint count,
                                          const cl_event* waits, cl_event* event) {
  return enqueue({queue, CL_COMMAND_BARRIER, count, waits, event});
}

cl_int core::clEnqueueMarker(cl_command_queue queue, cl_event* event) {
  require(event != nullptr);
  return core::clEnqueueMarkerWithWaitList(queue, 0, nullptr, event);
}

cl_int core::clEnqueueBarrier(cl_command_queue queue) {
  return core::clEnqueueBarrierWithWaitList(queue, 0, nullptr, nullptr);
}

cl_int core::clEnqueueWaitForEvents(cl_command_queue queue, cl_uint count, const cl_event* waits) {
  require(count > 0 && waits != nullptr);
  return core::clEnqueueBarrierWithWaitList(queue, count, waits, nullptr);
}

}  // namespace fake
