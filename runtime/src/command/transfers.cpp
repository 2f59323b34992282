// Reading and writing buffers, plainly or through staging memory.
#include <algorithm>

#include "call/call.hpp"
#include "memory/background.hpp"
#include "memory/formulas.hpp"
#include "memory/mem_object.hpp"
#include "memory/staging.hpp"
#include "queue/queue.hpp"
#include "queue/status.hpp"

namespace clframe {
namespace {

constexpr cl_mem_flags kNoHostWrites = CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;

/// A thread and two more commands cost time, so such a transfer must be this many times larger to
/// gain.
constexpr std::uint64_t kBackgroundCost = 4;

struct Request {
  clf_command_queue queue;
  clf_buffer buffer;
  bool is_write;
  std::uint64_t host_size;
  std::uint64_t offset;
  clf_extent size;
  std::span<const clf_event> wait_for;
};

std::uint64_t checked_size(std::uint64_t host_size, clf_extent size) {
  if (size != CLF_WHOLE) Memory{nullptr, host_size}.require(size);
  return size != CLF_WHOLE ? size : host_size;
}

/// The driver would refuse a plain transfer at once, but a staged one only when its turn has come.
void require_host_access(const Object& buffer, bool is_write) {
  const cl_mem_flags forbidding =
      CL_MEM_HOST_NO_ACCESS | (is_write ? CL_MEM_HOST_READ_ONLY : CL_MEM_HOST_WRITE_ONLY);
  const cl_mem_flags found = flags_of(buffer) & forbidding;
  if (found == 0) return;
  const char* limited = is_write ? "HOST_READ_ONLY" : "HOST_WRITE_ONLY";
  raise(driver_failure(
      CL_INVALID_OPERATION, is_write ? Fn::clEnqueueWriteBuffer : Fn::clEnqueueReadBuffer,
      text_of("the buffer has the flag ",
              (found & CL_MEM_HOST_NO_ACCESS) != 0 ? "HOST_NO_ACCESS" : limited,
              ", so the host may not ", is_write ? "write" : "read",
              " it: make it without that flag, or go through a copy in another buffer")));
}

/// A request that has been checked.
class Command {
 public:
  Command(Call& call, const Request& request)
      : call_(call),
        request_(request),
        queue_(call.object(request.queue, Kind::CommandQueue, "the receiver")),
        buffer_(call.object(request.buffer, Kind::Buffer, "buffer")),
        size_(checked_size(request.host_size, request.size)),
        events_(call.wait_list(request.wait_for.data(), request.wait_for.size())) {
    formula::within(buffer_, request.offset, size_);
    require_host_access(buffer_, request.is_write);
    call.uses(buffer_, request.is_write, "buffer");
    call.prepare_command();
  }

  void run(const void* host) {
    char* data = static_cast<char*>(call_.host(host, request_.host_size, "host").data);
    const auto ring = call_.is_host_pinned() ? nullptr : ring_if_wanted();
    if (!ring) {
      enqueue(data, size_, true, false);
      call_.enqueued();
      return;
    }
    Transfer transfer(route(), ring);
    // An earlier command may still be filling the host memory, which the driver would only read
    // when this one's turn has come. A transfer of one byte finds that moment, on any kind of
    // queue, and is refused before its wait list has ended if the plain transfer would be.
    if (request_.is_write || !request_.wait_for.empty()) {
      enqueue(data, 1, false, true);
      wait_for_success(call_.platform(), native<cl_event>(call_.enqueued_quietly().get()));
    }
    transfer.run(data);
  }

  clf_event start(const void* host, clf_token token) {
    void* data = call_.host(host, request_.host_size, "host").data;
    call_.lend(token);
    const bool is_staged = !call_.is_host_pinned() &&
                           wants_staging(*queue_.context, size_ / kBackgroundCost) &&
                           background::suits(queue_);
    if (const auto ring = is_staged ? borrow_ring(*queue_.context) : nullptr) {
      enqueue_in_background(static_cast<char*>(data), ring);
    } else {
      enqueue(data, size_, false, true);
    }
    return call_.enqueued();
  }

  [[nodiscard]] std::shared_ptr<PinnedMemory> ring_if_wanted() const {
    return wants_staging(*queue_.context, size_) ? borrow_ring(*queue_.context) : nullptr;
  }

  [[nodiscard]] Transfer::Route route() const {
    Transfer::Route route{Ref(queue_), Ref(buffer_), request_.is_write, request_.offset, size_, {}};
    for (const clf_event each : request_.wait_for)
      route.wait_for.push_back(require_object(each, Kind::Event, "wait_for"));
    return route;
  }

