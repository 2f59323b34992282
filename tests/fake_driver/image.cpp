// Images, and the commands on them.
#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "commands.hpp"
#include "info.hpp"
#include "memory.hpp"

namespace fake {
namespace {

using Count = std::pair<cl_uint, size_t>;
constexpr Count kChannels[] = {{CL_R, 1},     {CL_RG, 2},         {CL_RGBA, 4},      {CL_BGRA, 4},
                               {CL_DEPTH, 1}, {CL_YUYV_INTEL, 2}, {CL_NV12_INTEL, 1}};
constexpr Count kChannelSizes[] = {
    {CL_UNORM_INT8, 1},     {CL_UNORM_INT16, 2},    {CL_SIGNED_INT8, 1},
    {CL_SIGNED_INT16, 2},   {CL_SIGNED_INT32, 4},   {CL_UNSIGNED_INT8, 1},
    {CL_UNSIGNED_INT16, 2}, {CL_UNSIGNED_INT32, 4}, {CL_FLOAT, 4}};
constexpr size_t kMaxExtent = 65536;

size_t look_up(std::span<const Count> table, cl_uint key) {
  const auto entry = std::ranges::find(table, key, &Count::first);
  require(entry != table.end(), CL_IMAGE_FORMAT_NOT_SUPPORTED);
  return entry->second;
}

Size3 extent_of(const cl_image_desc& desc) {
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
      throw Failure{CL_INVALID_IMAGE_DESCRIPTOR};
  }
}

size_t dimensions_of(cl_mem_object_type type) {
  if (type == CL_MEM_OBJECT_IMAGE3D || type == CL_MEM_OBJECT_IMAGE2D_ARRAY) return 3;
  return type == CL_MEM_OBJECT_IMAGE2D || type == CL_MEM_OBJECT_IMAGE1D_ARRAY ? 2 : 1;
}

/// Host memory that holds a box of pixels. The layers of a 1D array lie a slice apart.
Place host_place(cl_mem_object_type type, const void* host, const Size3& box, size_t row_pitch,
                 size_t slice_pitch) {
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY && slice_pitch != 0) {
    row_pitch = std::exchange(slice_pitch, 0);
  }
  if (row_pitch == 0) row_pitch = box[0];
  if (slice_pitch == 0) slice_pitch = row_pitch * box[1];
  require(row_pitch >= box[0] && slice_pitch / box[1] >= row_pitch);
  return {static_cast<std::byte*>(const_cast<void*>(host)), row_pitch, slice_pitch};
}

struct Box {
  Place place;
  /// The sides of the box, with the width in bytes.
  Size3 size;

  [[nodiscard]] size_t bytes() const { return size[0] * size[1] * size[2]; }
  [[nodiscard]] Place packed_at(std::byte* start) const {
    return {start, size[0], size[0] * size[1]};
  }
};

Box box_in(const Mem& image, const size_t* origin, const size_t* region) {
  require(origin != nullptr && region != nullptr);
  if (!image.levels.empty()) {
    // The element after an origin's coordinates is its mip level.
    std::array<size_t, 4> place{origin[0], origin[1], origin[2], origin[3]};
    const size_t level = std::exchange(place.at(dimensions_of(image.type)), 0);
    require(level <= image.levels.size(), CL_INVALID_MIP_LEVEL);
    if (level != 0) return box_in(*image.levels[level - 1], place.data(), region);
  }
  std::byte* start = image.data;
  for (size_t i = 0; i < 3; ++i) {
    require(region[i] > 0 && origin[i] < image.extent[i] &&
            region[i] <= image.extent[i] - origin[i]);
    start += origin[i] * image.strides[i];
  }
  return {{start, image.strides[1], image.strides[2]},
          {region[0] * image.strides[0], region[1], region[2]}};
}

size_t slice_pitch_of(const Mem& image) {
  if (image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY) return image.strides[1];
  const bool sliced =
      image.type == CL_MEM_OBJECT_IMAGE3D || image.type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  return sliced ? image.strides[2] : 0;
}

