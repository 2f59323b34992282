// How a generated operation tells the runtime of its effect on a queue. The model says which
// functions have one. In each, `call_driver` calls the OpenCL function and gives its status.
#pragma once

#include "call/call.hpp"
#include "queue/queue.hpp"

namespace clframe {

/// For a function that submits the queue's commands to the device.
template <class CallDriver>
void flush_with(const Call& call, const Object& queue, const CallDriver& call_driver) {
  if (queue.context->would_flush_hang()) {
    queue.context->flush(native<cl_command_queue>(&queue));
  } else {
    check_final(call_driver(), call.function());
  }
}

/// For a function that waits until all the queue's commands have ended.
template <class CallDriver>
void finish_with(const Call& call, const Object& queue, const CallDriver& call_driver) {
  queue.as<QueueState>().finish_by([&] { check_final(call_driver(), call.function()); });
}

}  // namespace clframe
