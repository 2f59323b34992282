// Asking about a command, and waiting for it.
#pragma once

#include <vector>

#include "driver/handles.hpp"
#include "driver/platform.hpp"

namespace clframe {

/// For an event whose status query says CL_COMPLETE. That is no synchronization point, and Intel's
/// driver also says it of a command that never ran. So this waits, and gives the real status.
cl_int confirm_completion(Platform& platform, cl_event event);
/// CL_COMPLETE only once the command has run and what it wrote is visible. It never waits for long.
cl_int execution_status(Platform& platform, cl_event event);
inline cl_int execution_status(const Object& event) {
  return execution_status(*event.platform, native<cl_event>(&event));
}
/// As `execution_status`, but CL_QUEUED if the driver can't tell, since the command may still be
/// using its memory.
cl_int assumed_status(Platform& platform, void* event);
/// A driver reference to each event.
std::vector<Handle> retained_events(const std::vector<Ref>& events);
void flush_queue_of(const Object& event);
/// Waits for the command to end, and gives its status.
cl_int wait_for_end(Platform& platform, cl_event event);
/// As above, and throws if it failed.
void wait_for_success(Platform& platform, cl_event event);

}  // namespace clframe
