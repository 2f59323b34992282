#include "driver/checks/far_offsets.hpp"

#include "driver/checks/memory_quirks.hpp"

namespace clframe::checks {

void NearOffset::move_to_sub_buffer(std::uint64_t size) {
  constexpr cl_mem_flags kHostAccess =
      CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
  const Devices devices(buffer);
  if (size == 0 || !MemoryQuirks(devices).has_32_bit_offsets) return;
  const std::size_t alignment = devices.largest<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
  const std::size_t rest = of_memory<std::size_t>(buffer, CL_MEM_SIZE) - offset;
  // OpenCL has no sub-buffer of a sub-buffer.
  const Placement placement(buffer);
  const std::size_t start = placement.offset + offset;
  const std::size_t before = start % std::max<std::size_t>(alignment, 1);
  const cl_buffer_region region{start - before, before + std::min<std::uint64_t>(size, rest)};
  cl_int status = CL_SUCCESS;
  cl_mem part = plain<Fn::clCreateSubBuffer>()(
      placement.root, of_memory<cl_mem_flags>(buffer, CL_MEM_FLAGS) & kHostAccess,
      CL_BUFFER_CREATE_TYPE_REGION, &region, &status);
  check(status, Fn::clCreateSubBuffer);
  buffer = part;
  offset = before;
  is_sub_buffer_ = true;
}

NearOrigin::NearOrigin(cl_mem buffer, const std::size_t* given, const Box& box)
    : start_(buffer, box.start, box.end() - box.start), origin_{given[0], given[1], given[2]} {
  if (start_.has_moved()) origin_ = {start_.offset, 0, 0};
}

}  // namespace clframe::checks
