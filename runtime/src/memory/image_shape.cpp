#include "memory/image_shape.hpp"

#include <algorithm>

#include "driver/info.hpp"

namespace clframe {
namespace {

ImageShape read_shape(const Object& image) {
  const auto size = [&](cl_uint query) {
    return info<std::size_t, Fn::clGetImageInfo>(image, query);
  };
  // Arrays and mip levels came with OpenCL 1.2.
  const bool is_recent = image.platform->has(Fn::clCreateImage);
  cl_image_desc desc{};
  desc.image_type = info<cl_mem_object_type, Fn::clGetMemObjectInfo>(image, CL_MEM_TYPE);
  const std::size_t element_size = size(CL_IMAGE_ELEMENT_SIZE);
  desc.image_width = size(CL_IMAGE_WIDTH);
  desc.image_height = size(CL_IMAGE_HEIGHT);
  desc.image_depth = size(CL_IMAGE_DEPTH);
  desc.image_array_size = is_recent ? size(CL_IMAGE_ARRAY_SIZE) : 0;
  const auto format = info<cl_image_format, Fn::clGetImageInfo>(image, CL_IMAGE_FORMAT);
  if (is_recent)
    desc.num_mip_levels = info<cl_uint, Fn::clGetImageInfo>(image, CL_IMAGE_NUM_MIP_LEVELS);

  PixelLayout pixels(format);
  // The driver's element size is preferred, unless a pixel is not a whole number of bytes.
  if (element_size != 0 && pixels.bits % 8 == 0) pixels.bits = checked_product(element_size, 8);
  return {.type = desc.image_type,
          .pixels = pixels,
          .sides = image_sides(desc),
          .levels = std::max(desc.num_mip_levels, 1U),
          .is_depth = format.image_channel_order == CL_DEPTH};
}

}  // namespace

Triple sides_at(const ImageShape& shape, std::uint64_t level) {
  constexpr std::uint64_t kLongestShift = 63;
  Triple smaller = shape.sides;
  for (std::size_t i = 0; i < halving_dimensions(shape.type); ++i)
    smaller.at(i) = std::max<std::uint64_t>(shape.sides.at(i) >> std::min(level, kLongestShift), 1);
  return smaller;
}

const ImageShape& shape_of(const Object& image) {
  return image.as<MemoryState>().shape.get([&] { return read_shape(image); });
}

}  // namespace clframe
