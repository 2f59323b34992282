#include "driver/image_layout.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/wording.hpp"

namespace clframe {
namespace {

// The runtime is also built from headers that lack some extensions, so their values are here.
constexpr cl_uint kDepthStencil = 0x10BE;
constexpr cl_uint kNv12 = 0x410E;
constexpr cl_uint kNv21 = 0x40D0;
constexpr cl_uint kYv12 = 0x40D1;

struct Order {
  cl_channel_order value;
  const char* name;
  std::uint64_t channels;  ///< With padding. Two pixels of packed YUV share four channels.
};

constexpr std::array kOrders = std::to_array<Order>({
    {CL_R, "R", 1},
    {CL_A, "A", 1},
    {CL_RG, "RG", 2},
    {CL_RA, "RA", 2},
    {CL_RGB, "RGB", 3},
    {CL_RGBA, "RGBA", 4},
    {CL_BGRA, "BGRA", 4},
    {CL_ARGB, "ARGB", 4},
    {CL_INTENSITY, "INTENSITY", 1},
    {CL_LUMINANCE, "LUMINANCE", 1},
    {CL_Rx, "Rx", 2},
    {CL_RGx, "RGx", 3},
    {CL_RGBx, "RGBx", 4},
    {CL_DEPTH, "DEPTH", 1},
    {kDepthStencil, "DEPTH_STENCIL", 2},
    {CL_sRGB, "sRGB", 3},
    {CL_sRGBx, "sRGBx", 4},
    {CL_sRGBA, "sRGBA", 4},
    {CL_sBGRA, "sBGRA", 4},
    {CL_ABGR, "ABGR", 4},
    {0x4076, "YUYV_INTEL", 2},
    {0x4077, "UYVY_INTEL", 2},
    {0x4078, "YVYU_INTEL", 2},
    {0x4079, "VYUY_INTEL", 2},
    {kNv21, "NV21_IMG", 1},
    {kYv12, "YV12_IMG", 1},
    {kNv12, "NV12_INTEL", 1},
});

struct ChannelTypeRow {
  cl_channel_type value;
  const char* name;
  std::uint64_t bits;
  bool is_packed = false;  ///< The bits hold all the channels, not one.
};

constexpr std::array kTypes = std::to_array<ChannelTypeRow>({
    {CL_SNORM_INT8, "SNORM_INT8", 8},
    {CL_SNORM_INT16, "SNORM_INT16", 16},
    {CL_UNORM_INT8, "UNORM_INT8", 8},
    {CL_UNORM_INT16, "UNORM_INT16", 16},
    {CL_UNORM_SHORT_565, "UNORM_SHORT_565", 16, true},
    {CL_UNORM_SHORT_555, "UNORM_SHORT_555", 16, true},
    {CL_UNORM_INT_101010, "UNORM_INT_101010", 32, true},
    {CL_SIGNED_INT8, "SIGNED_INT8", 8},
    {CL_SIGNED_INT16, "SIGNED_INT16", 16},
    {CL_SIGNED_INT32, "SIGNED_INT32", 32},
    {CL_UNSIGNED_INT8, "UNSIGNED_INT8", 8},
    {CL_UNSIGNED_INT16, "UNSIGNED_INT16", 16},
    {CL_UNSIGNED_INT32, "UNSIGNED_INT32", 32},
    {CL_HALF_FLOAT, "HALF_FLOAT", 16},
    {CL_FLOAT, "FLOAT", 32},
    {0x10DF, "UNORM_INT24", 32, true},
    {CL_UNORM_INT_101010_2, "UNORM_INT_101010_2", 32, true},
    {0x10E1, "UNORM_INT10X6_EXT", 16},
    {0x10E3, "UNSIGNED_INT_RAW10_EXT", 10},
    {0x10E4, "UNSIGNED_INT_RAW12_EXT", 12},
    {0x10E5, "UNORM_INT_2_101010_EXT", 32, true},
    {0x10E6, "UNSIGNED_INT10X6_EXT", 16},
    {0x10E7, "UNSIGNED_INT12X4_EXT", 16},
    {0x10E8, "UNSIGNED_INT14X2_EXT", 16},
    {0x10E9, "UNORM_INT12X4_EXT", 16},
    {0x10EA, "UNORM_INT14X2_EXT", 16},
});

template <class Entry, std::size_t N>
const Entry* find(const std::array<Entry, N>& table, cl_uint value) {
  const auto found = std::ranges::find(table, value, &Entry::value);
  return found != table.end() ? &*found : nullptr;
}

template <class Table>
std::string name_in(const Table& table, cl_uint value) {
  const auto* entry = find(table, value);
  return entry != nullptr ? entry->name : hexadecimal(value);
}

}  // namespace

PixelLayout::PixelLayout(const cl_image_format& format) {
  constexpr std::uint64_t kMostChannels = 4;
  constexpr std::uint64_t kWidestChannel = 32;
  const Order* order = find(kOrders, format.image_channel_order);
  const ChannelTypeRow* type = find(kTypes, format.image_channel_data_type);
  is_known = order != nullptr && type != nullptr;
  is_planar =
      order != nullptr && (order->value == kNv12 || order->value == kNv21 || order->value == kYv12);
  bits = type != nullptr ? type->bits : kWidestChannel;
  if (type == nullptr || !type->is_packed)
    bits *= order != nullptr ? order->channels : kMostChannels;
}

std::uint64_t PixelLayout::row_size(std::uint64_t width) const {
  return checked_sum(checked_product(width, bits), 7) / 8;
}

Triple PixelLayout::in_bytes(cl_mem_object_type type, const Triple& region) const {
  const std::uint64_t row = row_size(region[0]);
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) return {row, 1, region[1]};
  const std::uint64_t chroma_rows = is_planar ? region[1] - (region[1] / 2) : 0;
  return {row, checked_sum(region[1], chroma_rows), region[2]};
}

