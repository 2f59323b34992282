// An IMAGE1D_BUFFER shows the bytes of a buffer, so a command on its pixels can also be given as
// one on those bytes.
#pragma once

#include "driver/checks/memory_quirks.hpp"

namespace clframe::checks {

/// The bytes under a region of an image. For an image of another type, `buffer` is null.
struct BytesOfImage {
  BytesOfImage(cl_mem image, const std::size_t* origin, const std::size_t* region) {
    if (of_memory<cl_mem_object_type>(image, CL_MEM_TYPE) != CL_MEM_OBJECT_IMAGE1D_BUFFER) return;
    buffer = of_image<cl_mem>(image, CL_IMAGE_BUFFER);
    const auto pixel = of_image<std::size_t>(image, CL_IMAGE_ELEMENT_SIZE);
    offset = origin[0] * pixel;
    size = region[0] * pixel;
    replaces_image = buffer != nullptr && MemoryQuirks(Devices(image)).mishandles_buffer_images;
  }

  cl_mem buffer = nullptr;
  std::size_t offset = 0;
  std::size_t size = 0;
  /// Whether the driver must be given these bytes in place of the image.
  bool replaces_image = false;
};

}  // namespace clframe::checks
