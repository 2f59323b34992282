#include "command/array_commands.hpp"

#include <algorithm>
#include <bit>

#include "command/map_commands.hpp"
#include "command/steps.hpp"

namespace clframe {
namespace {

/// The pattern that clEnqueueFillBuffer needs to repeat the element from this offset on. It is
/// empty if there is none, since a pattern's size must be a power of two that divides the offset.
std::string_view pattern_for(std::string_view element, std::uint64_t offset) {
  constexpr std::size_t kLongest = 128;
  const std::size_t size = std::size_t{1} << std::countr_zero(element.size() | offset | kLongest);
  const bool repeats = element.substr(size) == element.substr(0, element.size() - size);
  return repeats ? element.substr(0, size) : std::string_view();
}

bool may_overlap(const ArrayState& a, const ArrayState& b) {
  const auto& first = a.buffer->as<MemoryState>();
  const auto& second = b.buffer->as<MemoryState>();
  if (&first != &second) return &first.whole() == &second.whole();
  return a.offset < b.offset + b.layout.bytes() && b.offset < a.offset + a.layout.bytes();
}

}  // namespace

void keep_order(Pins& pins) {
  const Object& queue = pins.receiver();
  if (queue.as<QueueState>().is_in_order()) return;
  Command barrier(pins, Fn::clEnqueueBarrierWithWaitList);
  // A barrier touches none of the call's memory, so like a map it clashes with no mapping.
  barrier.maps();
  queue.platform->invoke<Fn::clEnqueueBarrierWithWaitList>(native<cl_command_queue>(&queue), 0U,
                                                           nullptr, barrier.event_out(false));
  barrier.enqueued();
}

void keep_order_after(Pins& pins) noexcept {
  if (!attempt([&] { keep_order(pins); }))
    attempt([&] { pins.receiver().as<QueueState>().finish(); });
}

ArrayCommands::ArrayCommands(Pins& pins, const Ref& array)
    : pins_(pins),
      array_(array_state(*array)),
      queue_(pins.add(array_.queue)),
      buffer_(pins.add(array_.buffer)) {
  pins.add(array);
}

Ref ArrayCommands::ended_by(Ref result) noexcept {
  keep_order_after(pins_);
  return result;
}

TransferRequest ArrayCommands::prepare_transfer(bool is_write, const HostElements& host,
                                                WaitList wait_for) {
  array_.layout.check_host(host.size, host.type);
  keep_order(pins_);
  return {0, 0, is_write, host.size, array_.offset, host.size, wait_for.data(), wait_for.size()};
}

void ArrayCommands::transfer(bool is_write, const HostElements& host, WaitList wait_for) {
  BufferTransfer(pins_, buffer_, prepare_transfer(is_write, host, wait_for)).run(host.data);
}

Ref ArrayCommands::start_transfer(bool is_write, const HostElements& host, clf_token token,
                                  WaitList wait_for) {
  BufferTransfer checked(pins_, buffer_, prepare_transfer(is_write, host, wait_for));
  return ended_by(checked.start(host.data, token));
}

Ref ArrayCommands::begin_transfer(bool is_write, const HostElements& host, WaitList wait_for) {
  return begin_steps(pins_, {pins_, buffer_, prepare_transfer(is_write, host, wait_for)});
}

Ref ArrayCommands::map(cl_map_flags flags, WaitList wait_for, bool is_async) {
  keep_order(pins_);
  // When a map is waited for, Oclgrind lets it pass a barrier that has not been flushed.
  if (auto& queue = queue_.as<QueueState>(); !queue.is_in_order())
    queue_.context->flush(queue.handle());
  MapCommand command(pins_, buffer_,
                     {0, 0, Kind::Buffer, flags, wait_for.data(), wait_for.size(), is_async});
  return ended_by(array_.layout.count == 0
                      ? command.map_nothing()
                      : command.map_buffer(array_.offset, array_.layout.bytes()));
}

/// The arguments are those between the queue and the wait list.
template <Fn F, class... Arguments>
Ref ArrayCommands::enqueue(Object* written, WaitList wait_for, bool wants_event,
                           Arguments... arguments) {
  keep_order(pins_);
  Command command(pins_, F);
  const cl_event* events = command.wait_list(wait_for.data(), wait_for.size());
  if (written != nullptr) command.uses(*written, Access::Write, "the array's memory");
  queue_.platform->invoke<F>(native<cl_command_queue>(&queue_), arguments...,
                             static_cast<cl_uint>(wait_for.size()), events,
                             command.event_out(wants_event));
  return command.enqueued();
}

Ref ArrayCommands::copy(Place from, Place to, std::uint64_t size, WaitList wait_for,
                        bool wants_event) {
  return enqueue<Fn::clEnqueueCopyBuffer>(&to.buffer, wait_for, wants_event,
                                          native<cl_mem>(&from.buffer), native<cl_mem>(&to.buffer),
                                          from.offset, to.offset, size);
}

Ref ArrayCommands::fill(const std::string& element, WaitList wait_for, bool wants_event) {
  if (array_.layout.count == 0)
    return ended_by(enqueue<Fn::clEnqueueMarkerWithWaitList>(nullptr, wait_for, wants_event));
  const std::string_view pattern = pattern_for(element, array_.offset);
  if (pattern.empty()) return ended_by(fill_by_copies(element, wait_for, wants_event));
  return ended_by(enqueue<Fn::clEnqueueFillBuffer>(
      &buffer_, wait_for, wants_event, native<cl_mem>(&buffer_), pattern.data(), pattern.size(),
      array_.offset, array_.layout.bytes()));
}

/// Copies the first elements from a small buffer, and then doubles the filled part until it is all.
Ref ArrayCommands::fill_by_copies(const std::string& element, WaitList wait_for, bool wants_event) {
  constexpr std::uint64_t kSeedBytes = 64 << 10;
  const std::uint64_t total = array_.layout.bytes();
  std::string seed = element;
  while (seed.size() < std::min(total, kSeedBytes)) seed += element;
  Object& source =
      pins_.add(new_buffer(context_object(queue_), CL_MEM_COPY_HOST_PTR, seed.size(), seed.data()));
  const Place start{buffer_, array_.offset};
  Ref event = copy({source, 0}, start, seed.size(), wait_for, wants_event);
  for (std::uint64_t done = seed.size(); done < total; done *= 2) {
    event =
        copy(start, {buffer_, start.offset + done}, std::min(done, total - done), {}, wants_event);
  }
  return event;
}

Ref ArrayCommands::copy_from(const ArrayState& source, WaitList wait_for, bool wants_event) {
  const ArrayLayout& layout = array_.layout;
  if (!layout.type.is_like(source.layout.type) || layout.shape != source.layout.shape) {
    fail(CLF_INVALID_ARGUMENT, source.layout.text(), " can't be copied into ", layout.text(),
         layout.shape != source.layout.shape ? ". Slice or reshape one of them"
                                             : ". Convert it, or use view()");
  }
  if (layout.count == 0)
    return ended_by(enqueue<Fn::clEnqueueMarkerWithWaitList>(nullptr, wait_for, wants_event));
  const Place from{pins_.add(source.buffer), source.offset};
  const Place to{buffer_, array_.offset};
  if (!may_overlap(array_, source))
    return ended_by(copy(from, to, layout.bytes(), wait_for, wants_event));
  // OpenCL refuses a copy whose two ranges overlap.
  const Place between{pins_.add(new_buffer(context_object(queue_), 0, layout.bytes(), nullptr)), 0};
  copy(from, between, layout.bytes(), wait_for, false);
  return ended_by(copy(between, to, layout.bytes(), {}, wants_event));
}

Ref array_from(Pins& pins, const HostElements& host, ArrayLayout layout, cl_mem_flags flags,
               Object* pool) {
  layout.check_host(host.size, 0);
  Object& queue = pins.receiver();
  if (pool == nullptr && layout.count != 0) {
    const Memory memory = host_memory(host.data, host.size, "host");
    return array_in(queue, buffer_from(context_object(queue), memory, flags, CLF_WHOLE),
                    std::move(layout));
  }
  Ref array = new_array(queue, std::move(layout), flags, pool);
  if (host.size != 0) ArrayCommands(pins, array).transfer(true, host, {});
  return array;
}

Ref copy_array(Pins& pins, const Ref& array) {
  const ArrayState& source = array_state(*array);
  Ref copy = new_array(*source.queue, source.layout, 0, nullptr);
  ArrayCommands(pins, copy).copy_from(source, {}, false);
  return copy;
}

}  // namespace clframe
