// What the runtime knows of an existing image, to check the regions of commands.
#pragma once

#include "memory/mem_object.hpp"

namespace clframe {

/// The sides at a mip level that the image has.
Triple sides_at(const ImageShape& shape, std::uint64_t level);
/// The image's shape. The first call for an image asks the driver, and the answer is kept.
const ImageShape& shape_of(const Object& image);

}  // namespace clframe
