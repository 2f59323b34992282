#include "memory/image_arrays.hpp"

#include <clframe/arrays.h>

#include <algorithm>
#include <bit>
#include <cmath>

#include "base/numbers.hpp"
#include "driver/handles.hpp"
#include "driver/info.hpp"
#include "memory/formulas.hpp"
#include "memory/image_shape.hpp"

namespace clframe {
namespace {

enum class Holds : std::uint8_t { Integers, Fractions, Floats };

/// How a channel type's numbers are stored, and what kernels and fill colours see of them.
struct Channel {
  cl_channel_type type;
  std::uint32_t number;
  Holds holds;
  bool is_signed = false;
};

// Where two entries fit an array, the first is taken.
constexpr std::array kChannels = std::to_array<Channel>({
    {CL_SIGNED_INT8, CLF_ARG_CHAR, Holds::Integers, true},
    {CL_SIGNED_INT16, CLF_ARG_SHORT, Holds::Integers, true},
    {CL_SIGNED_INT32, CLF_ARG_INT, Holds::Integers, true},
    {CL_UNSIGNED_INT8, CLF_ARG_UCHAR, Holds::Integers},
    {CL_UNSIGNED_INT16, CLF_ARG_USHORT, Holds::Integers},
    {CL_UNSIGNED_INT32, CLF_ARG_UINT, Holds::Integers},
    {CL_SNORM_INT8, CLF_ARG_CHAR, Holds::Fractions, true},
    {CL_SNORM_INT16, CLF_ARG_SHORT, Holds::Fractions, true},
    {CL_UNORM_INT8, CLF_ARG_UCHAR, Holds::Fractions},
    {CL_UNORM_INT16, CLF_ARG_USHORT, Holds::Fractions},
    {CL_HALF_FLOAT, CLF_ARG_HALF, Holds::Floats},
    {CL_FLOAT, CLF_ARG_FLOAT, Holds::Floats},
    {CL_UNORM_SHORT_565, CLF_ARG_USHORT, Holds::Fractions},
    {CL_UNORM_SHORT_555, CLF_ARG_USHORT, Holds::Fractions},
    {CL_UNORM_INT_101010, CLF_ARG_UINT, Holds::Fractions},
    {CL_UNORM_INT_101010_2, CLF_ARG_UINT, Holds::Fractions},
});

cl_image_format format_of(const Object& image) {
  return info<cl_image_format, Fn::clGetImageInfo>(image, CL_IMAGE_FORMAT);
}

const Channel& channel_of(const cl_image_format& format) {
  const auto* found = std::ranges::find(kChannels, format.image_channel_data_type, &Channel::type);
  if (found == kChannels.end() || PixelLayout(format).is_planar) {
    fail(CLF_UNSUPPORTED, "an image of the format ", format_name(format),
         " has no array type: read, write and fill it as bytes");
  }
  return *found;
}

cl_channel_type channel_type_for(const ElementType& type, bool is_normalized) {
  const bool can_be_channels = !type.is_struct() && type.code() != CLF_ELEMENT_BOOL;
  const auto* found = std::ranges::find_if(kChannels, [&](const Channel& each) {
    return each.number == type.number() && (each.holds == Holds::Fractions) == is_normalized;
  });
  // The only normalized entries of 32 bits are packed, and so hold a pixel and not a channel.
  if (is_normalized && (found == kChannels.end() || numbers::size_of(type.number()) > 2)) {
    fail(CLF_INVALID_ARGUMENT,
         "only integers of 8 or 16 bits can be normalized, but the array holds ", type.name());
  }
  if (!can_be_channels || found == kChannels.end()) {
    fail(CLF_INVALID_ARGUMENT, "no image format holds ", type.name(),
         ": convert the array to float, half, or integers of 8, 16 or 32 bits");
  }
  return found->type;
}

cl_channel_order channel_order_for(std::uint64_t channels, const ArrayLayout& layout) {
  if (channels == 1) return CL_R;
  if (channels == 2) return CL_RG;
  if (channels == 4) return CL_RGBA;
  fail(CLF_INVALID_ARGUMENT, layout.text(), " has ", channels,
       " channels, but an image has 1, 2 or 4: ",
       channels == 3 ? "add a fourth, such as an alpha channel"
                     : "the channels must be the last axis, and a volume needs that axis too");
}

/// The array's shape, with the lanes of a vector as one more axis.
std::vector<std::uint64_t> shape_in_numbers(const ArrayLayout& layout) {
  std::vector<std::uint64_t> shape = layout.shape;
  if (layout.type.lanes() != 1) shape.push_back(layout.type.lanes());
  return shape;
}

/// Which of red, green, blue and alpha each of the image's own channels is.
std::vector<std::size_t> components_of(cl_channel_order order) {
  switch (order) {
    case CL_A:
      return {3};
    case CL_R:
    case CL_Rx:
    case CL_INTENSITY:
    case CL_LUMINANCE:
    case CL_DEPTH:
      return {0};
    case CL_RA:
      return {0, 3};
    case CL_RG:
    case CL_RGx:
      return {0, 1};
    case CL_RGB:
    case CL_RGBx:
    case CL_sRGB:
    case CL_sRGBx:
      return {0, 1, 2};
    default:
      return {0, 1, 2, 3};
  }
}

std::uint32_t color_bits(double value, const Channel& channel, const cl_image_format& format) {
  const auto refuse = [&](const std::string& range) {
    fail(CLF_INVALID_ARGUMENT, "the colour has ", value, ", but an image of the format ",
         format_name(format), " takes ", range);
  };
  if (channel.holds == Holds::Integers) {
    const double count = std::ldexp(1, static_cast<int>(8 * numbers::size_of(channel.number)));
    const auto least = static_cast<std::int64_t>(channel.is_signed ? -count / 2 : 0);
    const std::int64_t most = least + static_cast<std::int64_t>(count) - 1;
    if (value != std::floor(value) || value < static_cast<double>(least) ||
        value > static_cast<double>(most)) {
      refuse(text_of("whole numbers from ", least, " to ", most));
    }
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(value));
  }
  if (channel.holds == Holds::Fractions) {
    const int least = channel.is_signed ? -1 : 0;
    if (std::isnan(value) || value < least || value > 1)
      refuse(text_of("numbers from ", least, " to 1"));
  } else if (!numbers::convert(CLF_ARG_REAL, std::bit_cast<std::uint64_t>(value), channel.number)) {
    refuse(text_of("numbers in the range of ", numbers::name_of(channel.number)));
  }
  return std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

}  // namespace

Ref image_from_array(Object& context, const void* host, std::uint64_t host_size,
                     const ArrayLayout& layout, cl_mem_flags flags, bool is_normalized) {
  std::vector<std::uint64_t> axes = shape_in_numbers(layout);
  const bool has_channel_axis = layout.type.lanes() != 1 || axes.size() > 2;
  const cl_image_format format{channel_order_for(has_channel_axis ? axes.back() : 1, layout),
                               channel_type_for(layout.type, is_normalized)};
  if (has_channel_axis) axes.pop_back();
  if (axes.empty() || axes.size() > 3 || layout.count == 0) {
    fail(CLF_INVALID_ARGUMENT, layout.text(),
         " can't be an image, whose shape is (width), (height, ",
         "width), (height, width, channels) or (depth, height, width, channels), with no length of "
         "0");
  }
  if (host != nullptr) layout.check_host(host_size, 0);

  constexpr std::array<cl_mem_object_type, 3> kTypes{CL_MEM_OBJECT_IMAGE1D, CL_MEM_OBJECT_IMAGE2D,
                                                     CL_MEM_OBJECT_IMAGE3D};
  Triple sides{};
  std::ranges::reverse_copy(axes, sides.begin());
  const cl_image_desc desc = image_desc(kTypes.at(axes.size() - 1), sides, 0, 0);
  auto* made = context.platform->create<Fn::clCreateImage>(
      native<cl_context>(&context),
      formula::host_flags(flags, host != nullptr ? CL_MEM_COPY_HOST_PTR : 0), &format, &desc,
      host != nullptr ? host_memory(host, host_size, "host").data : nullptr);
  Ref image = wrap_made(Kind::Image, made, context,
                        [&](Object& each) { return new_memory_state(each, &context); });
  image->as<MemoryState>().has_channel_axis = has_channel_axis;
  return image;
}

ArrayLayout array_layout_of(const Object& image) {
  const ElementType number(channel_of(format_of(image)).number);
  const ImageShape& shape = shape_of(image);
  const auto dimensions = static_cast<std::ptrdiff_t>(image_dimensions(shape.type));
  std::vector<std::uint64_t> axes(shape.sides.rend() - dimensions, shape.sides.rend());
  const std::uint64_t channels = shape.pixels.bits / (8 * number.size());
  if (channels != 1 || axes.size() == 3 || image.as<MemoryState>().has_channel_axis)
    axes.push_back(channels);
  return {number, axes};
}

void check_image_array(const Object& image, const ArrayLayout& given) {
  const ArrayLayout own = array_layout_of(image);
  if (given.type.number() != own.type.number() || given.type.code() == CLF_ELEMENT_BOOL) {
    fail(CLF_INVALID_ARGUMENT, "an image of the format ", format_name(format_of(image)), " holds ",
         own.type.name(), ", but the host memory holds ", given.type.description(), ". Convert it");
  }
  // Axes of length 1 change nothing in memory.
  std::vector<std::uint64_t> wanted = own.shape;
  std::vector<std::uint64_t> got = shape_in_numbers(given);
  std::erase(wanted, 1);
  std::erase(got, 1);
  if (given.bytes() == own.bytes() && (given.shape.size() == 1 || got == wanted)) return;
  fail(CLF_INVALID_ARGUMENT, "the image's pixels are ", own.text(), ", but the host memory is ",
       given.text(),
       std::ranges::is_permutation(got, wanted) && got != wanted
           ? ". Its axes are swapped: the height comes before the width, and the channels last"
           : "");
}

FillColor fill_color_for(const Object& image, std::span<const double> color) {
  const cl_image_format format = format_of(image);
  const Channel& channel = channel_of(format);
  const std::vector<std::size_t> own = components_of(format.image_channel_order);
  if (color.size() != 4 && color.size() != own.size()) {
    fail(CLF_INVALID_ARGUMENT, "the colour has ", color.size(), " numbers, but an image of the ",
         "format ", format_name(format), " takes 4",
         own.size() != 4 ? text_of(" or ", own.size()) : "");
  }
  FillColor result{.size = formula::color_size(image)};
  for (std::size_t i = 0; i < color.size(); ++i)
    result.bits.at(color.size() == 4 ? i : own[i]) = color_bits(color[i], channel, format);
  return result;
}

}  // namespace clframe
