#include "formulas.hpp"

#include <algorithm>
#include <bit>

#include "driver/context.hpp"
#include "memory/mem_object.hpp"

namespace clframe::formula {
namespace {

// Of extensions, which the runtime does not take from the headers.
constexpr cl_uint kDepthStencil = 0x10BE;
constexpr cl_uint kUnormInt24 = 0x10DF;
constexpr cl_uint kUnormInt2101010 = 0x10E5;
constexpr std::uint64_t kVendorHostPointerFlags = (1U << 26U) | (1U << 27U) | (1U << 29U);

std::uint64_t channels_of(cl_channel_order order) {
  switch (order) {
    case CL_R:
    case CL_A:
    case CL_INTENSITY:
    case CL_LUMINANCE:
    case CL_DEPTH:
      return 1;
    case CL_RG:
    case CL_RA:
    case CL_Rx:
      return 2;
    case CL_RGB:
    case CL_sRGB:
    case CL_RGx:
      return 3;
    default:
      // No order has more, so one that is unknown never gets too little memory.
      return 4;
  }
}

std::uint64_t pixel_size(const cl_image_format& format) {
  const std::uint64_t channels = channels_of(format.image_channel_order);
  switch (format.image_channel_data_type) {
    case CL_SNORM_INT8:
    case CL_UNORM_INT8:
    case CL_SIGNED_INT8:
    case CL_UNSIGNED_INT8:
      return channels;
    case CL_UNORM_SHORT_565:
    case CL_UNORM_SHORT_555:
      return 2;
    case CL_UNORM_INT_101010:
    case CL_UNORM_INT_101010_2:
    case kUnormInt24:
    case kUnormInt2101010:
      return 4;
    case CL_SNORM_INT16:
    case CL_UNORM_INT16:
    case CL_SIGNED_INT16:
    case CL_UNSIGNED_INT16:
    case CL_HALF_FLOAT:
      return 2 * channels;
    default:
      return format.image_channel_order == kDepthStencil ? 8 : 4 * channels;
  }
}

struct Pitches {
  std::uint64_t row;
  std::uint64_t slice;
};

/// With 0 replaced by the tightest pitch.
Pitches pitches_of(const Sizes& bytes, std::uint64_t row_pitch, std::uint64_t slice_pitch) {
  if (bytes[0] == 0 || bytes[1] == 0 || bytes[2] == 0)
    fail(CLF_INVALID_ARGUMENT, "no side of a region or an image may be 0");
  if (row_pitch != 0 && row_pitch < bytes[0]) {
    fail(CLF_INVALID_ARGUMENT, "the row pitch is ", row_pitch, " bytes, but a row has ", bytes[0]);
  }
  const std::uint64_t row = row_pitch != 0 ? row_pitch : bytes[0];
  const std::uint64_t slice = checked_product(row, bytes[1]);
  if (slice_pitch != 0 && slice_pitch < slice) {
    fail(CLF_INVALID_ARGUMENT, "the slice pitch is ", slice_pitch, " bytes, but a slice has ",
         slice);
  }
  return {row, slice_pitch != 0 ? slice_pitch : slice};
}

std::uint64_t position(std::uint64_t x, std::uint64_t y, std::uint64_t z, const Pitches& pitches) {
  return checked_sum(
      x, checked_sum(checked_product(y, pitches.row), checked_product(z, pitches.slice)));
}

/// The layers of a 1D array are a slice pitch apart, though some drivers take the row pitch.
Sizes in_bytes(cl_mem_object_type type, std::uint64_t pixel, const Sizes& region) {
  const std::uint64_t row = checked_product(region[0], pixel);
  return type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? Sizes{{row, 1, region[1]}}
                                             : Sizes{{row, region[1], region[2]}};
}

/// A new image takes whole pitches, also after its last row.
std::uint64_t whole_extent(const cl_image_format& format, cl_mem_object_type type,
                           const std::array<std::uint64_t, 3>& sides, std::uint64_t row_pitch,
                           std::uint64_t slice_pitch) {
  const Sizes bytes = in_bytes(type, pixel_size(format), {{sides[0], sides[1], sides[2]}});
  return checked_product(pitches_of(bytes, row_pitch, slice_pitch).slice, bytes[2]);
}

std::string listed(const Sizes& sizes) {
  return text_of("(", sizes[0], ", ", sizes[1], ", ", sizes[2], ")");
}

}  // namespace

Object& first_device(const Object& object) { return *object.context->devices.front(); }

std::uint64_t rest_of(const Object& buffer, std::uint64_t offset) {
  within(buffer, offset, 0);
  return buffer.as<MemoryState>().size - offset;
}

Sizes rest_of_image(const Object& image, const Sizes& origin) {
  Sizes rest;
  for (std::size_t i = 0; i < 3; ++i) {
    const std::uint64_t side = shape_of(image).sides.at(i);
    rest.values.at(i) = origin[i] < side ? side - origin[i] : 1;
  }
  return rest;
}

std::uint64_t host_flags(std::uint64_t flags, std::uint64_t added) {
  const std::uint64_t refused =
      ((CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR) & ~added) | kVendorHostPointerFlags;
  if ((flags & refused) != 0) {
    fail(CLF_INVALID_ARGUMENT, "the flags must not say how host memory is used: a method with ",
         "'from' in its name copies it, and one with 'using' keeps it");
  }
  return flags | added;
}

std::uint64_t color_size(const Object& image) { return shape_of(image).is_depth ? 4 : 16; }

std::uint64_t rect_extent(const Sizes& origin, const Sizes& region, std::uint64_t row_pitch,
                          std::uint64_t slice_pitch) {
  const Pitches pitches = pitches_of(region, row_pitch, slice_pitch);
  return checked_sum(position(origin[0], origin[1], origin[2], pitches),
                     position(region[0], region[1] - 1, region[2] - 1, pitches));
}

std::uint64_t image_extent(const Object& image, const Sizes& region, std::uint64_t row_pitch,
                           std::uint64_t slice_pitch) {
  const ImageShape& shape = shape_of(image);
  return rect_extent({}, in_bytes(shape.type, shape.pixel_size, region), row_pitch, slice_pitch);
}

std::uint64_t new_image_extent(const cl_image_format& format, const cl_image_desc& desc) {
  const auto sides = image_sides(desc.image_type, desc.image_width, desc.image_height,
                                 desc.image_depth, desc.image_array_size);
  return whole_extent(format, desc.image_type, sides, desc.image_row_pitch, desc.image_slice_pitch);
}

std::uint64_t new_image2d_extent(const cl_image_format& format, std::uint64_t width,
                                 std::uint64_t height, std::uint64_t row_pitch) {
  return new_image3d_extent(format, width, height, 1, row_pitch, 0);
}

std::uint64_t new_image3d_extent(const cl_image_format& format, std::uint64_t width,
                                 std::uint64_t height, std::uint64_t depth, std::uint64_t row_pitch,
                                 std::uint64_t slice_pitch) {
  return whole_extent(format, CL_MEM_OBJECT_IMAGE3D, {width, height, depth}, row_pitch,
                      slice_pitch);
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
  const ImageShape& shape = shape_of(image);
  for (std::size_t i = 0; i < 3; ++i) {
    const std::uint64_t side = shape.sides.at(i);
    // The element after an origin's last dimension is its mipmap level.
    const std::uint64_t start = shape.has_mipmaps && side == 1 ? 0 : origin[i];
    if (region[i] != 0 && start < side && region[i] <= side - start) continue;
    fail(CLF_OUT_OF_BOUNDS, "the image's sides are ",
         listed({{shape.sides[0], shape.sides[1], shape.sides[2]}}), ", but the region is ",
         listed(region), " from ", listed(origin));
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

std::array<std::uint64_t, 3> image_sides(cl_mem_object_type type, std::uint64_t width,
                                         std::uint64_t height, std::uint64_t depth,
                                         std::uint64_t layers) {
  switch (type) {
    case CL_MEM_OBJECT_IMAGE1D:
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
      return {width, 1, 1};
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      return {width, layers, 1};
    case CL_MEM_OBJECT_IMAGE2D:
      return {width, height, 1};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      return {width, height, layers};
    case CL_MEM_OBJECT_IMAGE3D:
      return {width, height, depth};
    default:
      fail(CLF_INVALID_ARGUMENT, "the image type ", type, " is not known");
  }
}

bool is_depth(const cl_image_format& format) { return format.image_channel_order == CL_DEPTH; }

}  // namespace clframe::formula
