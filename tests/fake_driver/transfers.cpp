// Commands on buffers.
#include <algorithm>

#include "commands.hpp"
#include "memory.hpp"

namespace fake {
namespace {

Size3 region_of(const size_t* region) {
  require(region != nullptr && region[0] > 0 && region[1] > 0 && region[2] > 0);
  return {region[0], region[1], region[2]};
}

/// base + count * stride, refused if it overflows.
size_t step(size_t base, size_t count, size_t stride) {
  require(count == 0 || stride <= (SIZE_MAX - base) / count);
  return base + count * stride;
}

/// A box inside `size` bytes from `base`, with the default pitches filled in.
Place rect_in(const void* base, size_t size, const size_t* origin, const Size3& region,
              size_t row_pitch, size_t slice_pitch) {
  require(base != nullptr && origin != nullptr);
  if (row_pitch == 0) row_pitch = region[0];
  if (slice_pitch == 0) slice_pitch = step(0, region[1], row_pitch);
  require(row_pitch >= region[0] && slice_pitch / row_pitch >= region[1]);
  const size_t start = step(step(origin[0], origin[1], row_pitch), origin[2], slice_pitch);
  const size_t last_row = step(step(start, region[1] - 1, row_pitch), region[2] - 1, slice_pitch);
  require(step(last_row, 1, region[0]) <= size);
  return {static_cast<std::byte*>(const_cast<void*>(base)) + start, row_pitch, slice_pitch};
}

}  // namespace

void* map(const Request& request, Mem& mem, std::byte* start) {
  const auto kept = share(mem);
  enqueue(request, {kept});
  mem.mapped.push_back(start);
  ++driver().mappings;
  return start;
}

cl_int core::clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                 size_t offset, size_t size, void* host, cl_uint count,
                                 const cl_event* waits, cl_event* event) {
  Mem& mem = get_buffer(buffer);
  require(host != nullptr);
  return enqueue({queue, CL_COMMAND_READ_BUFFER, count, waits, event, blocking}, {share(mem)},
                 [=, from = bytes_of(mem, offset, size)] { copy_bytes(host, from, size); });
}

cl_int core::clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                  size_t offset, size_t size, const void* host, cl_uint count,
                                  const cl_event* waits, cl_event* event) {
  Mem& mem = get_buffer(buffer);
  require(host != nullptr);
  const Request request{queue, CL_COMMAND_WRITE_BUFFER, count, waits, event, blocking};
  return enqueue(request, {share(mem)},
                 write_work(request, bytes_of(mem, offset, size), host, size));
}

cl_int core::clEnqueueCopyBuffer(cl_command_queue queue, cl_mem source, cl_mem target,
                                 size_t source_offset, size_t target_offset, size_t size,
                                 cl_uint count, const cl_event* waits, cl_event* event) {
  const std::byte* from = bytes_of(get_buffer(source), source_offset, size);
  std::byte* to = bytes_of(get_buffer(target), target_offset, size);
  require(size > 0);
  require(source != target || from + size <= to || to + size <= from, CL_MEM_COPY_OVERLAP);
  return enqueue({queue, CL_COMMAND_COPY_BUFFER, count, waits, event},
                 {share(get_buffer(source)), share(get_buffer(target))},
                 [=] { copy_bytes(to, from, size); });
}

cl_int core::clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                                 size_t pattern_size, size_t offset, size_t size, cl_uint count,
                                 const cl_event* waits, cl_event* event) {
  Mem& mem = get_buffer(buffer);
  require(pattern_size > 0 && offset % pattern_size == 0);
  return enqueue({queue, CL_COMMAND_FILL_BUFFER, count, waits, event}, {share(mem)},
                 fill_work(bytes_of(mem, offset, size), size, pattern, pattern_size));
}

