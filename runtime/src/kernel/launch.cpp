#include "kernel/launch.hpp"

#include "base/inputs.hpp"
#include "command/command.hpp"
#include "kernel/kernel.hpp"
#include "queue/waits.hpp"

namespace clframe {
namespace {

/// A wait list that is short enough to need no `Pins`.
class ShortWaitList {
 public:
  explicit ShortWaitList(std::span<const clf_event> ids) : ids_(ids) {}

  /// Pins and checks the events. It says no to a list that `Command` has to handle, or to refuse.
  bool take(const Object& queue) {
    if (ids_.size() > kMost || (ids_.data() == nullptr && !ids_.empty())) return false;
    for (std::size_t i = 0; i < ids_.size(); ++i) {
      Ref& event = events_[i];
      if (kind_of(ids_[i]) == Kind::Event) event = Ref::find(ids_[i]);
      if (!event || event->context != queue.context) return false;
      handles_[i] = native<cl_event>(event.get());
    }
    for (std::size_t i = 0; i < ids_.size(); ++i) check_awaited(*events_[i], i, queue);
    return true;
  }
  [[nodiscard]] cl_uint size() const { return static_cast<cl_uint>(ids_.size()); }
  [[nodiscard]] const cl_event* handles() const { return ids_.empty() ? nullptr : handles_.data(); }

 private:
  static constexpr std::size_t kMost = 4;

  std::span<const clf_event> ids_;
  std::array<Ref, kMost> events_;
  std::array<cl_event, kMost> handles_{};
};

}  // namespace

bool launch_again_after_events(const Launch& launch, clf_event* result) {
  ShortWaitList awaited(launch.wait_for());
  return launch_again(launch, awaited, result);
}

void Launch::check_shape(KernelCore& core) const {
  CheckedShape& last = core.last_shape();
  last.shape = 0;
  if (last.limits == nullptr)
    last.limits = &core.limits_for(native<cl_command_queue>(&core.queue()));
  last.sizes = WorkSizes::of(dimensions(), record_ + kGlobal,
                             has(CLF_LAUNCH_LOCAL_SIZE) ? record_ + kLocal : nullptr,
                             has(CLF_LAUNCH_OFFSET) ? record_ + kOffset : nullptr);
  last.sizes.rounds_up = has(CLF_LAUNCH_ROUND_UP);
  core.check_launch(Fn::clEnqueueNDRangeKernel, *last.limits, last.sizes);
  last.safe_side = last.sizes.safe_side(*last.limits);
  last.local = last.sizes.local_or_null();
  last.offset = last.sizes.offset_or_null();
  last.shape = shape();
}

Ref launch_checked(Pins& pins, const Launch& launch, bool wants_event) {
  Object& queue = pins.get(launch.queue(), Kind::CommandQueue, "queue");
  Object& kernel = pins.get(launch.kernel(), Kind::Kernel, "kernel");
  if (!launch.is_well_formed()) {
    fail(CLF_INVALID_ARGUMENT,
         "a launch has 1 to 3 dimensions and CLF_LAUNCH_ bits, but its shape is ", launch.shape());
  }
  const Arguments given = launch.arguments();
  array_of(given.types, given.count, "the argument types");
  Command command(pins, Fn::clEnqueueNDRangeKernel);
  const cl_event* wait_list = command.wait_list(launch.wait_for().data(), launch.wait_for().size());
  KernelCore& core = core_of(kernel);
  {
    const std::lock_guard lock(core);
    const Signature& signature = core.signature(kernel);
    if (given.count != core.count()) {
      fail(CLF_INVALID_KERNEL_ARGUMENT, "kernel ", signature.name, " takes ", core.count(),
           core.count() == 1 ? " argument" : " arguments", ", but got ", given.count);
    }
    core.bind_to(kernel, queue);
    core.set(kernel, 0, given);
    core.use_arguments(pins, &command);
    launch.enqueue(core, static_cast<cl_uint>(launch.wait_for().size()), wait_list,
                   command.event_out(wants_event));
  }
  return command.enqueued();
}

}  // namespace clframe
