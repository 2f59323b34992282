// The devices that a program has code for. PoCL aborts at a launch on any other, and its queries
// don't tell them apart, so the runtime keeps count itself.
#pragma once

#include <span>
#include <vector>

#include "driver/platform.hpp"

namespace clframe {

/// Call after a build, a compilation or a link that succeeded. No devices means all of the
/// program's.
void note_built_for(const Object& program, std::span<const cl_device_id> devices);
/// False only if the program surely has no code for the device.
bool may_have_code_for(const Object& program, cl_device_id device);
/// Those of the wanted devices that all of a link's inputs were compiled for. No devices means all
/// of the context's, in the result too. Throws if there is none, or if only some of the inputs were
/// compiled for a device.
std::vector<cl_device_id> devices_to_link_for(const std::vector<Object*>& inputs,
                                              std::span<const cl_device_id> wanted);
/// The device that a sub-device was partitioned from, directly or not; or else the device itself.
cl_device_id root_of(Platform& platform, cl_device_id device);

}  // namespace clframe
