// What the runtime knows of an existing image, to check the regions of commands.
#pragma once

#include "driver/image_layout.hpp"
#include "object/object.hpp"

namespace clframe {

struct ImageShape {
  /// The sides at a mip level that the image has.
  [[nodiscard]] Triple sides_at(std::uint64_t level) const;

  cl_mem_object_type type = 0;
  PixelLayout pixels;
  /// As regions count them: the layers of an array are its last dimension.
  Triple sides{};
  /// 1 for an image without mipmaps.
  std::uint64_t levels = 1;
  bool is_depth = false;
};

/// Asks the driver on first use.
const ImageShape& shape_of(const Object& image);

}  // namespace clframe
