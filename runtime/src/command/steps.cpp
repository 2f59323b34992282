#include "command/steps.hpp"

#include "driver/info.hpp"
#include "memory/formulas.hpp"
#include "memory/mem_object.hpp"
#include "memory/own_queues.hpp"
#include "queue/status.hpp"

namespace clframe {
namespace {

struct Steps : State {
  Steps(Transfer::Route route, std::shared_ptr<PinnedMemory> ring)
      : transfer(std::move(route), std::move(ring)) {}

  std::mutex mutex;
  Transfer transfer;
  /// If the host may not write the new buffer, the steps fill a temporary one, which is then
  /// copied.
  Ref temporary;
  Ref target;

  void copy_to_target() {
    Platform& platform = *target->platform;
    cl_event event = nullptr;
    platform.invoke<Fn::clEnqueueCopyBuffer>(
        AnyHandle{target->context->part<OwnQueues>().get().get()}, native<cl_mem>(temporary.get()),
        native<cl_mem>(target.get()), 0U, 0U, temporary->as<MemoryState>().size, 0U, nullptr,
        &event);
    const Handle owned = own_handle(platform, Kind::Event, event);
    wait_for_success(platform, event);
    target = {};
  }
};

}  // namespace

bool is_write_direction(std::uint32_t direction) {
  if (direction > CLF_TRANSFER_WRITE)
    fail(CLF_INVALID_ARGUMENT, "the direction must be read or write, not ", direction);
  return direction == CLF_TRANSFER_WRITE;
}

Ref begin_steps(Pins& pins, const BufferTransfer& checked) {
  return new_object(kTransferKind, &pins.receiver(),
                    std::make_shared<Steps>(checked.route(), checked.ring_if_wanted()));
}

NewBufferSteps begin_new_buffer(Object& context, std::uint64_t host_size, cl_mem_flags flags,
                                clf_extent size) {
  const std::uint64_t length = transfer_size(host_size, size);
  const Ref made =
      new_buffer(context, formula::host_flags(flags, CL_MEM_COPY_HOST_PTR) & ~CL_MEM_COPY_HOST_PTR,
                 length, nullptr);
  made->as<MemoryState>().is_copy_of_host = true;
  const bool is_writable = (flags & (CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS)) == 0;
  const Ref filled = is_writable ? made : new_buffer(context, 0, length, nullptr);
  auto steps = std::make_shared<Steps>(
      Transfer::Route{Ref(context), filled, true, 0, length, {}},
      wants_staging(*context.context, length, true) ? borrow_ring(*context.context) : nullptr);
  if (!is_writable) {
    steps->temporary = filled;
    steps->target = made;
  }
  return {made, new_object(kTransferKind, &context, std::move(steps))};
}

clf_view next_step(const Object& transfer) {
  auto& steps = transfer.as<Steps>();
  const std::lock_guard lock(steps.mutex);
  const clf_view view = steps.transfer.next();
  if (view.size == 0 && steps.target) steps.copy_to_target();
  return view;
}

}  // namespace clframe