std::string pixel_of(const cl_image_format& format, const void* color) {
  const cl_channel_type type = format.image_channel_data_type;
  std::string pixel;
  for (size_t channel = 0; channel < look_up(kChannels, format.image_channel_order); ++channel) {
    const size_t index =
        format.image_channel_order == CL_BGRA && channel < 3 ? 2 - channel : channel;
    cl_uint bits = 0;
    std::memcpy(&bits, static_cast<const char*>(color) + index * sizeof bits, sizeof bits);
    if (type == CL_UNORM_INT8 || type == CL_UNORM_INT16) {
      const float scale = type == CL_UNORM_INT8 ? 255 : 65535;
      bits = std::lround(std::clamp(std::bit_cast<float>(bits), 0.0F, 1.0F) * scale);
    }
    pixel.append(reinterpret_cast<const char*>(&bits), look_up(kChannelSizes, type));
  }
  return pixel;
}

void add_levels(Mem& image, cl_context context, cl_image_desc desc) {
  for (cl_uint level = 1; level < desc.num_mip_levels; ++level) {
    for (size_t* side : {&desc.image_width, &desc.image_height, &desc.image_depth}) {
      *side = std::max<size_t>(*side / 2, 1);
    }
    const Size3 extent = extent_of(desc);
    const size_t row = extent[0] * image.strides[0];
    const auto smaller = make_mem(context, 0, row * extent[1] * extent[2], nullptr);
    smaller->extent = extent;
    smaller->strides = {image.strides[0], row, row * extent[1]};
    image.levels.push_back(smaller);
  }
}

}  // namespace

Mem& get_image(cl_mem handle) {
  auto& mem = get<Mem>(handle);
  require(mem.strides[0] != 0, CL_INVALID_MEM_OBJECT);
  return mem;
}

cl_mem core::clCreateImage(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                           const cl_image_desc* desc, void* host, cl_int*) {
  require(format != nullptr, CL_INVALID_IMAGE_FORMAT_DESCRIPTOR);
  require(desc != nullptr, CL_INVALID_IMAGE_DESCRIPTOR);
  const size_t pixel = look_up(kChannels, format->image_channel_order) *
                       look_up(kChannelSizes, format->image_channel_data_type);
  const Size3 extent = extent_of(*desc);
  for (const size_t side : extent) require(side > 0 && side <= kMaxExtent, CL_INVALID_IMAGE_SIZE);
  // NV12 has half as many rows again, for its chroma.
  const size_t rows = format->image_channel_order == CL_NV12_INTEL ? extent[1] * 3 / 2 : extent[1];
  const Size3 box{extent[0] * pixel, rows, extent[2]};
  const Place given =
      host_place(desc->image_type, host, box, desc->image_row_pitch, desc->image_slice_pitch);
  const size_t size = given.slice_pitch * extent[2];
  std::shared_ptr<Mem> image;
  if (desc->buffer != nullptr) {
    image = make_in<Mem>(get<Context>(context));
    image->parent = share(get<Mem>(desc->buffer));
    require(size <= image->parent->size, CL_INVALID_IMAGE_SIZE);
    image->data = image->parent->data;
    image->size = size;
    image->flags = flags;
  } else {
    image = make_mem(context, flags, size, host);
    if ((flags & CL_MEM_COPY_HOST_PTR) != 0) {
      copy_box({image->data, given.row_pitch, given.slice_pitch}, given, box);
    }
  }
  image->type = desc->image_type;
  image->format = *format;
  image->extent = extent;
  image->strides = {pixel, given.row_pitch, given.slice_pitch};
  add_levels(*image, context, *desc);
  return hand_out<cl_mem>(*image);
}

cl_mem core::clCreateImageWithProperties(cl_context context, const cl_mem_properties* properties,
                                         cl_mem_flags flags, const cl_image_format* format,
                                         const cl_image_desc* desc, void* host, cl_int*) {
  cl_mem image = core::clCreateImage(context, flags, format, desc, host, nullptr);
  get<Mem>(image).properties = copy_properties(properties);
  return image;
}

