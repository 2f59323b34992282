// The devices that a program has code for. PoCL aborts at a launch on any other, and its queries
// don't tell them apart, so the runtime keeps count itself.
#pragma once

#include <span>

#include "driver/platform.hpp"

namespace clframe {

/// Call after a build or a link that succeeded. No devices means all of the program's.
void note_built_for(const Object& program, std::span<const cl_device_id> devices);
/// False only if the program surely has no code for the device.
bool may_run_on(const Object& program, cl_device_id device);
/// The device that a sub-device was partitioned from, directly or not; or else the device itself.
cl_device_id root_of(Platform& platform, cl_device_id device);

}  // namespace clframe
