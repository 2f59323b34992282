// Making buffers, sub-buffers and pipes.
#include <clframe/memory.h>

#include <algorithm>

#include "driver/checks/memory_flags.hpp"

namespace clframe::checks {
namespace {

constexpr const char* kEmpty =
    "the size is 0, but OpenCL has no empty buffers: use at least 1 byte, or skip the work";

std::string why_no_buffer(cl_int status, cl_context context, cl_mem_flags flags, std::size_t size) {
  if (status == CL_INVALID_VALUE) return why_flags(flags);
  return why_no_room(status, Devices(context), size);
}

template <Fn F, class... Properties>
cl_mem new_buffer(cl_context context, cl_mem_flags flags, std::size_t size, void* host,
                  cl_int* status, Properties... properties) {
  check_new_flags(context, flags, host, F);
  if (size == 0) refuse(CL_INVALID_BUFFER_SIZE, F, kEmpty);
  // A size above CLF_WHOLE is refused here, since NVIDIA's driver accepts it and wraps it around.
  *status = CL_INVALID_BUFFER_SIZE;
  cl_mem made =
      size <= CLF_WHOLE ? plain<F>()(context, properties..., flags, size, host, status) : nullptr;
  explain(*status, F, [&] { return why_no_buffer(*status, context, flags, size); });
  return made;
}

cl_mem create_buffer(cl_context context, cl_mem_flags flags, std::size_t size, void* host,
                     cl_int* status) {
  return new_buffer<Fn::clCreateBuffer>(context, flags, size, host, status);
}

cl_mem create_buffer_with_properties(cl_context context, const cl_mem_properties* properties,
                                     cl_mem_flags flags, std::size_t size, void* host,
                                     cl_int* status) {
  return new_buffer<Fn::clCreateBufferWithProperties>(context, flags, size, host, status,
                                                      properties);
}

/// Kernels assume that a buffer is aligned, so a misaligned one can crash them.
void check_alignment(cl_mem buffer, std::size_t origin) {
  if (origin == 0) return;
  const Devices devices(buffer);
  std::size_t least = SIZE_MAX;
  for (cl_device_id device : devices.all) {
    const std::size_t bytes = of_device<cl_uint>(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
    if (bytes == 0 || origin % bytes == 0) return;
    least = std::min(least, bytes);
  }
  const std::size_t below = origin - (origin % least);
  refuse(CL_MISALIGNED_SUB_BUFFER_OFFSET, Fn::clCreateSubBuffer, "the origin is ", origin,
         ", but on ", devices.names(), " it must be a multiple of ", least,
         " bytes (mem_base_addr_align is ", least * 8, " bits). The nearest are ", below, " and ",
         below + least, "; or pass the offset to the kernel");
}

cl_mem create_sub_buffer(cl_mem buffer, cl_mem_flags flags, cl_buffer_create_type type,
                         const void* info, cl_int* status) {
  constexpr Fn kFunction = Fn::clCreateSubBuffer;
  const auto& region = *static_cast<const cl_buffer_region*>(info);
  if (region.size == 0) refuse(CL_INVALID_BUFFER_SIZE, kFunction, kEmpty);
  check_inherited_flags(buffer, flags, kFunction);
  check_alignment(buffer, region.origin);
  cl_mem made = plain<kFunction>()(buffer, flags, type, info, status);
  explain(*status, kFunction, [&] {
    const Placement parent(buffer);
    if (*status != CL_INVALID_MEM_OBJECT || parent.root == buffer)
      return *status == CL_INVALID_VALUE ? why_flags(flags) : "";
    return text_of("the buffer is itself a sub-buffer: make this one from the whole buffer, at ",
                   "the origin ", parent.offset + region.origin);
  });
  return made;
}

cl_mem create_pipe(cl_context context, cl_mem_flags flags, cl_uint packet_size, cl_uint packets,
                   const cl_pipe_properties* properties, cl_int* status) {
  constexpr Fn kFunction = Fn::clCreatePipe;
  constexpr Version kPipesAreOptional{3, 0, 0};
  const Devices devices(context);
  if (devices.platform().version() >= kPipesAreOptional)
    devices.require(CL_DEVICE_PIPE_SUPPORT, "pipes", kFunction);
  check_new_flags(context, flags, nullptr, kFunction);
  // Intel's driver accepts a pipe whose size in bytes overflows.
  const auto largest = devices.largest<cl_ulong>(CL_DEVICE_MAX_MEM_ALLOC_SIZE);
  *status = CL_INVALID_PIPE_SIZE;
  cl_mem made = std::uint64_t{packet_size} * packets <= largest
                    ? plain<kFunction>()(context, flags, packet_size, packets, properties, status)
                    : nullptr;
  explain(*status, kFunction, [&]() -> std::string {
    if (*status == CL_INVALID_VALUE)
      return "a pipe takes no properties, and only the flags READ_WRITE and HOST_NO_ACCESS";
    if (*status != CL_INVALID_PIPE_SIZE) return {};
    return text_of("the pipe has ", packets, " packets of ", packet_size, " bytes, but on ",
                   devices.names(), " it needs at least one, of 1 to ",
                   devices.largest<cl_uint>(CL_DEVICE_PIPE_MAX_PACKET_SIZE), " bytes, and at most ",
                   largest, " bytes in all");
  });
  return made;
}

}  // namespace

std::vector<Adapter> buffer_adapters() {
  return {adapter<Fn::clCreateBuffer>(create_buffer),
          adapter<Fn::clCreateBufferWithProperties>(create_buffer_with_properties),
          adapter<Fn::clCreateSubBuffer>(create_sub_buffer),
          adapter<Fn::clCreatePipe>(create_pipe)};
}

}  // namespace clframe::checks
