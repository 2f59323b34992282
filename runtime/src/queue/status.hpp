// Asking about a command, and waiting for it.
#pragma once

#include <span>
#include <vector>

#include "driver/handles.hpp"
#include "driver/platform.hpp"

namespace clframe {

/// Gives back the status, which has been confirmed, and notes in the object if it is CL_COMPLETE.
inline cl_int remember_status(const Object& event, cl_int status) {
  if (status == CL_COMPLETE) event.has_completed.store(true, std::memory_order_release);
  return status;
}

/// For an event whose status query says CL_COMPLETE. That is no synchronization point, and Intel's
/// driver also says it of a command that never ran. So this waits, and gives the real status.
cl_int confirm_completion(Platform& platform, cl_event event);
/// CL_COMPLETE only once the command has run and what it wrote is visible. It never waits for long.
cl_int execution_status(Platform& platform, cl_event event);
/// As above. An event's object remembers that it has completed.
inline cl_int execution_status(const Object& event) {
  if (event.has_completed.load(std::memory_order_acquire)) return CL_COMPLETE;
  return remember_status(event, execution_status(*event.platform, native<cl_event>(&event)));
}
/// As `execution_status`, but CL_QUEUED if the driver can't tell, since the command may still be
/// using its memory.
cl_int assumed_status(Platform& platform, void* event);
cl_int assumed_status(const Object& event);
/// A driver reference to each event.
std::vector<Handle> retained_events(std::span<const Ref> events);
/// Waits for the command to end, and gives its status.
cl_int wait_for_end(Platform& platform, cl_event event);
cl_int wait_for_end(const Object& event);
/// As above, and throws if it failed.
void wait_for_success(Platform& platform, cl_event event);
void wait_for_success(const Object& event);

}  // namespace clframe
