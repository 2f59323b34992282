// The commands that copy, fill and migrate within device memory. The formulas have checked their
// bounds already.
#include "driver/checks/buffer_images.hpp"
#include "driver/checks/far_offsets.hpp"
#include "driver/checks/memory_flags.hpp"
#include "driver/image_layout.hpp"

namespace clframe::checks {
namespace {

/// The bytes that a copy reads or writes in a buffer.
struct Side {
  Side(cl_mem buffer, const Box& own_box) : buffer(buffer), placement(buffer), box(own_box) {
    box.start += placement.offset;
  }
  [[nodiscard]] bool is_part() const { return placement.root != buffer; }

  cl_mem buffer;
  Placement placement;
  Box box;  ///< Within the root buffer.
};

Box range(std::uint64_t offset, std::uint64_t size) { return {{size, 1, 1}, 0, 0, {offset, 0, 0}}; }

/// Several drivers miss an overlap of a buffer and its sub-buffer, or of two sub-buffers.
void check_apart(const Side& from, const Side& to, Fn function) {
  if (from.placement.root != to.placement.root || !from.box.overlaps(to.box)) return;
  refuse(CL_MEM_COPY_OVERLAP, function, "the source and the destination overlap: in the buffer ",
         "that holds both, they lie from ", from.box.start, " to ", from.box.end(), " and from ",
         to.box.start, " to ", to.box.end(), ". Copy through another buffer");
}

cl_int copy_buffer(cl_command_queue queue, cl_mem from, cl_mem to, std::size_t from_offset,
                   std::size_t to_offset, std::size_t size, cl_uint waits,
                   const cl_event* wait_list, cl_event* event) {
  constexpr Fn kFunction = Fn::clEnqueueCopyBuffer;
  if (size != 0) {
    const Side source(from, range(from_offset, size));
    const Side target(to, range(to_offset, size));
    check_apart(source, target, kFunction);
  }
  const cl_int status =
      plain<kFunction>()(queue, from, to, from_offset, to_offset, size, waits, wait_list, event);
  return explain(status, kFunction, [&] {
    return size == 0 && status == CL_INVALID_VALUE ? "the size is 0: skip an empty copy" : "";
  });
}

cl_int copy_rect(cl_command_queue queue, cl_mem from, cl_mem to, const std::size_t* from_origin,
                 const std::size_t* to_origin, const std::size_t* region, std::size_t from_row,
                 std::size_t from_slice, std::size_t to_row, std::size_t to_slice, cl_uint waits,
                 const cl_event* wait_list, cl_event* event) {
  constexpr Fn kFunction = Fn::clEnqueueCopyBufferRect;
  const Side source(from, {triple(region), from_row, from_slice, triple(from_origin)});
  const Side target(to, {triple(region), to_row, to_slice, triple(to_origin)});
  check_apart(source, target, kFunction);
  require_countable(source.box, from, kFunction);
  require_countable(target.box, to, kFunction);
  std::array<std::size_t, 3> source_origin{from_origin[0], from_origin[1], from_origin[2]};
  std::array<std::size_t, 3> target_origin{to_origin[0], to_origin[1], to_origin[2]};
  if ((source.is_part() || target.is_part()) &&
      MemoryQuirks(Devices(from)).rect_copies_need_whole_buffers) {
    from = source.placement.root;
    to = target.placement.root;
    source_origin[0] += source.placement.offset;
    target_origin[0] += target.placement.offset;
  }
  const NearOrigin near_from(from, source_origin.data(), region, from_row, from_slice);
  const NearOrigin near_to(to, target_origin.data(), region, to_row, to_slice);
  const cl_int status = plain<kFunction>()(queue, near_from.buffer(), near_to.buffer(),
                                           near_from.origin(), near_to.origin(), region, from_row,
                                           from_slice, to_row, to_slice, waits, wait_list, event);
  return explain(status, kFunction, [&]() -> std::string {
    if (status != CL_INVALID_VALUE && status != CL_MEM_COPY_OVERLAP) return {};
    if (from == to && (source.box.row_pitch != target.box.row_pitch ||
                       source.box.slice_pitch != target.box.slice_pitch)) {
      return "within one buffer, both boxes need the same pitches: copy through another buffer";
    }
    const std::string why = why_slice_pitch(source.box);
    return why.empty() ? why_slice_pitch(target.box) : why;
  });
}

cl_int fill_buffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                   std::size_t pattern_size, std::size_t offset, std::size_t size, cl_uint waits,
                   const cl_event* wait_list, cl_event* event) {
  constexpr Fn kFunction = Fn::clEnqueueFillBuffer;
  if (pattern_size != 0 && offset % pattern_size != 0) {
    refuse(CL_INVALID_VALUE, kFunction, "the offset is ", offset,
           ", but must be a multiple of the pattern's ", pattern_size, " bytes");
  }
  const auto fill = [&](std::size_t skipped, std::size_t part, auto... events) {
    const NearOffset start(buffer, offset + skipped, part);
    return plain<kFunction>()(queue, start.buffer, pattern, pattern_size, start.offset, part,
                              events...);
  };
  return fill_in_parts(queue, size, waits, wait_list, event, std::cref(fill));
}

cl_int fill_image(cl_command_queue queue, cl_mem image, const void* color,
                  const std::size_t* origin, const std::size_t* region, cl_uint waits,
                  const cl_event* wait_list, cl_event* event) {
  constexpr Fn kFunction = Fn::clEnqueueFillImage;
  if (BytesOfImage(image, origin, region).replaces_image) {
    refuse(CLF_UNSUPPORTED, kFunction, "this version of the driver can't fill an IMAGE1D_BUFFER ",
           "rightly: fill the image's buffer instead");
  }
  return plain<kFunction>()(queue, image, color, origin, region, waits, wait_list, event);
}

/// Checks a copy between an image and a buffer, and moves `buffer` and `offset` to the whole
/// buffer if the driver needs that.
BytesOfImage prepare_pixel_copy(Fn function, cl_mem image, const std::size_t* origin,
                                const std::size_t* region, cl_mem& buffer, std::size_t& offset) {
  const BytesOfImage pixels(image, origin, region);
  if (pixels.buffer != nullptr) {
    check_apart({pixels.buffer, range(pixels.offset, pixels.size)},
                {buffer, range(offset, pixels.size)}, function);
  }
  const Placement placement(buffer);
  if (placement.root != buffer && MemoryQuirks(Devices(image)).image_copies_need_whole_buffers) {
    buffer = placement.root;
    offset += placement.offset;
  }
  return pixels;
}

cl_int copy_image_to_buffer(cl_command_queue queue, cl_mem image, cl_mem buffer,
                            const std::size_t* origin, const std::size_t* region,
                            std::size_t offset, cl_uint waits, const cl_event* wait_list,
                            cl_event* event) {
  constexpr Fn kFunction = Fn::clEnqueueCopyImageToBuffer;
  const BytesOfImage from = prepare_pixel_copy(kFunction, image, origin, region, buffer, offset);
  if (from.replaces_image)
    return copy_buffer(queue, from.buffer, buffer, from.offset, offset, from.size, waits, wait_list,
                       event);
  const NearOffset start(buffer, offset, CLF_WHOLE);
  return plain<kFunction>()(queue, image, start.buffer, origin, region, start.offset, waits,
                            wait_list, event);
}

cl_int copy_buffer_to_image(cl_command_queue queue, cl_mem buffer, cl_mem image, std::size_t offset,
                            const std::size_t* origin, const std::size_t* region, cl_uint waits,
                            const cl_event* wait_list, cl_event* event) {
  constexpr Fn kFunction = Fn::clEnqueueCopyBufferToImage;
  const BytesOfImage to = prepare_pixel_copy(kFunction, image, origin, region, buffer, offset);
  if (to.replaces_image)
    return copy_buffer(queue, buffer, to.buffer, offset, to.offset, to.size, waits, wait_list,
                       event);
  const NearOffset start(buffer, offset, CLF_WHOLE);
  return plain<kFunction>()(queue, start.buffer, image, start.offset, origin, region, waits,
                            wait_list, event);
}

/// Whether two regions of one image overlap. An origin has four elements, one of which is the mip
/// level. In that dimension the region's side is 1.
bool regions_meet(const std::size_t* one, const std::size_t* other, const std::size_t* region) {
  for (std::size_t i = 0; i < 3; ++i) {
    if (one[i] + region[i] <= other[i] || other[i] + region[i] <= one[i]) return false;
  }
  return one[3] == other[3];
}

void check_same_format(cl_mem from, cl_mem to) {
  const auto source = of_image<cl_image_format>(from, CL_IMAGE_FORMAT);
  const auto target = of_image<cl_image_format>(to, CL_IMAGE_FORMAT);
  if (source.image_channel_order == target.image_channel_order &&
      source.image_channel_data_type == target.image_channel_data_type) {
    return;
  }
  refuse(CL_IMAGE_FORMAT_MISMATCH, Fn::clEnqueueCopyImage, "the source is ", format_name(source),
         " and the destination ", format_name(target),
         ", but a copy converts nothing: use a kernel");
}

cl_int copy_image(cl_command_queue queue, cl_mem from, cl_mem to, const std::size_t* from_origin,
                  const std::size_t* to_origin, const std::size_t* region, cl_uint waits,
                  const cl_event* wait_list, cl_event* event) {
  constexpr Fn kFunction = Fn::clEnqueueCopyImage;
  check_same_format(from, to);
  if (from == to && regions_meet(from_origin, to_origin, region)) {
    refuse(CL_MEM_COPY_OVERLAP, kFunction, "the source and the destination overlap: the region ",
           listed(triple(region)), " is copied from ", listed(triple(from_origin)), " to ",
           listed(triple(to_origin)), " of one image. Copy through another image");
  }
  if (const BytesOfImage source(from, from_origin, region); source.replaces_image)
    return copy_buffer_to_image(queue, source.buffer, to, source.offset, to_origin, region, waits,
                                wait_list, event);
  if (const BytesOfImage target(to, to_origin, region); target.replaces_image)
    return copy_image_to_buffer(queue, from, target.buffer, from_origin, region, target.offset,
                                waits, wait_list, event);
  return plain<kFunction>()(queue, from, to, from_origin, to_origin, region, waits, wait_list,
                            event);
}

cl_int migrate(cl_command_queue queue, cl_uint count, const cl_mem* objects,
               cl_mem_migration_flags flags, cl_uint waits, const cl_event* wait_list,
               cl_event* event) {
  constexpr Fn kFunction = Fn::clEnqueueMigrateMemObjects;
  check_migration_flags(flags, kFunction);
  return plain<kFunction>()(queue, count, objects, flags, waits, wait_list, event);
}

}  // namespace

std::vector<Adapter> copy_adapters() {
  return {adapter<Fn::clEnqueueCopyBuffer>(copy_buffer),
          adapter<Fn::clEnqueueCopyBufferRect>(copy_rect),
          adapter<Fn::clEnqueueFillBuffer>(fill_buffer),
          adapter<Fn::clEnqueueFillImage>(fill_image),
          adapter<Fn::clEnqueueCopyImage>(copy_image),
          adapter<Fn::clEnqueueCopyImageToBuffer>(copy_image_to_buffer),
          adapter<Fn::clEnqueueCopyBufferToImage>(copy_buffer_to_image),
          adapter<Fn::clEnqueueMigrateMemObjects>(migrate)};
}

}  // namespace clframe::checks