 private:
  /// The transfer runs on the context's own queue for the device. Two transfers of its first byte
  /// keep its place in the user's queue: the driver checks the first as it would the whole, and the
  /// second, which waits for the rest, gives the event.
  void enqueue_in_background(char* host, const std::shared_ptr<PinnedMemory>& ring) {
    Platform& platform = call_.platform();
    auto& queue = queue_.as<QueueState>();
    auto transfer = std::make_unique<Transfer>(Transfer::Route{Ref(context_object(queue_)),
                                                               Ref(buffer_),
                                                               request_.is_write,
                                                               request_.offset,
                                                               size_,
                                                               {},
                                                               queue.device()},
                                               ring);
    auto* ended = platform.create<Fn::clCreateUserEvent>(queue_.context->handle);
    const Handle gate = own_handle(platform, Kind::Event, ended);
    cl_event first = nullptr;
    enqueue(host, 1, false, {events_, request_.wait_for.size()}, &first);
    call_.has_lent();
    queue.count_command();
    Ref turn = wrap_new(Kind::Event, first, queue_);
    queue_.context->flush(queue.handle());
    enqueue(host, 1, false, {&ended, 1}, call_.event_out(true));
    background::start(std::move(transfer), host, std::move(turn), gate);
  }

  void enqueue(void* data, std::uint64_t size, bool blocks, bool wants_event) {
    enqueue(data, size, blocks, {events_, request_.wait_for.size()}, call_.event_out(wants_event));
  }

  void enqueue(void* data, std::uint64_t size, bool blocks, std::span<const cl_event> wait_list,
               cl_event* event) {
    auto* queue = native<cl_command_queue>(&queue_);
    const auto waits = static_cast<cl_uint>(wait_list.size());
    const auto transfer = [&](auto function) {
      call_.check(function(queue, native<cl_mem>(&buffer_), blocks ? CL_TRUE : CL_FALSE,
                           request_.offset, size, data, waits, wait_list.data(), event));
    };
    // Some drivers refuse an empty transfer.
    if (size == 0 && call_.platform().has(Fn::clEnqueueMarkerWithWaitList)) {
      call_.check(
          call_.driver<Fn::clEnqueueMarkerWithWaitList>()(queue, waits, wait_list.data(), event));
    } else if (request_.is_write) {
      transfer(call_.driver<Fn::clEnqueueWriteBuffer>());
    } else {
      transfer(call_.driver<Fn::clEnqueueReadBuffer>());
    }
  }

  Call& call_;
  const Request& request_;
  Object& queue_;
  Object& buffer_;
  std::uint64_t size_;
  const cl_event* events_;
};

std::int32_t run_transfer(clf_frame* frame, const char* name, const Request& request,
                          const void* host) {
  return operation(frame, name, [&](Call& call) { Command(call, request).run(host); });
}

std::int32_t start_transfer(clf_frame* frame, const char* name, const Request& request,
                            const void* host, clf_token token, clf_event* result) {
  return operation(frame, name, [&](Call& call) {
    require_result(result);
    *result = Command(call, request).start(host, token);
  });
}

Ref new_buffer(Object& context, cl_mem_flags flags, std::uint64_t size, void* host) {
  return wrap_new(
      Kind::Buffer,
      context.platform->create<Fn::clCreateBuffer>(native<cl_context>(&context), flags, size, host),
      context);
}

/// A transfer in steps.
struct Steps : State {
  Steps(Transfer::Route route, std::shared_ptr<PinnedMemory> ring)
      : transfer(std::move(route), std::move(ring)) {}

  std::mutex mutex;
  Transfer transfer;
  /// A new buffer that the host may not write gets its contents from the one that was filled.
  Ref filled;
  Ref sealed;

  void seal() {
    Platform& platform = *filled->platform;
    cl_event event = nullptr;
    platform.invoke<Fn::clEnqueueCopyBuffer>(
        filled->context->own_queue(), native<cl_mem>(filled.get()), native<cl_mem>(sealed.get()),
        0U, 0U, filled->as<MemoryState>().size, 0U, nullptr, &event);
    const Handle owned = own_handle(platform, Kind::Event, event);
    wait_for_success(platform, event);
    sealed = {};
  }
};

clf_id give_steps(Call& call, std::shared_ptr<Steps> steps) {
  const Ref object = new_object(kTransferKind, nullptr, &call.anchor());
  object->state = std::move(steps);
  return call.give(object);
}

}  // namespace
}  // namespace clframe

using namespace clframe;

int32_t clf_command_queue_read_buffer(clf_frame* frame, clf_command_queue queue, clf_buffer buffer,
                                      void* host, uint64_t host_size, clf_size offset,
                                      clf_extent size, const clf_event* wait_for,
                                      uint64_t wait_for_count) {
  return run_transfer(frame, __func__,
                      {queue, buffer, false, host_size, offset, size, {wait_for, wait_for_count}},
                      host);
}

