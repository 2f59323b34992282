#include "driver/checks/new_image.hpp"

#include <bit>
#include <set>

#include "driver/checks/memory_flags.hpp"

namespace clframe::checks {
namespace {

/// The query for the limit of each side, as `image_sides` counts them.
std::vector<cl_device_info> limit_queries(cl_mem_object_type type) {
  switch (type) {
    case CL_MEM_OBJECT_IMAGE1D:
      return {CL_DEVICE_IMAGE2D_MAX_WIDTH};
    case CL_MEM_OBJECT_IMAGE1D_BUFFER:
      return {CL_DEVICE_IMAGE_MAX_BUFFER_SIZE};
    case CL_MEM_OBJECT_IMAGE1D_ARRAY:
      return {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE_MAX_ARRAY_SIZE};
    case CL_MEM_OBJECT_IMAGE2D:
      return {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT};
    case CL_MEM_OBJECT_IMAGE2D_ARRAY:
      return {CL_DEVICE_IMAGE2D_MAX_WIDTH, CL_DEVICE_IMAGE2D_MAX_HEIGHT,
              CL_DEVICE_IMAGE_MAX_ARRAY_SIZE};
    default:
      return {CL_DEVICE_IMAGE3D_MAX_WIDTH, CL_DEVICE_IMAGE3D_MAX_HEIGHT,
              CL_DEVICE_IMAGE3D_MAX_DEPTH};
  }
}

const char* side_name(cl_mem_object_type type, std::size_t index) {
  constexpr std::array kNames{"width", "height", "depth"};
  return index < halving_dimensions(type) ? kNames.at(index) : "array size";
}

std::vector<cl_image_format> supported_formats(const NewImage& image) {
  constexpr Fn kList = Fn::clGetSupportedImageFormats;
  const cl_mem_flags access = image.flags & (kKernelAccessFlags | CL_MEM_KERNEL_READ_AND_WRITE);
  const cl_mem_flags flags = access != 0 ? access : CL_MEM_READ_WRITE;
  cl_uint count = 0;
  check(plain<kList>()(image.context, flags, image.desc.image_type, 0, nullptr, &count), kList);
  std::vector<cl_image_format> formats(count);
  if (count != 0) {
    check(
        plain<kList>()(image.context, flags, image.desc.image_type, count, formats.data(), nullptr),
        kList);
  }
  return formats;
}

std::string names_of(const std::set<cl_uint>& values, std::string (*name)(cl_uint)) {
  std::vector<std::string> names(values.size());
  std::ranges::transform(values, names.begin(), name);
  return joined(names);
}

}  // namespace

void NewImage::check() const {
  devices.require(CL_DEVICE_IMAGE_SUPPORT, "images", function);
  check_new_flags(context, flags, host, function);
  // An image that is made from another may leave out its sides, and be one plane of it.
  if (!is_from_image()) check_layout();
  check_levels();
  check_source();
  if (const std::string why = quirks.accepts_any_format ? why_format() : ""; !why.empty())
    refuse(CL_IMAGE_FORMAT_NOT_SUPPORTED, function, why);
}

bool NewImage::is_from_image() const {
  return desc.buffer != nullptr &&
         of_memory<cl_mem_object_type>(desc.buffer, CL_MEM_TYPE) != CL_MEM_OBJECT_BUFFER;
}

void NewImage::check_layout() const {
  const Triple sides = image_sides(desc);
  for (std::size_t i = 0; i < sides.size(); ++i) {
    if (sides.at(i) != 0) continue;
    refuse(CL_INVALID_IMAGE_SIZE, function, "the image's ", side_name(desc.image_type, i),
           " is 0, but must be at least 1");
  }
  const PixelLayout pixels(format);
  if (!pixels.is_known) return;
  // This throws if a pitch is too small, or if the size overflows.
  new_image_size(format, desc);
  const Box box(pixels.in_bytes(desc.image_type, sides), desc.image_row_pitch,
                desc.image_slice_pitch);
  const std::uint64_t pixel = pixels.bits % 8 == 0 ? pixels.bits / 8 : 1;
  if (box.row_pitch % pixel != 0) {
    refuse(CL_INVALID_IMAGE_DESCRIPTOR, function, "the row pitch is ", box.row_pitch,
           " bytes, but must be a multiple of a pixel's ", pixel);
  }
  if (const std::string why = why_slice_pitch(box); box.sides[2] > 1 && !why.empty())
    refuse(CL_INVALID_IMAGE_DESCRIPTOR, function, why);
}

void NewImage::check_levels() const {
  constexpr cl_int kCode = CL_INVALID_IMAGE_DESCRIPTOR;
  if (desc.num_samples != 0) {
    refuse(kCode, function, "num_samples is ", desc.num_samples,
           ", but must be 0: only an image from OpenGL can have samples");
  }
  if (desc.num_mip_levels <= 1) return;
  const std::string given = text_of("num_mip_levels is ", desc.num_mip_levels, ", but ");
  if (!devices.platform().has_extension("cl_khr_mipmap_image")) {
    refuse(kCode, function, given, "cl_khr_mipmap_image is not supported by ", devices.names(),
           ": make an image for each level");
  }
  if (host != nullptr || desc.buffer != nullptr) {
    refuse(kCode, function, given, "such an image can't be made from host memory, a buffer or an ",
           "image: write each level afterwards");
  }
  const Triple sides = image_sides(desc);
  const std::uint64_t longest =
      std::ranges::max(std::span(sides).first(halving_dimensions(desc.image_type)));
  if (const auto most = static_cast<cl_uint>(std::bit_width(longest)); desc.num_mip_levels > most)
    refuse(kCode, function, given, "a longest side of ", longest, " allows at most ", most);
}

void NewImage::check_source() const {
  constexpr cl_int kCode = CL_INVALID_IMAGE_DESCRIPTOR;
  const bool needs_buffer = desc.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER;
  if (needs_buffer && (desc.buffer == nullptr || is_from_image()))
    refuse(kCode, function, "an IMAGE1D_BUFFER needs a buffer as its mem_object");
  if (desc.buffer == nullptr) return;
  if (!needs_buffer && desc.image_type != CL_MEM_OBJECT_IMAGE2D &&
      !devices.platform().has_extension("cl_ext_image_from_buffer")) {
    refuse(kCode, function, "only an IMAGE1D_BUFFER or an IMAGE2D takes a mem_object: copy the ",
           "pixels to an image of this type instead");
  }
  if (is_from_image()) return;
  check_inherited_flags(desc.buffer, flags, function);
  const auto size = of_memory<std::size_t>(desc.buffer, CL_MEM_SIZE);
  if (PixelLayout(format).is_known && new_image_size(format, desc) > size) {
    refuse(CL_INVALID_IMAGE_SIZE, function, "the buffer has ", size, " bytes, but an image of ",
           listed(image_sides(desc)), " pixels of ", format_name(format), " needs ",
           new_image_size(format, desc));
  }
  if (quirks.images_ignore_sub_buffer_origin && Placement(desc.buffer).offset != 0) {
    refuse(CLF_UNSUPPORTED, function, "this version of the driver would show the wrong bytes in ",
           "an image that is made from a sub-buffer: use a whole buffer");
  }
}

std::string NewImage::why_refused(cl_int status) const {
  if (blames_arguments(status)) {
    for (const auto reason : {&NewImage::why_format, &NewImage::why_sides, &NewImage::why_source,
                              &NewImage::why_pitches}) {
      std::string why = or_else<std::string>({}, [&] { return (this->*reason)(); });
      if (!why.empty()) return why;
    }
    if (status == CL_INVALID_VALUE && !why_flags(flags).empty()) return why_flags(flags);
  }
  return why_no_room(status, devices, new_image_size(format, desc));
}

std::string NewImage::why_format() const {
  std::set<cl_uint> orders;
  std::set<cl_uint> types_for_order;
  std::set<cl_uint> orders_for_type;
  for (const auto& [order, type] : supported_formats(*this)) {
    orders.insert(order);
    if (order == format.image_channel_order) types_for_order.insert(type);
    if (type == format.image_channel_data_type) orders_for_type.insert(order);
  }
  if (types_for_order.contains(format.image_channel_data_type)) return {};
  const std::string refusal = text_of("the format ", format_name(format), " is not supported by ",
                                      devices.names(), " for this image type and these flags. ");
  if (!types_for_order.empty()) {
    return text_of(refusal, "The channel types for ",
                   channel_order_name(format.image_channel_order), " are ",
                   names_of(types_for_order, channel_type_name));
  }
  if (!orders_for_type.empty()) {
    return text_of(refusal, "The channel orders for ",
                   channel_type_name(format.image_channel_data_type), " are ",
                   names_of(orders_for_type, channel_order_name));
  }
  return text_of(refusal, "The channel orders are ", names_of(orders, channel_order_name),
                 "; supported_image_formats gives their types");
}

std::string NewImage::why_sides() const {
  const Triple sides = image_sides(desc);
  const std::vector<cl_device_info> queries = limit_queries(desc.image_type);
  for (std::size_t i = 0; i < queries.size(); ++i) {
    const auto limit = devices.largest<std::size_t>(queries[i]);
    if (sides.at(i) <= limit) continue;
    return text_of("the image's ", side_name(desc.image_type, i), " is ", sides.at(i), ", but on ",
                   devices.names(), " it may be at most ", limit, ": split the image");
  }
  return {};
}

std::string NewImage::why_source() const {
  if (desc.buffer == nullptr) return {};
  if (is_from_image()) {
    return "an image that is made from another needs the same type, sides and channel type, a "
           "compatible channel order, and a driver that offers this: copy the pixels instead";
  }
  if (desc.image_type == CL_MEM_OBJECT_IMAGE1D_BUFFER) {
    if (Placement(desc.buffer).root == desc.buffer) return {};
    return "the driver makes no image from this sub-buffer: use a whole buffer";
  }
  const auto pixels = devices.largest<cl_uint>(CL_DEVICE_IMAGE_PITCH_ALIGNMENT);
  if (pixels == 0 || !devices.platform().has_extension("cl_khr_image2d_from_buffer")) {
    return text_of("cl_khr_image2d_from_buffer is not supported by ", devices.names(),
                   ": copy the buffer to an image instead");
  }
  const PixelLayout layout(format);
  return text_of("the row pitch is ",
                 std::max<std::uint64_t>(desc.image_row_pitch, layout.row_size(desc.image_width)),
                 " bytes. In an image from a buffer it must be a multiple of ",
                 layout.row_size(pixels), ", and the buffer's start a multiple of ",
                 layout.row_size(devices.largest<cl_uint>(CL_DEVICE_IMAGE_BASE_ADDRESS_ALIGNMENT)));
}

std::string NewImage::why_pitches() const {
  if (host == nullptr && desc.buffer == nullptr &&
      (desc.image_row_pitch != 0 || desc.image_slice_pitch != 0)) {
    return text_of("the pitches are ", desc.image_row_pitch, " and ", desc.image_slice_pitch,
                   ", but they describe host memory, and this image has none: leave them at 0");
  }
  if (desc.image_slice_pitch == 0 || has_slices(desc.image_type)) return {};
  return needless_slice_pitch(desc.image_slice_pitch);
}

}  // namespace clframe::checks
