// Runs the type probe: once for a program, for all of its kernels, and only when it is asked.
#pragma once

#include <string_view>

#include "object/object.hpp"
#include "program/probe.hpp"

namespace clframe {

/// What the probe says of a parameter of one of the program's kernels. The first call can take as
/// long as a build. If no probe can be built, the type is unknown.
probe::Answer probed_type(const Object& program, std::string_view kernel, std::size_t index);

}  // namespace clframe
