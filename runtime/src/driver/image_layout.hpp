// How the pixels of an image lie in host memory, by its format and its type.
#pragma once

#include "base/boxes.hpp"
#include "base/tables.hpp"

namespace clframe {

struct PixelLayout {
  PixelLayout() = default;
  explicit PixelLayout(const cl_image_format& format);

  /// The bytes of that many pixels side by side.
  [[nodiscard]] std::uint64_t row_size(std::uint64_t width) const;
  /// The bytes that a region of an image takes. The layers of a 1D array become slices, and a
  /// planar format has rows of chroma after those of luma.
  [[nodiscard]] Triple in_bytes(cl_mem_object_type type, const Triple& region) const;

  /// The bits of one pixel, or of one pixel's luma in a planar format.
  std::uint64_t bits = 0;
  bool is_planar = false;
  /// If false, `bits` is only an upper bound, so that the driver never gets too little memory.
  bool is_known = true;
};

inline bool is_image_type(cl_mem_object_type type) {
  return type >= CL_MEM_OBJECT_IMAGE2D && type <= CL_MEM_OBJECT_IMAGE1D_BUFFER;
}
/// The message for a value that is no image type. It lists the valid types.
std::string not_an_image_type(cl_mem_object_type type);
/// Whether a slice pitch applies to the type, which holds for 3D images and arrays.
inline bool has_slices(cl_mem_object_type type) {
  return type == CL_MEM_OBJECT_IMAGE3D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY ||
         type == CL_MEM_OBJECT_IMAGE1D_ARRAY;
}
/// The message for a slice pitch that is given for an image type without slices.
std::string needless_slice_pitch(std::uint64_t pitch);
/// The descriptor for the arguments of clCreateImage2D or clCreateImage3D.
cl_image_desc image_desc(cl_mem_object_type type, const Triple& sides, std::uint64_t row_pitch,
                         std::uint64_t slice_pitch);
/// The sides as regions count them: the layers of an array are its last dimension.
Triple image_sides(const cl_image_desc& desc);
/// How many elements of an origin are coordinates. The next one is the mip level.
std::size_t image_dimensions(cl_mem_object_type type);
/// How many of those dimensions halve from one mip level to the next. Layers do not.
std::size_t halving_dimensions(cl_mem_object_type type);
/// The bytes of a new image, which takes whole pitches also after its last row.
std::uint64_t new_image_size(const cl_image_format& format, const cl_image_desc& desc);

/// The order's name, such as "RGBA", or its number if core OpenCL does not have it.
std::string channel_order_name(cl_channel_order order);
std::string channel_type_name(cl_channel_type type);
/// The format's name for a message, such as "RGBA / UNORM_INT8".
std::string format_name(const cl_image_format& format);

}  // namespace clframe
