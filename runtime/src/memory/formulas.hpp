// The defaults, extents and bounds that opencl.yaml names. All arithmetic is overflow-safe.
#pragma once

#include "base/inputs.hpp"
#include "memory/lending.hpp"

namespace clframe::formula {

// Defaults.
/// The first device of the object's context.
Object& first_device(const Object& object);
inline std::uint64_t size_of(const Memory& memory) { return memory.size; }
inline Sizes no_offset() { return {}; }
std::uint64_t rest_of(const Object& buffer, std::uint64_t offset);
Sizes rest_of_image(const Object& image, const Sizes& origin);
/// The user's flags, with the one that says how the host memory is used.
std::uint64_t host_flags(std::uint64_t flags, std::uint64_t added);

// How many bytes of host memory the driver will touch.
std::uint64_t color_size(const Object& image);
std::uint64_t rect_extent(const Sizes& origin, const Sizes& region, std::uint64_t row_pitch,
                          std::uint64_t slice_pitch);
std::uint64_t image_extent(const Object& image, const Sizes& region, std::uint64_t row_pitch,
                           std::uint64_t slice_pitch);
std::uint64_t new_image_extent(const cl_image_format& format, const cl_image_desc& desc);
std::uint64_t new_image2d_extent(const cl_image_format& format, std::uint64_t width,
                                 std::uint64_t height, std::uint64_t row_pitch);
std::uint64_t new_image3d_extent(const cl_image_format& format, std::uint64_t width,
                                 std::uint64_t height, std::uint64_t depth, std::uint64_t row_pitch,
                                 std::uint64_t slice_pitch);

// Checks that a range lies within an object. Drivers have such checks too, but theirs overflow.
void within(const Object& buffer, std::uint64_t offset, std::uint64_t size);
void region_within(const Object& buffer, const cl_buffer_region& region);
void rect_within(const Object& buffer, const Sizes& origin, const Sizes& region,
                 std::uint64_t row_pitch, std::uint64_t slice_pitch);
void image_within(const Object& image, const Sizes& origin, const Sizes& region);
void pixels_within(const Object& buffer, std::uint64_t offset, const Object& image,
                   const Sizes& region);

/// Checks a fill's pattern, since NVIDIA's driver accepts one that does not divide the size.
void pattern_fits(std::uint64_t pattern_size, std::uint64_t size);

}  // namespace clframe::formula
