#include "driver/checks/far_offsets.hpp"

#include "driver/checks/memory_flags.hpp"
#include "driver/handles.hpp"

namespace clframe::checks {

void NearOffset::move_to_sub_buffer(std::uint64_t size) {
  const Devices devices(buffer);
  if (size == 0 || !devices.platform().quirks().has_32_bit_memory_offsets) return;
  const std::size_t alignment = devices.largest<cl_uint>(CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
  const std::size_t rest = of_memory<std::size_t>(buffer, CL_MEM_SIZE) - offset;
  // OpenCL has no sub-buffer of a sub-buffer.
  const Placement placement(buffer);
  const std::size_t start = placement.offset + offset;
  const std::size_t before = start % std::max<std::size_t>(alignment, 1);
  const cl_buffer_region region{start - before, before + std::min<std::uint64_t>(size, rest)};
  cl_int status = CL_SUCCESS;
  cl_mem part = plain<Fn::clCreateSubBuffer>()(
      placement.root, of_memory<cl_mem_flags>(buffer, CL_MEM_FLAGS) & kHostAccessFlags,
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

void require_countable(const Box& box, cl_mem buffer, Fn function) {
  const bool has_slices = box.sides[2] > 1;
  const std::uint64_t greatest =
      std::max({std::ranges::max(box.sides), has_slices || box.sides[1] > 1 ? box.row_pitch : 0,
                has_slices ? box.slice_pitch / box.row_pitch : 0});
  if (greatest <= UINT32_MAX || !Devices(buffer).platform().quirks().has_32_bit_memory_offsets)
    return;
  refuse(CLF_UNSUPPORTED, function, "the region ", listed(box.sides),
         " has a side, a row pitch or a number of rows in a slice of ", greatest,
         ", but the driver keeps only 32 bits of that: move each row with a plain copy, read or "
         "write");
}

cl_int fill_in_parts(cl_command_queue queue, std::size_t size, cl_uint waits,
                     const cl_event* wait_list, cl_event* event, const FillPart& fill) {
  if (size <= kLongestFill) return fill(0, size, waits, wait_list, event);
  const Devices devices(ask<cl_context, Fn::clGetCommandQueueInfo>(queue, CL_QUEUE_CONTEXT));
  if (!devices.platform().quirks().has_32_bit_memory_offsets)
    return fill(0, size, waits, wait_list, event);
  // Each part waits for the one before it, since the queue may be out of order.
  Handle kept;
  cl_event before = nullptr;
  std::size_t done = 0;
  for (; size - done > kLongestFill; done += kLongestFill) {
    cl_event own = nullptr;
    const cl_int status = fill(done, kLongestFill, waits, wait_list, &own);
    if (status != CL_SUCCESS) return status;
    kept = own_handle(devices.platform(), Kind::Event, own);
    before = own;
    waits = 1;
    wait_list = &before;
  }
  return fill(done, size - done, waits, wait_list, event);
}

}  // namespace clframe::checks