cl_int core::clEnqueueReadBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                     const size_t* origin, const size_t* host_origin,
                                     const size_t* region, size_t row_pitch, size_t slice_pitch,
                                     size_t host_row_pitch, size_t host_slice_pitch, void* host,
                                     cl_uint count, const cl_event* waits, cl_event* event) {
  Mem& mem = get_buffer(buffer);
  const Size3 size = region_of(region);
  const Place from = rect_in(mem.data, mem.size, origin, size, row_pitch, slice_pitch);
  const Place to = rect_in(host, SIZE_MAX, host_origin, size, host_row_pitch, host_slice_pitch);
  return enqueue({queue, CL_COMMAND_READ_BUFFER_RECT, count, waits, event, blocking}, {share(mem)},
                 [=] { copy_box(to, from, size); });
}

cl_int core::clEnqueueWriteBufferRect(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                                      const size_t* origin, const size_t* host_origin,
                                      const size_t* region, size_t row_pitch, size_t slice_pitch,
                                      size_t host_row_pitch, size_t host_slice_pitch,
                                      const void* host, cl_uint count, const cl_event* waits,
                                      cl_event* event) {
  Mem& mem = get_buffer(buffer);
  const Size3 size = region_of(region);
  const Place from = rect_in(host, SIZE_MAX, host_origin, size, host_row_pitch, host_slice_pitch);
  const Place to = rect_in(mem.data, mem.size, origin, size, row_pitch, slice_pitch);
  return enqueue({queue, CL_COMMAND_WRITE_BUFFER_RECT, count, waits, event, blocking}, {share(mem)},
                 [=] { copy_box(to, from, size); });
}

cl_int core::clEnqueueCopyBufferRect(cl_command_queue queue, cl_mem source, cl_mem target,
                                     const size_t* source_origin, const size_t* target_origin,
                                     const size_t* region, size_t source_row, size_t source_slice,
                                     size_t target_row, size_t target_slice, cl_uint count,
                                     const cl_event* waits, cl_event* event) {
  Mem& in = get_buffer(source);
  Mem& out = get_buffer(target);
  const Size3 size = region_of(region);
  const Place from = rect_in(in.data, in.size, source_origin, size, source_row, source_slice);
  const Place to = rect_in(out.data, out.size, target_origin, size, target_row, target_slice);
  return enqueue({queue, CL_COMMAND_COPY_BUFFER_RECT, count, waits, event}, {share(in), share(out)},
                 [=] { copy_box(to, from, size); });
}

void* core::clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                               cl_map_flags, size_t offset, size_t size, cl_uint count,
                               const cl_event* waits, cl_event* event, cl_int*) {
  Mem& mem = get_buffer(buffer);
  require(size > 0);
  return map({queue, CL_COMMAND_MAP_BUFFER, count, waits, event, blocking}, mem,
             bytes_of(mem, offset, size));
}

cl_int core::clEnqueueUnmapMemObject(cl_command_queue queue, cl_mem handle, void* pointer,
                                     cl_uint count, const cl_event* waits, cl_event* event) {
  auto& mem = get<Mem>(handle);
  const auto mapping = std::ranges::find(mem.mapped, pointer);
  if (mapping == mem.mapped.end()) {
    report_problem("clEnqueueUnmapMemObject: over-release of a mapping of " + name_of(*mem.handle));
    throw Failure{CL_INVALID_VALUE};
  }
  enqueue({queue, CL_COMMAND_UNMAP_MEM_OBJECT, count, waits, event}, {share(mem)});
  mem.mapped.erase(mapping);
  --driver().mappings;
  return CL_SUCCESS;
}

cl_int core::clEnqueueMigrateMemObjects(cl_command_queue queue, cl_uint mem_count,
                                        const cl_mem* mems, cl_mem_migration_flags, cl_uint count,
                                        const cl_event* waits, cl_event* event) {
  require(mem_count > 0 && mems != nullptr);
  Objects uses;
  for (cl_uint i = 0; i < mem_count; ++i) uses.push_back(share(get<Mem>(mems[i])));
  return enqueue({queue, CL_COMMAND_MIGRATE_MEM_OBJECTS, count, waits, event}, uses);
}

}  // namespace fake
