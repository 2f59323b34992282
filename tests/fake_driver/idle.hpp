// The do-nothing mode. Each overload says whether it has dealt with the call, and writes to nothing
// but the call's own results.
#pragma once

#include <algorithm>
#include <cstring>

#include "functions.hpp"

namespace fake {

template <Id>
struct Tag {};

inline const Handle& handle_at(const void* address) { return *static_cast<const Handle*>(address); }
inline bool is_idle(cl_event event) {
  return event != nullptr && handle_at(event).idle_queue != nullptr;
}

inline bool idle(Tag<Id::clSetKernelArg>, cl_kernel, cl_uint, size_t, const void*) { return true; }
inline bool idle(Tag<Id::clFlush>, cl_command_queue) { return true; }
inline bool idle(Tag<Id::clFinish>, cl_command_queue) { return true; }
inline bool idle(Tag<Id::clRetainEvent>, cl_event event) { return is_idle(event); }
inline bool idle(Tag<Id::clReleaseEvent>, cl_event event) { return is_idle(event); }

inline bool idle(Tag<Id::clWaitForEvents>, cl_uint count, const cl_event* events) {
  return events != nullptr && std::all_of(events, events + count, is_idle);
}

inline bool idle(Tag<Id::clEnqueueNDRangeKernel>, cl_command_queue queue, cl_kernel, cl_uint,
                 const size_t*, const size_t*, const size_t*, cl_uint, const cl_event*,
                 cl_event* event) {
  if (event != nullptr) *event = reinterpret_cast<cl_event>(handle_at(queue).idle_event);
  return true;
}

inline bool idle(Tag<Id::clGetEventInfo>, cl_event event, cl_event_info query, size_t size,
                 void* value, size_t* size_ret) {
  if (!is_idle(event)) return false;
  const auto give = [&](auto answer) {
    if (value != nullptr && size < sizeof answer) return false;
    if (value != nullptr) std::memcpy(value, &answer, sizeof answer);
    if (size_ret != nullptr) *size_ret = sizeof answer;
    return true;
  };
  switch (query) {
    case CL_EVENT_COMMAND_EXECUTION_STATUS:
      return give(cl_int{CL_COMPLETE});
    case CL_EVENT_COMMAND_TYPE:
      return give(cl_command_type{CL_COMMAND_NDRANGE_KERNEL});
    case CL_EVENT_REFERENCE_COUNT:
      return give(cl_uint{1});
    case CL_EVENT_COMMAND_QUEUE:
      return give(to_word(handle_at(event).idle_queue));
    case CL_EVENT_CONTEXT:
      return give(to_word(handle_at(event).idle_context));
    default:
      return false;
  }
}

}  // namespace fake
