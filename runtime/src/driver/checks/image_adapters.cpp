// Making images, and listing their formats.
#include "driver/checks/memory_flags.hpp"
#include "driver/checks/new_image.hpp"

namespace clframe::checks {
namespace {

/// For a driver that ignores pitches, points the request at a tightly packed copy of its host
/// memory. The result holds that copy, and is empty if none is needed.
std::vector<char> close_gaps(NewImage& image) {
  cl_image_desc& desc = image.desc;
  const Box box(PixelLayout(image.format).in_bytes(desc.image_type, image_sides(desc)),
                desc.image_row_pitch, desc.image_slice_pitch);
  const auto [width, rows, slices] = box.sides;
  if (box.end() == width * rows * slices) return {};
  if ((image.flags & CL_MEM_USE_HOST_PTR) != 0) {
    refuse(CLF_UNSUPPORTED, image.function, "this driver ignores the pitches of host memory that ",
           "an image keeps: give memory without gaps, or copy it with a method that ends in _from");
  }
  std::vector<char> packed;
  packed.reserve(width * rows * slices);
  for (std::uint64_t slice = 0; slice < slices; ++slice) {
    for (std::uint64_t row = 0; row < rows; ++row) {
      const char* start =
          static_cast<const char*>(image.host) + (slice * box.slice_pitch) + (row * box.row_pitch);
      packed.insert(packed.end(), start, start + width);
    }
  }
  desc.image_row_pitch = desc.image_slice_pitch = 0;
  image.host = packed.data();
  return packed;
}

/// Checks the request and makes the image. `create` calls the driver, with a request that may have
/// been changed to an equivalent one.
template <class Create>
cl_mem make(NewImage image, const cl_int* status, const Create& create) {
  image.check();
  cl_image_desc& desc = image.desc;
  // One level is an ordinary image, but PoCL 3.1 exits the process for any number but 0.
  if (desc.num_mip_levels == 1) desc.num_mip_levels = 0;
  // The layers of a 1D array are a slice pitch apart, but some drivers take the row pitch.
  if (desc.image_type == CL_MEM_OBJECT_IMAGE1D_ARRAY && image.host != nullptr &&
      desc.image_slice_pitch != 0 && desc.image_array_size > 1) {
    desc.image_row_pitch = desc.image_slice_pitch;
  }
  const std::vector<char> packed = image.host != nullptr && image.quirks.ignores_host_pitches
                                       ? close_gaps(image)
                                       : std::vector<char>();
  cl_mem made = create(image);
  explain(*status, image.function, [&] { return image.why_refused(*status); });
  return made;
}

cl_mem create(cl_context context, cl_mem_flags flags, const cl_image_format* format,
              const cl_image_desc* desc, void* host, cl_int* status) {
  constexpr Fn kFunction = Fn::clCreateImage;
  return make({kFunction, context, flags, *format, *desc, host}, status,
              [&](const NewImage& image) {
                return plain<kFunction>()(context, flags, format, &image.desc, image.host, status);
              });
}

cl_mem create_with_properties(cl_context context, const cl_mem_properties* properties,
                              cl_mem_flags flags, const cl_image_format* format,
                              const cl_image_desc* desc, void* host, cl_int* status) {
  constexpr Fn kFunction = Fn::clCreateImageWithProperties;
  return make({kFunction, context, flags, *format, *desc, host}, status,
              [&](const NewImage& image) {
                return plain<kFunction>()(context, properties, flags, format, &image.desc,
                                          image.host, status);
              });
}

cl_mem create_2d(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                 std::size_t width, std::size_t height, std::size_t row_pitch, void* host,
                 cl_int* status) {
  constexpr Fn kFunction = Fn::clCreateImage2D;
  const cl_image_desc desc = image_desc(CL_MEM_OBJECT_IMAGE2D, {width, height, 0}, row_pitch, 0);
  return make({kFunction, context, flags, *format, desc, host}, status, [&](const NewImage& image) {
    return plain<kFunction>()(context, flags, format, width, height, image.desc.image_row_pitch,
                              image.host, status);
  });
}

cl_mem create_3d(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                 std::size_t width, std::size_t height, std::size_t depth, std::size_t row_pitch,
                 std::size_t slice_pitch, void* host, cl_int* status) {
  constexpr Fn kFunction = Fn::clCreateImage3D;
  const cl_image_desc desc =
      image_desc(CL_MEM_OBJECT_IMAGE3D, {width, height, depth}, row_pitch, slice_pitch);
  return make({kFunction, context, flags, *format, desc, host}, status, [&](const NewImage& image) {
    return plain<kFunction>()(context, flags, format, width, height, depth,
                              image.desc.image_row_pitch, image.desc.image_slice_pitch, image.host,
                              status);
  });
}

cl_int list_formats(cl_context context, cl_mem_flags flags, cl_mem_object_type type,
                    cl_uint capacity, cl_image_format* formats, cl_uint* count) {
  constexpr Fn kFunction = Fn::clGetSupportedImageFormats;
  check_consistent(flags, kFunction);
  if (!is_image_type(type)) refuse(CL_INVALID_VALUE, kFunction, not_an_image_type(type));
  // Flags of 0 mean reading and writing, but NVIDIA's driver refuses them in this function.
  return plain<kFunction>()(context, flags != 0 ? flags : CL_MEM_READ_WRITE, type, capacity,
                            formats, count);
}

}  // namespace

std::vector<Adapter> image_adapters() {
  return {adapter<Fn::clCreateImage>(create),
          adapter<Fn::clCreateImageWithProperties>(create_with_properties),
          adapter<Fn::clCreateImage2D>(create_2d), adapter<Fn::clCreateImage3D>(create_3d),
          adapter<Fn::clGetSupportedImageFormats>(list_formats)};
}

}  // namespace clframe::checks
