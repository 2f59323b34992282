// Finding the installed platforms.
#pragma once

#include <vector>

#include "driver/platform.hpp"

namespace clframe {

/// The first call starts the drivers. One that is broken is left out, unless all are.
const std::vector<Platform*>& all_platforms();
/// Throws if the loader does not list the handle.
Platform& platform_of(cl_platform_id handle);

}  // namespace clframe
