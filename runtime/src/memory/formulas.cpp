#include "memory/formulas.hpp"

#include <bit>

#include "memory/image_shape.hpp"
#include "queue/context.hpp"

namespace clframe::formula {
namespace {

Triple first_three(const Sizes& sizes) { return triple(sizes.values.data()); }

/// A place in an image. An origin holds the coordinates, and then the mip level.
struct Place {
  Place(const ImageShape& shape, const Sizes& origin) {
    const std::size_t dimensions = image_dimensions(shape.type);
    for (std::size_t i = 0; i < origin.values.size(); ++i) {
      if (i < dimensions) {
        start.at(i) = origin[i];
      } else if (origin[i] != 0 && (i > dimensions || origin[i] >= shape.levels)) {
        fail(CLF_OUT_OF_BOUNDS, "element ", i, " of the origin is ", origin[i],
             ", but the image has ", dimensions, " dimensions and ", shape.levels,
             " mip levels: an origin is the coordinates, then a level from 0, then zeros");
      }
    }
    level = origin[dimensions];
    sides = sides_at(shape, level);
  }

  Triple start{};
  std::uint64_t level = 0;
  Triple sides{};  ///< Of the image, at that level.
};

}  // namespace

Object& first_device(const Object& object) { return *object.context->devices.front(); }

std::uint64_t rest_of(const Object& buffer, std::uint64_t offset) {
  within(buffer, offset, 0);
  return buffer.as<MemoryState>().size - offset;
}

Sizes rest_of_image(const Object& image, const Sizes& origin) {
  const Place place(shape_of(image), origin);
  Sizes rest;
  for (std::size_t i = 0; i < 3; ++i) {
    const std::uint64_t side = place.sides.at(i);
    rest.values.at(i) = place.start.at(i) < side ? side - place.start.at(i) : 1;
  }
  return rest;
}

std::uint64_t host_flags(std::uint64_t flags, std::uint64_t added) {
  if ((flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) & ~added) != 0) {
    fail(CLF_INVALID_ARGUMENT, "the flags must not say how host memory is used: a method with ",
         "'from' in its name copies it, and one with 'using' keeps it");
  }
  return flags | added;
}

std::uint64_t color_size(const Object& image) { return shape_of(image).is_depth ? 4 : 16; }

std::uint64_t rect_extent(const Sizes& origin, const Sizes& region, std::uint64_t row_pitch,
                          std::uint64_t slice_pitch) {
  return Box(first_three(region), row_pitch, slice_pitch, first_three(origin)).end();
}

std::uint64_t image_extent(const Object& image, const Sizes& region, std::uint64_t row_pitch,
                           std::uint64_t slice_pitch) {
  const ImageShape& shape = shape_of(image);
  return Box(shape.pixels.in_bytes(shape.type, first_three(region)), row_pitch, slice_pitch).end();
}

std::uint64_t new_image_extent(const cl_image_format& format, const cl_image_desc& desc) {
  return new_image_size(format, desc);
}

std::uint64_t new_image2d_extent(const cl_image_format& format, std::uint64_t width,
                                 std::uint64_t height, std::uint64_t row_pitch) {
  return new_image3d_extent(format, width, height, 1, row_pitch, 0);
}

std::uint64_t new_image3d_extent(const cl_image_format& format, std::uint64_t width,
                                 std::uint64_t height, std::uint64_t depth, std::uint64_t row_pitch,
                                 std::uint64_t slice_pitch) {
  return new_image_size(
      format, image_desc(CL_MEM_OBJECT_IMAGE3D, {width, height, depth}, row_pitch, slice_pitch));
}

void within(const Object& buffer, std::uint64_t offset, std::uint64_t size) {
  const std::uint64_t all = buffer.as<MemoryState>().size;
  if (offset <= all && size <= all - offset) return;
  fail(CLF_OUT_OF_BOUNDS, "the ", kind_name(buffer.kind()), " has ", all, " bytes, but this needs ",
       size, " from offset ", offset);
}

void region_within(const Object& buffer, const cl_buffer_region& region) {
  within(buffer, region.origin, region.size);
}

void rect_within(const Object& buffer, const Sizes& origin, const Sizes& region,
                 std::uint64_t row_pitch, std::uint64_t slice_pitch) {
  within(buffer, 0, rect_extent(origin, region, row_pitch, slice_pitch));
}

void image_within(const Object& image, const Sizes& origin, const Sizes& region) {
  const Place place(shape_of(image), origin);
  for (std::size_t i = 0; i < 3; ++i) {
    const std::uint64_t side = place.sides.at(i);
    const std::uint64_t start = place.start.at(i);
    if (region[i] != 0 && start < side && region[i] <= side - start) continue;
    fail(CLF_OUT_OF_BOUNDS, "the image's sides are ", listed(place.sides),
         place.level != 0 ? text_of(" at mip level ", place.level) : "", ", but the region is ",
         listed(first_three(region)), " from ", listed(place.start));
  }
}

void pixels_within(const Object& buffer, std::uint64_t offset, const Object& image,
                   const Sizes& region) {
  within(buffer, offset, image_extent(image, region, 0, 0));
}

void pattern_fits(std::uint64_t pattern_size, std::uint64_t size) {
  constexpr std::uint64_t kLargest = 128;
  if (std::has_single_bit(pattern_size) && pattern_size <= kLargest && size % pattern_size == 0)
    return;
  fail(CLF_INVALID_ARGUMENT, "the pattern has ", pattern_size,
       " bytes, but must have a power of two up to ", kLargest, " that divides the ", size,
       " bytes to fill");
}

}  // namespace clframe::formula