std::string not_an_image_type(cl_mem_object_type type) {
  return text_of("the image type is ", hexadecimal(type), ", but must be IMAGE1D, IMAGE1D_BUFFER, ",
                 "IMAGE1D_ARRAY, IMAGE2D, IMAGE2D_ARRAY or IMAGE3D");
}

std::string needless_slice_pitch(std::uint64_t pitch) {
  return text_of("the slice pitch is ", pitch, ", but the image has no slices: leave it at 0");
}

cl_image_desc image_desc(cl_mem_object_type type, const Triple& sides, std::uint64_t row_pitch,
                         std::uint64_t slice_pitch) {
  cl_image_desc desc{};
  desc.image_type = type;
  desc.image_width = sides[0];
  desc.image_height = sides[1];
  desc.image_depth = sides[2];
  desc.image_row_pitch = row_pitch;
  desc.image_slice_pitch = slice_pitch;
  return desc;
}

Triple image_sides(const cl_image_desc& desc) {
  switch (desc.image_type) {
    case CL_MEM_OBJECT_IMAGE1D:
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
      return {desc.image_width, 1, 1};
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      return {desc.image_width, desc.image_array_size, 1};
    case CL_MEM_OBJECT_IMAGE2D:
      return {desc.image_width, desc.image_height, 1};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      return {desc.image_width, desc.image_height, desc.image_array_size};
    case CL_MEM_OBJECT_IMAGE3D:
      return {desc.image_width, desc.image_height, desc.image_depth};
    default:
      fail(CLF_INVALID_ARGUMENT, not_an_image_type(desc.image_type));
  }
}

std::size_t image_dimensions(cl_mem_object_type type) {
  const bool is_array = type == CL_MEM_OBJECT_IMAGE1D_ARRAY || type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  return halving_dimensions(type) + (is_array ? 1 : 0);
}

std::size_t halving_dimensions(cl_mem_object_type type) {
  if (type == CL_MEM_OBJECT_IMAGE3D) return 3;
  return type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY ? 2 : 1;
}

std::uint64_t new_image_size(const cl_image_format& format, const cl_image_desc& desc) {
  const Box box(PixelLayout(format).in_bytes(desc.image_type, image_sides(desc)),
                desc.image_row_pitch, desc.image_slice_pitch);
  return checked_product(box.slice_pitch, box.sides[2]);
}

std::string channel_order_name(cl_channel_order order) { return name_in(kOrders, order); }
std::string channel_type_name(cl_channel_type type) { return name_in(kTypes, type); }

std::string format_name(const cl_image_format& format) {
  return text_of(channel_order_name(format.image_channel_order), " / ",
                 channel_type_name(format.image_channel_data_type));
}

}  // namespace clframe
