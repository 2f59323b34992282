// Waiting for an out-of-order queue's commands by asking for their status. Intel's CPU runtime lets
// a thread that waits in it run commands, and that thread deadlocks if a second one comes in.
#pragma once

#include "base/tables.hpp"

namespace clframe {

/// Whether the queue runs its commands out of order. False for null, or for a released queue.
bool is_out_of_order(cl_command_queue queue);
/// As clWaitForEvents, which it calls once the commands of out-of-order queues have ended.
cl_int wait_by_polling(cl_uint count, const cl_event* events);
/// For clWaitForEvents and clFinish, a function that polls. For any other function, `address`.
void* with_polled_wait(Fn function, void* address);

}  // namespace clframe