cl_mem core::clCreateImage2D(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                             size_t width, size_t height, size_t row_pitch, void* host, cl_int*) {
  const cl_image_desc desc{CL_MEM_OBJECT_IMAGE2D, width, height, 0, 0, row_pitch};
  return core::clCreateImage(context, flags, format, &desc, host, nullptr);
}

cl_mem core::clCreateImage3D(cl_context context, cl_mem_flags flags, const cl_image_format* format,
                             size_t width, size_t height, size_t depth, size_t row_pitch,
                             size_t slice_pitch, void* host, cl_int*) {
  const cl_image_desc desc{CL_MEM_OBJECT_IMAGE3D, width, height, depth, 0, row_pitch, slice_pitch};
  return core::clCreateImage(context, flags, format, &desc, host, nullptr);
}

cl_int core::clGetSupportedImageFormats(cl_context context, cl_mem_flags, cl_mem_object_type,
                                        cl_uint capacity, cl_image_format* formats,
                                        cl_uint* count) {
  get<Context>(context);
  std::vector<cl_image_format> all;
  for (const Count& order : kChannels) {
    for (const Count& type : kChannelSizes) all.push_back({order.first, type.first});
  }
  return give_items(all, capacity, formats, count);
}

cl_int core::clGetImageInfo(cl_mem handle, cl_image_info query, size_t size, void* value,
                            size_t* size_ret) {
  const Mem& image = get_image(handle);
  const bool is_3d = image.type == CL_MEM_OBJECT_IMAGE3D;
  const bool is_2d_array = image.type == CL_MEM_OBJECT_IMAGE2D_ARRAY;
  const bool has_height = is_3d || is_2d_array || image.type == CL_MEM_OBJECT_IMAGE2D;
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_IMAGE_FORMAT:
      return info.value(image.format);
    case CL_IMAGE_ELEMENT_SIZE:
      return info.u64(image.strides[0]);
    case CL_IMAGE_ROW_PITCH:
      return info.u64(image.strides[1]);
    case CL_IMAGE_SLICE_PITCH:
      return info.u64(slice_pitch_of(image));
    case CL_IMAGE_WIDTH:
      return info.u64(image.extent[0]);
    case CL_IMAGE_HEIGHT:
      return info.u64(has_height ? image.extent[1] : 0);
    case CL_IMAGE_DEPTH:
      return info.u64(is_3d ? image.extent[2] : 0);
    case CL_IMAGE_ARRAY_SIZE:
      if (image.type == CL_MEM_OBJECT_IMAGE1D_ARRAY) return info.u64(image.extent[1]);
      return info.u64(is_2d_array ? image.extent[2] : 0);
    case CL_IMAGE_BUFFER:
      return info.object(image.parent.get());
    case CL_IMAGE_NUM_MIP_LEVELS:
      return info.u32(image.levels.empty() ? 0 : static_cast<cl_uint>(image.levels.size()) + 1);
    case CL_IMAGE_NUM_SAMPLES:
      return info.u32(0);
    default:
      unknown_query();
  }
}

cl_int core::clEnqueueReadImage(cl_command_queue queue, cl_mem handle, cl_bool blocking,
                                const size_t* origin, const size_t* region, size_t row_pitch,
                                size_t slice_pitch, void* host, cl_uint count,
                                const cl_event* waits, cl_event* event) {
  Mem& image = get_image(handle);
  require(host != nullptr);
  const Box from = box_in(image, origin, region);
  const Place to = host_place(image.type, host, from.size, row_pitch, slice_pitch);
  return enqueue({queue, CL_COMMAND_READ_IMAGE, count, waits, event, blocking}, {share(image)},
                 [=] { copy_box(to, from.place, from.size); });
}

