// Finding the installed platforms.
#pragma once

#include <vector>

#include "driver/platform.hpp"

namespace clframe {

/// Lists the platforms, and leaves out the broken ones unless all are broken. The first call starts
/// the drivers.
const std::vector<Platform*>& all_platforms();
/// Throws if the loader does not list the handle.
Platform& platform_of(cl_platform_id handle);

}  // namespace clframe
