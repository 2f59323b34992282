// Images as arrays in host memory: the format and sides for an array, the array for an image, and
// colours in an image's format.
#pragma once

#include <array>

#include "memory/array.hpp"

namespace clframe {

/// Makes an image that holds the array's elements. If `host` is null, its pixels are undefined.
Ref image_from_array(Object& context, const void* host, std::uint64_t host_size,
                     const ArrayLayout& layout, cl_mem_flags flags, bool is_normalized);

/// The numbers and the shape of the array that holds the image's pixels.
ArrayLayout array_layout_of(const Object& image);
/// Throws unless an array of this layout holds exactly the image's pixels.
void check_image_array(const Object& image, const ArrayLayout& given);

/// A colour as clEnqueueFillImage takes it: four floats or 32-bit integers, or one float of depth.
struct FillColor {
  std::array<std::uint32_t, 4> bits{};
  std::uint64_t size = 0;
};
FillColor fill_color_for(const Object& image, std::span<const double> color);

}  // namespace clframe
