// The commands that give the host a box of a buffer, an image, or a mapping of either.
#include <type_traits>

#include "driver/checks/buffer_images.hpp"
#include "driver/checks/far_offsets.hpp"
#include "driver/checks/memory_flags.hpp"
#include "driver/image_layout.hpp"

namespace clframe::checks {
namespace {

/// Says how the memory's flags forbid a transfer, or is empty. If `Host` is const, the transfer
/// reads host memory and so writes to the device's.
template <class Host>
std::string why_forbidden(cl_mem memory) {
  return why_no_host_access(memory, !std::is_const_v<Host>, std::is_const_v<Host>);
}

template <Fn F, class Host>
cl_int transfer_rect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                     const std::size_t* buffer_origin, const std::size_t* host_origin,
                     const std::size_t* region, std::size_t buffer_row, std::size_t buffer_slice,
                     std::size_t host_row, std::size_t host_slice, Host* host, cl_uint waits,
                     const cl_event* wait_list, cl_event* event) {
  const Box on_host(triple(region), host_row, host_slice, triple(host_origin));
  require_countable(on_host, buffer, F);
  require_countable({triple(region), buffer_row, buffer_slice}, buffer, F);
  const NearOrigin place(buffer, buffer_origin, region, buffer_row, buffer_slice);
  // A far origin in host memory goes into the pointer, which suits every driver.
  constexpr std::array<std::size_t, 3> kZeros{};
  if (on_host.start >= kFarOffset) {
    using Byte = std::conditional_t<std::is_const_v<Host>, const char, char>;
    host = static_cast<Byte*>(host) + on_host.start;
    host_origin = kZeros.data();
  }
  const cl_int status =
      plain<F>()(queue, place.buffer(), blocking, place.origin(), host_origin, region, buffer_row,
                 buffer_slice, host_row, host_slice, host, waits, wait_list, event);
  return explain(status, F, [&]() -> std::string {
    if (!blames_arguments(status)) return {};
    std::string why = why_forbidden<Host>(buffer);
    if (why.empty()) why = why_slice_pitch({triple(region), buffer_row, buffer_slice});
    return why.empty() ? why_slice_pitch({triple(region), host_row, host_slice}) : why;
  });
}

template <Fn F, class Host>
cl_int transfer_image(cl_command_queue queue, cl_mem image, cl_bool blocking,
                      const std::size_t* origin, const std::size_t* region, std::size_t row_pitch,
                      std::size_t slice_pitch, Host* host, cl_uint waits, const cl_event* wait_list,
                      cl_event* event) {
  if (const BytesOfImage bytes(image, origin, region); bytes.replaces_image) {
    // The image's flags may allow less than its buffer's.
    if (const std::string why = why_forbidden<Host>(image); !why.empty())
      refuse(CL_INVALID_OPERATION, F, why);
    constexpr Fn kForBuffers =
        std::is_const_v<Host> ? Fn::clEnqueueWriteBuffer : Fn::clEnqueueReadBuffer;
    return plain<kForBuffers>()(queue, bytes.buffer, blocking, bytes.offset, bytes.size, host,
                                waits, wait_list, event);
  }
  const cl_mem_object_type type =
      slice_pitch != 0 ? of_memory<cl_mem_object_type>(image, CL_MEM_TYPE) : 0;
  // The layers of a 1D array are a slice pitch apart, but most drivers take the row pitch.
  if (type == CL_MEM_OBJECT_IMAGE1D_ARRAY) row_pitch = slice_pitch;
  const cl_int status = plain<F>()(queue, image, blocking, origin, region, row_pitch, slice_pitch,
                                   host, waits, wait_list, event);
  return explain(status, F, [&]() -> std::string {
    if (!blames_arguments(status)) return {};
    std::string why = why_forbidden<Host>(image);
    if (!why.empty() || slice_pitch == 0 || has_slices(type)) return why;
    return needless_slice_pitch(slice_pitch);
  });
}

/// `enqueue` calls the driver, and gives the mapped address.
template <class Enqueue>
void* map(Fn function, cl_mem memory, cl_map_flags flags, const cl_int* status,
          const Enqueue& enqueue) {
  check_map_flags(flags, function);
  const bool discards = (flags & CL_MAP_WRITE_INVALIDATE_REGION) != 0;
  const auto why_not = [&] {
    return why_no_host_access(memory, (flags & CL_MAP_READ) != 0, (flags & ~CL_MAP_READ) != 0);
  };
  // Oclgrind does not count CL_MAP_WRITE_INVALIDATE_REGION as writing, so it is checked here.
  if (const std::string why = discards ? why_not() : ""; !why.empty())
    refuse(CL_INVALID_OPERATION, function, why);
  void* address = enqueue();
  explain(*status, function, [&]() -> std::string {
    if (!blames_arguments(*status)) return {};
    if (discards && (flags & CL_MAP_WRITE) != 0)
      return "the flag WRITE_INVALIDATE_REGION stands in place of WRITE: keep one";
    return why_not();
  });
  return address;
}

void* map_buffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, cl_map_flags flags,
                 std::size_t offset, std::size_t size, cl_uint waits, const cl_event* wait_list,
                 cl_event* event, cl_int* status) {
  constexpr Fn kFunction = Fn::clEnqueueMapBuffer;
  return map(kFunction, buffer, flags, status, [&] {
    return plain<kFunction>()(queue, buffer, blocking, flags, offset, size, waits, wait_list, event,
                              status);
  });
}

void* map_image(cl_command_queue queue, cl_mem image, cl_bool blocking, cl_map_flags flags,
                const std::size_t* origin, const std::size_t* region, std::size_t* row_pitch,
                std::size_t* slice_pitch, cl_uint waits, const cl_event* wait_list, cl_event* event,
                cl_int* status) {
  constexpr Fn kFunction = Fn::clEnqueueMapImage;
  if (origin[0] != 0 || origin[1] != 0) {
    const auto type = of_memory<cl_mem_object_type>(image, CL_MEM_TYPE);
    const bool is_at_risk = type == CL_MEM_OBJECT_IMAGE1D_BUFFER ||
                            (type == CL_MEM_OBJECT_IMAGE1D_ARRAY && origin[1] != 0);
    if (is_at_risk && MemoryQuirks(Devices(image)).misplaces_1d_mappings) {
      refuse(CLF_UNSUPPORTED, kFunction, "this version of the driver would map the wrong pixels ",
             "from the origin ", listed(triple(origin)),
             " of such an image: map it from its start");
    }
  }
  return map(kFunction, image, flags, status, [&] {
    return plain<kFunction>()(queue, image, blocking, flags, origin, region, row_pitch, slice_pitch,
                              waits, wait_list, event, status);
  });
}

}  // namespace

std::vector<Adapter> transfer_adapters() {
  return {adapter<Fn::clEnqueueReadBufferRect>(transfer_rect<Fn::clEnqueueReadBufferRect, void>),
          adapter<Fn::clEnqueueWriteBufferRect>(
              transfer_rect<Fn::clEnqueueWriteBufferRect, const void>),
          adapter<Fn::clEnqueueReadImage>(transfer_image<Fn::clEnqueueReadImage, void>),
          adapter<Fn::clEnqueueWriteImage>(transfer_image<Fn::clEnqueueWriteImage, const void>),
          adapter<Fn::clEnqueueMapBuffer>(map_buffer),
          adapter<Fn::clEnqueueMapImage>(map_image)};
}

}  // namespace clframe::checks
