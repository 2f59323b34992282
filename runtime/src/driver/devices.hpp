// Choosing a device, and asking what it has.
#pragma once

#include <string_view>

#include "object/object.hpp"

namespace clframe {

/// The device that CLFRAME_DEVICE names, or else the first GPU, accelerator or CPU, in that order.
Object& preferred_device();
bool has_extension(const Object& device, std::string_view name);

}  // namespace clframe