int32_t clf_command_queue_read_buffer_async(clf_frame* frame, clf_command_queue queue,
                                            clf_buffer buffer, void* host, uint64_t host_size,
                                            clf_token host_token, clf_size offset, clf_extent size,
                                            const clf_event* wait_for, uint64_t wait_for_count,
                                            clf_event* result) {
  return start_transfer(frame, __func__,
                        {queue, buffer, false, host_size, offset, size, {wait_for, wait_for_count}},
                        host, host_token, result);
}

int32_t clf_command_queue_write_buffer(clf_frame* frame, clf_command_queue queue, clf_buffer buffer,
                                       const void* host, uint64_t host_size, clf_size offset,
                                       clf_extent size, const clf_event* wait_for,
                                       uint64_t wait_for_count) {
  return run_transfer(frame, __func__,
                      {queue, buffer, true, host_size, offset, size, {wait_for, wait_for_count}},
                      host);
}

int32_t clf_command_queue_write_buffer_async(clf_frame* frame, clf_command_queue queue,
                                             clf_buffer buffer, const void* host,
                                             uint64_t host_size, clf_token host_token,
                                             clf_size offset, clf_extent size,
                                             const clf_event* wait_for, uint64_t wait_for_count,
                                             clf_event* result) {
  return start_transfer(frame, __func__,
                        {queue, buffer, true, host_size, offset, size, {wait_for, wait_for_count}},
                        host, host_token, result);
}

int32_t clf_context_buffer_from(clf_frame* frame, clf_context context, const void* host,
                                uint64_t host_size, clf_mem_flags flags, clf_extent size,
                                clf_buffer* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    Object& owner = call.object(context, Kind::Context, "the receiver");
    const Memory source = call.host(host, host_size, "host");
    const uint64_t length = checked_size(host_size, size);
    const cl_mem_flags copying = formula::host_flags(flags, CL_MEM_COPY_HOST_PTR);
    const bool is_staged = (flags & (kNoHostWrites | CL_MEM_ALLOC_HOST_PTR)) == 0 &&
                           !call.is_host_pinned() && wants_staging(*owner.context, length);
    const auto ring = is_staged ? borrow_ring(*owner.context) : nullptr;
    const Ref buffer = ring ? new_buffer(owner, copying & ~CL_MEM_COPY_HOST_PTR, length, nullptr)
                            : new_buffer(owner, copying, length, source.data);
    if (ring) {
      buffer->as<MemoryState>().is_copy_of_host = true;
      Transfer({Ref(owner), buffer, true, 0, length, {}}, ring)
          .run(static_cast<char*>(source.data));
    }
    call.advise();
    *result = call.give(buffer);
  });
}

int32_t clf_transfer_begin(clf_frame* frame, clf_command_queue queue, clf_buffer buffer,
                           uint32_t direction, uint64_t host_size, clf_size offset, clf_extent size,
                           const clf_event* wait_for, uint64_t wait_for_count, clf_id* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    if (direction > CLF_TRANSFER_WRITE)
      fail(CLF_INVALID_ARGUMENT, "the direction must be read or write, not ", direction);
    const Request request{queue,  buffer, direction == CLF_TRANSFER_WRITE, host_size,
                          offset, size,   {wait_for, wait_for_count}};
    const Command command(call, request);
    *result = give_steps(call, std::make_shared<Steps>(command.route(), command.ring_if_wanted()));
  });
}

int32_t clf_transfer_begin_buffer(clf_frame* frame, clf_context context, uint64_t host_size,
                                  clf_mem_flags flags, clf_extent size, clf_buffer* buffer,
                                  clf_id* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(buffer);
    require_result(result);
    Object& owner = call.object(context, Kind::Context, "the receiver");
    const uint64_t length = checked_size(host_size, size);
    const Ref made =
        new_buffer(owner, formula::host_flags(flags, CL_MEM_COPY_HOST_PTR) & ~CL_MEM_COPY_HOST_PTR,
                   length, nullptr);
    made->as<MemoryState>().is_copy_of_host = true;
    const bool is_sealed = (flags & kNoHostWrites) != 0;
    const Ref filled = is_sealed ? new_buffer(owner, 0, length, nullptr) : made;
    auto steps = std::make_shared<Steps>(
        Transfer::Route{Ref(owner), filled, true, 0, length, {}},
        wants_staging(*owner.context, length) ? borrow_ring(*owner.context) : nullptr);
    steps->filled = filled;
    if (is_sealed) steps->sealed = made;
    call.advise();
    *buffer = call.give(made);
    *result = give_steps(call, std::move(steps));
  });
}

int32_t clf_transfer_next(clf_frame* frame, clf_id transfer, clf_view* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    auto& steps = call.object(transfer, kTransferKind, "the transfer").as<Steps>();
    const std::lock_guard lock(steps.mutex);
    *result = steps.transfer.next();
    if (result->size == 0 && steps.sealed) steps.seal();
  });
}
