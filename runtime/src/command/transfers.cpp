#include "command/transfers.hpp"

#include "driver/checks/memory_flags.hpp"
#include "memory/background.hpp"
#include "memory/formulas.hpp"
#include "memory/mem_object.hpp"
#include "memory/pending_reads.hpp"
#include "queue/status.hpp"

namespace clframe {
namespace {

Fn function_for(bool is_write) {
  return is_write ? Fn::clEnqueueWriteBuffer : Fn::clEnqueueReadBuffer;
}

Object& pin_queue_and_buffer(Pins& pins, const TransferRequest& request) {
  pins.get(request.queue, Kind::CommandQueue, "the receiver");
  return pins.get(request.buffer, Kind::Buffer, "buffer");
}

/// The driver would refuse a plain transfer at once, but a staged one only when its turn has come.
void require_host_access(const Object& buffer, bool is_write) {
  const cl_mem_flags forbidding =
      CL_MEM_HOST_NO_ACCESS | (is_write ? CL_MEM_HOST_READ_ONLY : CL_MEM_HOST_WRITE_ONLY);
  if ((flags_of(buffer) & forbidding) == 0) return;
  raise(driver_failure(CL_INVALID_OPERATION, function_for(is_write),
                       checks::why_no_host_access(native<cl_mem>(&buffer), !is_write, is_write)));
}

}  // namespace

std::uint64_t transfer_size(std::uint64_t host_size, clf_extent size) {
  if (size == CLF_WHOLE) return host_size;
  Memory{nullptr, host_size}.require(size);
  return size;
}

BufferTransfer::BufferTransfer(Pins& pins, const TransferRequest& request)
    : BufferTransfer(pins, pin_queue_and_buffer(pins, request), request) {}

BufferTransfer::BufferTransfer(Pins& pins, Object& buffer, const TransferRequest& request)
    : is_write_(request.is_write),
      host_size_(request.host_size),
      offset_(request.offset),
      queue_(pins.receiver()),
      buffer_(buffer),
      size_(transfer_size(request.host_size, request.size)),
      command_(pins, function_for(is_write_)),
      wait_list_(command_.wait_list(request.wait_for, request.wait_for_count),
                 request.wait_for_count) {
  formula::within(buffer_, offset_, size_);
  require_host_access(buffer_, is_write_);
  command_.uses(buffer_, is_write_ ? Access::Write : Access::Read, "buffer");
  command_.prepare();
}

void BufferTransfer::run(const void* host) {
  const Memory memory = host_memory(host, host_size_, "host");
  command_.transfers();
  const auto ring = memory.is_pinned() ? nullptr : ring_if_wanted();
  if (!ring) {
    enqueue(memory.data, size_, true, false);
    command_.enqueued();
    return;
  }
  Transfer transfer(route(), ring);
  // An earlier command may still be filling the host memory, which the driver would only read when
  // this one's turn has come. A transfer of one byte finds that moment, on any kind of queue, and
  // is refused before its wait list has ended if the plain transfer would be.
  if (is_write_ || !wait_list_.empty()) {
    enqueue(memory.data, 1, false, true);
    wait_for_success(*command_.enqueued());
  }
  transfer.run(static_cast<char*>(memory.data));
}

Ref BufferTransfer::start(const void* host, clf_token token) {
  const Memory memory = host_memory(host, host_size_, "host");
  command_.borrows(memory, token, is_write_ ? Access::Read : Access::Write);
  const bool is_staged = !memory.is_pinned() &&
                         wants_staging(*queue_.context, size_ / background::kCost, is_write_) &&
                         background::suits(queue_);
  if (const auto ring = is_staged ? borrow_ring(*queue_.context) : nullptr) {
    enqueue_in_background(static_cast<char*>(memory.data), ring);
  } else if (is_write_) {
    const pending_reads::WriteGate gate(queue_, memory.data, size_, false, wait_list_);
    enqueue(memory.data, size_, false, gate.wait_list(), command_.event_out(true));
  } else {
    enqueue(memory.data, size_, false, true);
  }
  return command_.enqueued();
}

std::shared_ptr<PinnedMemory> BufferTransfer::ring_if_wanted() const {
  return wants_staging(*queue_.context, size_, is_write_) ? borrow_ring(*queue_.context) : nullptr;
}

Transfer::Route BufferTransfer::route() const {
  const std::span<const Ref> awaited = command_.awaited();
  return {Ref(queue_), Ref(buffer_), is_write_, offset_, size_, {awaited.begin(), awaited.end()}};
}

/// The transfer runs on the context's own queue for the device. Two transfers of its first byte
/// keep its place in the user's queue: the driver checks the first as it would the whole, and the
/// second, which waits for the rest, gives the event.
void BufferTransfer::enqueue_in_background(char* host, const std::shared_ptr<PinnedMemory>& ring) {
  Platform& platform = *queue_.platform;
  auto& queue = queue_.as<QueueState>();
  auto transfer = std::make_unique<Transfer>(
      Transfer::Route{
          Ref(context_object(queue_)), Ref(buffer_), is_write_, offset_, size_, {}, queue.device()},
      ring);
  auto* ended = platform.create<Fn::clCreateUserEvent>(queue_.context->handle);
  const Handle gate = own_handle(platform, Kind::Event, ended);
  cl_event first = nullptr;
  enqueue(host, 1, false, wait_list_, &first);
  command_.has_started();
  queue.count_command();
  Ref turn = wrap_made(Kind::Event, first, queue_);
  if (queue_.context->must_hold_events())
    queue.hold(retained_handle(platform, Kind::Event, first), retained_events(command_.awaited()));
  // Failing now would mean waiting for the first byte, which a user event may hold back.
  attempt([&] { queue_.context->flush(queue.handle()); });
  enqueue(host, 1, false, {&ended, 1}, command_.event_out(true));
  background::start(std::move(transfer), host, std::move(turn), gate);
}

void BufferTransfer::enqueue(void* data, std::uint64_t size, bool blocks, bool wants_event) {
  enqueue(data, size, blocks, wait_list_, command_.event_out(wants_event));
}

void BufferTransfer::enqueue(void* data, std::uint64_t size, bool blocks,
                             std::span<const cl_event> wait_list, cl_event* event) {
  Platform& platform = *queue_.platform;
  auto* queue = native<cl_command_queue>(&queue_);
  auto* buffer = native<cl_mem>(&buffer_);
  const auto waits = static_cast<cl_uint>(wait_list.size());
  const cl_bool blocking = blocks ? CL_TRUE : CL_FALSE;
  // Some drivers refuse an empty transfer.
  if (size == 0 && platform.has(Fn::clEnqueueMarkerWithWaitList)) {
    platform.invoke<Fn::clEnqueueMarkerWithWaitList>(queue, waits, wait_list.data(), event);
  } else if (is_write_) {
    platform.invoke<Fn::clEnqueueWriteBuffer>(queue, buffer, blocking, offset_, size, data, waits,
                                              wait_list.data(), event);
  } else {
    platform.invoke<Fn::clEnqueueReadBuffer>(queue, buffer, blocking, offset_, size, data, waits,
                                             wait_list.data(), event);
  }
}

Ref buffer_from(Object& context, const Memory& host, cl_mem_flags flags, clf_extent size) {
  constexpr cl_mem_flags kNeverStaged =
      CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS | CL_MEM_ALLOC_HOST_PTR;
  const std::uint64_t length = transfer_size(host.size, size);
  const cl_mem_flags copying = formula::host_flags(flags, CL_MEM_COPY_HOST_PTR);
  const bool is_staged = (flags & kNeverStaged) == 0 && !host.is_pinned() &&
                         wants_staging(*context.context, length, true);
  const auto ring = is_staged ? borrow_ring(*context.context) : nullptr;
  if (!ring) return new_buffer(context, copying, length, host.data);
  Ref buffer = new_buffer(context, copying & ~CL_MEM_COPY_HOST_PTR, length, nullptr);
  buffer->as<MemoryState>().is_copy_of_host = true;
  Transfer({Ref(context), buffer, true, 0, length, {}}, ring).run(static_cast<char*>(host.data));
  return buffer;
}

}  // namespace clframe
