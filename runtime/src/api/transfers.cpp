// The flat functions that read and write buffers.
#include <clframe/memory.h>

#include "call/call.hpp"
#include "command/steps.hpp"
#include "command/transfers.hpp"

using namespace clframe;

namespace {

int32_t run_transfer(clf_frame* frame, const char* name, const TransferRequest& request,
                     const void* host) {
  return operation(frame, name,
                   [&](Call& call) { BufferTransfer(call.objects, request).run(host); });
}

int32_t start_transfer(clf_frame* frame, const char* name, const TransferRequest& request,
                       const void* host, clf_token token, clf_event* result) {
  return compute(frame, name, result, [&](Call& call) {
    return call.results.give(BufferTransfer(call.objects, request).start(host, token));
  });
}

}  // namespace

int32_t clf_command_queue_read_buffer(clf_frame* frame, clf_command_queue queue, clf_buffer buffer,
                                      void* host, uint64_t host_size, clf_size offset,
                                      clf_extent size, const clf_event* wait_for,
                                      uint64_t wait_for_count) {
  return run_transfer(frame, __func__,
                      {queue, buffer, false, host_size, offset, size, wait_for, wait_for_count},
                      host);
}

int32_t clf_command_queue_read_buffer_async(clf_frame* frame, clf_command_queue queue,
                                            clf_buffer buffer, void* host, uint64_t host_size,
                                            clf_token host_token, clf_size offset, clf_extent size,
                                            const clf_event* wait_for, uint64_t wait_for_count,
                                            clf_event* result) {
  return start_transfer(frame, __func__,
                        {queue, buffer, false, host_size, offset, size, wait_for, wait_for_count},
                        host, host_token, result);
}

int32_t clf_command_queue_write_buffer(clf_frame* frame, clf_command_queue queue, clf_buffer buffer,
                                       const void* host, uint64_t host_size, clf_size offset,
                                       clf_extent size, const clf_event* wait_for,
                                       uint64_t wait_for_count) {
  return run_transfer(frame, __func__,
                      {queue, buffer, true, host_size, offset, size, wait_for, wait_for_count},
                      host);
}

int32_t clf_command_queue_write_buffer_async(clf_frame* frame, clf_command_queue queue,
                                             clf_buffer buffer, const void* host,
                                             uint64_t host_size, clf_token host_token,
                                             clf_size offset, clf_extent size,
                                             const clf_event* wait_for, uint64_t wait_for_count,
                                             clf_event* result) {
  return start_transfer(frame, __func__,
                        {queue, buffer, true, host_size, offset, size, wait_for, wait_for_count},
                        host, host_token, result);
}

int32_t clf_context_buffer_from(clf_frame* frame, clf_context context, const void* host,
                                uint64_t host_size, clf_mem_flags flags, clf_extent size,
                                clf_buffer* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    Object& owner = call.objects.get(context, Kind::Context, "the receiver");
    return call.results.give_memory(
        buffer_from(owner, host_memory(host, host_size, "host"), flags, size));
  });
}

int32_t clf_transfer_begin(clf_frame* frame, clf_command_queue queue, clf_buffer buffer,
                           uint32_t direction, uint64_t host_size, clf_size offset, clf_extent size,
                           const clf_event* wait_for, uint64_t wait_for_count, clf_id* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    const BufferTransfer checked(call.objects, {queue, buffer, is_write_direction(direction),
                                                host_size, offset, size, wait_for, wait_for_count});
    return call.results.give(begin_steps(call.objects, checked));
  });
}

int32_t clf_transfer_begin_buffer(clf_frame* frame, clf_context context, uint64_t host_size,
                                  clf_mem_flags flags, clf_extent size, clf_buffer* buffer,
                                  clf_id* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    require_result(buffer);
    Object& owner = call.objects.get(context, Kind::Context, "the receiver");
    const NewBufferSteps steps = begin_new_buffer(owner, host_size, flags, size);
    *buffer = call.results.give_memory(steps.buffer);
    return call.results.give(steps.transfer);
  });
}

int32_t clf_transfer_next(clf_frame* frame, clf_id transfer, clf_view* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    return next_step(call.objects.get(transfer, kTransferKind, "the transfer"));
  });
}
