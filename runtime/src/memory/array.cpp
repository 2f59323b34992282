#include "memory/array.hpp"

#include <clframe/arrays.h>

#include <algorithm>

#include "driver/checks/support.hpp"
#include "memory/formulas.hpp"
#include "memory/pool.hpp"
#include "memory/sub_buffers.hpp"
#include "queue/queue_order.hpp"

namespace clframe {
namespace {

Ref new_array_object(Object& queue, Ref buffer, std::uint64_t offset, ArrayLayout layout) {
  return new_object(
      Kind::DeviceArray, &queue,
      std::make_shared<ArrayState>(Ref(queue), std::move(buffer), offset, std::move(layout)));
}

/// An array over the other's memory, from `skipped` bytes after its start.
Ref part_of(const ArrayState& array, std::uint64_t skipped, ArrayLayout layout) {
  return new_array_object(*array.queue, array.buffer, array.offset + skipped, std::move(layout));
}

std::uint64_t first_axis(const ArrayLayout& layout) {
  if (layout.shape.empty())
    fail(CLF_INVALID_ARGUMENT, layout.text(), " has no axis to take a part of");
  return layout.shape.front();
}

/// The layout of one step along the first axis.
ArrayLayout row_of(const ArrayLayout& layout) {
  return {layout.type, std::span(layout.shape).subspan(1)};
}

}  // namespace

std::string ArrayLayout::text() const {
  return text_of("an array of ", type.description(), " with the shape ", shape_text(shape));
}

void ArrayLayout::check_host(std::uint64_t host_size, std::uint64_t host_type) const {
  if (host_type != 0 && host_type != type.code()) {
    const ElementType given(host_type);
    const bool is_bool = host_type == CLF_ELEMENT_BOOL || type.code() == CLF_ELEMENT_BOOL;
    if (is_bool || (type.is_struct() ? !type.is_like(given) : type.number() != given.number())) {
      fail(CLF_INVALID_ARGUMENT, "the array holds ", type.description(),
           ", but the host memory holds ", given.description(), ". Convert it, or use view()");
    }
  }
  if (host_size == bytes()) return;
  const bool lacks_padding = type.lanes() == 3 && host_size == bytes() / 4 * 3;
  fail(CLF_OUT_OF_BOUNDS, text(), " takes ", bytes(), " bytes, but the host memory has ", host_size,
       lacks_padding ? text_of(": a ", type.name(), " takes the room of 4 numbers, so pad each row")
                     : "");
}

ArrayState::ArrayState(Ref queue, Ref buffer, std::uint64_t offset, ArrayLayout layout)
    : queue(std::move(queue)),
      buffer(std::move(buffer)),
      offset(offset),
      layout(std::move(layout)),
      is_aligned_(offset == 0) {}

bool ArrayState::fills_buffer() const { return layout.bytes() == buffer->as<MemoryState>().size; }

std::optional<std::string> ArrayState::why_no_buffer() const {
  if (layout.count == 0) return "that is empty, and OpenCL has no empty buffers";
  if (is_aligned_) return std::nullopt;
  auto why = why_unaligned();
  is_aligned_ = !why;
  return why;
}

std::optional<std::string> ArrayState::why_unaligned() const {
  auto* device = queue->as<QueueState>().device();
  const cl_uint alignment = checks::of_device<cl_uint>(device, CL_DEVICE_MEM_BASE_ADDR_ALIGN) / 8;
  const std::uint64_t start = checks::Placement(native<cl_mem>(buffer.get())).offset + offset;
  if (alignment == 0 || start % alignment == 0) return std::nullopt;
  return text_of("that starts ", start, " bytes into its buffer, but the device can only address ",
                 "multiples of ", alignment, " bytes (mem_base_addr_align). Use its copy(), or ",
                 "pass the whole array and an offset");
}

Object& ArrayState::exact_buffer() {
  if (fills_buffer()) return *buffer;
  return *sub_buffer_.get([&] { return new_sub_buffer(*buffer, offset, layout.bytes()); });
}

Object* ArrayState::as_buffer(std::string_view name) {
  if (const auto why = why_no_buffer()) {
    fail(layout.count == 0 ? CL_INVALID_BUFFER_SIZE : CL_MISALIGNED_SUB_BUFFER_OFFSET, name,
         " is an array ", *why);
  }
  return &exact_buffer();
}

Ref array_in(Object& queue, Ref buffer, ArrayLayout layout) {
  return new_array_object(queue, std::move(buffer), 0, std::move(layout));
}

Ref new_array(Object& queue, ArrayLayout layout, cl_mem_flags flags, Object* pool) {
  if (pool != nullptr && flags != 0)
    fail(CLF_INVALID_ARGUMENT, "an array from a pool has the pool's flags, so give it none");
  const std::uint64_t size = std::max<std::uint64_t>(layout.bytes(), 1);
  Ref buffer = pool != nullptr ? take_from_pool(*pool, size)
                               : new_buffer(context_object(queue), formula::host_flags(flags, 0),
                                            size, nullptr);
  return array_in(queue, std::move(buffer), std::move(layout));
}

Ref array_over(Object& queue, Object& buffer, std::uint64_t offset, ElementType type,
               std::optional<std::span<const std::uint64_t>> shape) {
  const std::uint64_t rest = formula::rest_of(buffer, offset);
  const std::uint64_t count = rest / type.size();
  if (!shape && rest % type.size() != 0) {
    fail(CLF_INVALID_ARGUMENT, "the buffer's ", rest, " bytes are not whole elements of ",
         type.name(), ", which take ", type.size(), " each: give a shape");
  }
  ArrayLayout layout(type, shape.value_or(std::span(&count, 1)));
  if (layout.bytes() > rest) {
    fail(CLF_OUT_OF_BOUNDS, layout.text(), " takes ", layout.bytes(), " bytes, but the buffer has ",
         rest, offset != 0 ? " from the offset on" : "");
  }
  return new_array_object(queue, Ref(buffer), offset, std::move(layout));
}

Ref slice_array(const ArrayState& array, std::uint64_t start, clf_extent stop) {
  const std::uint64_t length = first_axis(array.layout);
  const std::uint64_t end = stop == CLF_WHOLE ? length : stop;
  if (start > end || end > length) {
    fail(CLF_OUT_OF_BOUNDS, array.layout.text(), " has no slice from ",
         static_cast<std::int64_t>(start), " to ", static_cast<std::int64_t>(end));
  }
  std::vector<std::uint64_t> shape = array.layout.shape;
  shape.front() = end - start;
  return part_of(array, start * row_of(array.layout).bytes(), {array.layout.type, shape});
}

Ref index_array(const ArrayState& array, std::uint64_t index) {
  if (index >= first_axis(array.layout))
    fail(CLF_OUT_OF_BOUNDS, array.layout.text(), " has no index ",
         static_cast<std::int64_t>(index));
  const ArrayLayout row = row_of(array.layout);
  return part_of(array, index * row.bytes(), row);
}

Ref reshape_array(const ArrayState& array, std::span<const std::uint64_t> shape) {
  ArrayLayout layout(array.layout.type, shape);
  if (layout.count != array.layout.count) {
    fail(CLF_INVALID_ARGUMENT, array.layout.text(), " has ", array.layout.count,
         " elements, but the shape ", shape_text(shape), " has ", layout.count);
  }
  return part_of(array, 0, std::move(layout));
}

Ref view_array(const ArrayState& array, ElementType type) {
  std::vector<std::uint64_t> shape = array.layout.shape;
  if (type.size() != array.layout.type.size()) {
    const std::uint64_t row = (shape.empty() ? 1 : shape.back()) * array.layout.type.size();
    if (shape.empty() || row % type.size() != 0) {
      fail(CLF_INVALID_ARGUMENT, array.layout.text(), " can't be viewed as ", type.name(),
           ", which takes ", type.size(), " bytes: ",
           shape.empty() ? "it has no axis to change"
                         : text_of("its last axis has ", row, " bytes"));
    }
    shape.back() = row / type.size();
  }
  return part_of(array, 0, {type, shape});
}

Ref array_with_queue(const ArrayState& array, Object& queue) {
  order_queues(array.queue->as<QueueState>(), queue.as<QueueState>(), *queue.context);
  return new_array_object(queue, array.buffer, array.offset, array.layout);
}

}  // namespace clframe