cl_int core::clEnqueueWriteImage(cl_command_queue queue, cl_mem handle, cl_bool blocking,
                                 const size_t* origin, const size_t* region, size_t row_pitch,
                                 size_t slice_pitch, const void* host, cl_uint count,
                                 const cl_event* waits, cl_event* event) {
  Mem& image = get_image(handle);
  require(host != nullptr);
  const Box to = box_in(image, origin, region);
  const Place from = host_place(image.type, host, to.size, row_pitch, slice_pitch);
  return enqueue({queue, CL_COMMAND_WRITE_IMAGE, count, waits, event, blocking}, {share(image)},
                 [=] { copy_box(to.place, from, to.size); });
}

cl_int core::clEnqueueFillImage(cl_command_queue queue, cl_mem handle, const void* color,
                                const size_t* origin, const size_t* region, cl_uint count,
                                const cl_event* waits, cl_event* event) {
  Mem& image = get_image(handle);
  require(color != nullptr);
  const Box to = box_in(image, origin, region);
  std::string row;
  for (const std::string pixel = pixel_of(image.format, color); row.size() < to.size[0];) {
    row += pixel;
  }
  return enqueue({queue, CL_COMMAND_FILL_IMAGE, count, waits, event}, {share(image)},
                 [=]() mutable {
                   copy_box(to.place, {reinterpret_cast<std::byte*>(row.data()), 0, 0}, to.size);
                 });
}

cl_int core::clEnqueueCopyImage(cl_command_queue queue, cl_mem source, cl_mem target,
                                const size_t* source_origin, const size_t* target_origin,
                                const size_t* region, cl_uint count, const cl_event* waits,
                                cl_event* event) {
  Mem& in = get_image(source);
  Mem& out = get_image(target);
  require(std::memcmp(&in.format, &out.format, sizeof in.format) == 0, CL_IMAGE_FORMAT_MISMATCH);
  const Box from = box_in(in, source_origin, region);
  const Box to = box_in(out, target_origin, region);
  return enqueue({queue, CL_COMMAND_COPY_IMAGE, count, waits, event}, {share(in), share(out)},
                 [=] { copy_box(to.place, from.place, to.size); });
}

cl_int core::clEnqueueCopyImageToBuffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                                        const size_t* origin, const size_t* region, size_t offset,
                                        cl_uint count, const cl_event* waits, cl_event* event) {
  const Box from = box_in(get_image(image), origin, region);
  const Place to = from.packed_at(bytes_of(get_buffer(buffer), offset, from.bytes()));
  return enqueue({queue, CL_COMMAND_COPY_IMAGE_TO_BUFFER, count, waits, event},
                 {share(get_image(image)), share(get_buffer(buffer))},
                 [=] { copy_box(to, from.place, from.size); });
}

cl_int core::clEnqueueCopyBufferToImage(cl_command_queue queue, cl_mem buffer, cl_mem image,
                                        size_t offset, const size_t* origin, const size_t* region,
                                        cl_uint count, const cl_event* waits, cl_event* event) {
  const Box to = box_in(get_image(image), origin, region);
  const Place from = to.packed_at(bytes_of(get_buffer(buffer), offset, to.bytes()));
  return enqueue({queue, CL_COMMAND_COPY_BUFFER_TO_IMAGE, count, waits, event},
                 {share(get_image(image)), share(get_buffer(buffer))},
                 [=] { copy_box(to.place, from, to.size); });
}

void* core::clEnqueueMapImage(cl_command_queue queue, cl_mem handle, cl_bool blocking, cl_map_flags,
                              const size_t* origin, const size_t* region, size_t* row_pitch,
                              size_t* slice_pitch, cl_uint count, const cl_event* waits,
                              cl_event* event, cl_int*) {
  Mem& image = get_image(handle);
  require(row_pitch != nullptr && (slice_pitch != nullptr || slice_pitch_of(image) == 0));
  *row_pitch = image.strides[1];
  if (slice_pitch != nullptr) *slice_pitch = slice_pitch_of(image);
  return map({queue, CL_COMMAND_MAP_IMAGE, count, waits, event, blocking}, image,
             box_in(image, origin, region).place.start);
}

}  // namespace fake
