// Launching a kernel. A launch like the kernel's last, on a recent queue, takes the kernel's lock
// and no other locked instruction. It is defined here so that the flat function can inline it. Any
// other launch goes through `Command`, and binds its kernel and its queue for the next one.
#pragma once

#include <clframe/launch.h>

#include <cstddef>
#include <mutex>

#include "kernel/core.hpp"

namespace clframe {

/// Reads the caller's clf_launch, which needs no alignment.
class Launch {
 public:
  explicit Launch(const clf_launch* record) : record_(reinterpret_cast<const char*>(record)) {}

  [[nodiscard]] clf_id kernel() const { return field<clf_id>(offsetof(clf_launch, kernel)); }
  [[nodiscard]] clf_id queue() const { return field<clf_id>(offsetof(clf_launch, queue)); }
  [[nodiscard]] std::uint32_t shape() const {
    return field<std::uint32_t>(offsetof(clf_launch, shape));
  }
  [[nodiscard]] std::uint32_t dimensions() const { return shape() & CLF_LAUNCH_DIMENSIONS_MASK; }
  [[nodiscard]] bool has(std::uint32_t part) const { return (shape() & part) != 0; }
  [[nodiscard]] bool is_well_formed() const {
    const std::uint32_t rest = shape() & ~(CLF_LAUNCH_LOCAL_SIZE | CLF_LAUNCH_OFFSET |
                                           CLF_LAUNCH_WAIT | CLF_LAUNCH_ROUND_UP);
    return rest >= 1 && rest <= 3;
  }
  [[nodiscard]] Arguments arguments() const {
    return {field<const void*>(offsetof(clf_launch, argument_types)), record_ + sizeof(clf_launch),
            field<std::uint32_t>(offsetof(clf_launch, argument_count))};
  }
  [[nodiscard]] std::span<const clf_event> wait_for() const {
    if (!has(CLF_LAUNCH_WAIT)) return {};
    return {field<const clf_event*>(offsetof(clf_launch, wait_for)),
            field<std::uint64_t>(offsetof(clf_launch, wait_for_count))};
  }

  /// The core must be bound to the launch's kernel and queue, and have its arguments.
  [[gnu::always_inline]] void enqueue(KernelCore& core, cl_uint waits, const cl_event* wait_list,
                                      cl_event* event) const {
    CheckedShape& last = core.last_shape();
    if (!reuse_shape(last)) [[unlikely]]
      check_shape(core);
    const Object& kernel = core.kernel();
    const cl_int status = kernel.platform->function<Fn::clEnqueueNDRangeKernel>()(
        native<cl_command_queue>(&core.queue()), native<cl_kernel>(&kernel), last.sizes.dimensions,
        last.offset, last.sizes.global.data(), last.local, waits, wait_list, event);
    if (status != 0) core.fail_launch(Fn::clEnqueueNDRangeKernel, status, *last.limits, last.sizes);
  }

 private:
  static constexpr std::size_t kGlobal = offsetof(clf_launch, global_size);
  static constexpr std::size_t kLocal = offsetof(clf_launch, local_size);
  static constexpr std::size_t kOffset = offsetof(clf_launch, offset);

  template <class T>
  [[nodiscard]] T field(std::size_t offset) const {
    return Arguments::at<T>(record_ + offset, 0);
  }

  /// Says whether the last launch's checks hold for this one, and if so takes its global size.
  [[nodiscard, gnu::always_inline]] bool reuse_shape(CheckedShape& last) const {
    const std::uint32_t own = shape();
    if (own != last.shape) return false;
    if (own == 1) return reuse_side(last, 0, 0);
    const std::uint32_t count = own & CLF_LAUNCH_DIMENSIONS_MASK;
    return reuse_side(last, 0, own) &&
           (count == 1 || (reuse_side(last, 1, own) && (count == 2 || reuse_side(last, 2, own))));
  }

  [[nodiscard, gnu::always_inline]] bool reuse_side(CheckedShape& last, std::size_t i,
                                                    std::uint32_t parts) const {
    const auto given = Arguments::at<std::size_t>(record_ + kGlobal, i);
    const std::size_t global =
        (parts & CLF_LAUNCH_ROUND_UP) != 0 ? next_multiple(given, last.sizes.local.at(i)) : given;
    last.sizes.global.at(i) = global;
    return given <= global && global <= last.safe_side &&
           ((parts & CLF_LAUNCH_LOCAL_SIZE) == 0 ||
            Arguments::at<std::size_t>(record_ + kLocal, i) == last.sizes.local.at(i)) &&
           ((parts & CLF_LAUNCH_OFFSET) == 0 ||
            Arguments::at<std::size_t>(record_ + kOffset, i) == last.sizes.offset.at(i));
  }

  void check_shape(KernelCore& core) const;

  const char* record_;
};

/// Checks the launch in full, and enqueues it. Gives its event, if that is wanted.
Ref launch_checked(Pins& pins, const Launch& launch, bool wants_event);

/// The wait list of a launch that has none.
struct NoWaitList {
  static bool take(const Object& /*queue*/) { return true; }
  static cl_uint size() { return 0; }
  static const cl_event* handles() { return nullptr; }
};

/// Enqueues the launch if it is like one of the kernel's last, and says whether it did. `result` is
/// null unless an event is wanted.
template <class WaitList>
[[gnu::always_inline]] inline bool launch_again(const Launch& launch, WaitList& awaited,
                                                clf_event* result) {
  const Object* slot = table::slot_of(launch.kernel());
  KernelCore* core = slot != nullptr ? slot->binder.load(std::memory_order_acquire) : nullptr;
  if (core == nullptr || !launch.is_well_formed()) return false;
  std::unique_lock lock(*core);
  const Arguments given = launch.arguments();
  if (!core->resume(launch.kernel(), launch.queue()) || given.count != core->count() ||
      (given.types == nullptr && given.count != 0) || !core->kernel().context->allows_shortcut() ||
      !awaited.take(core->queue())) {
    return false;
  }
  core->set(core->kernel(), 0, given);
  if (!core->try_order()) return false;
  cl_event event = nullptr;
  launch.enqueue(*core, awaited.size(), awaited.handles(), result != nullptr ? &event : nullptr);
  const bool must_throttle = core->queue().as<QueueState>().count_command();
  if (result != nullptr) {
    Platform::require_made(event, Fn::clEnqueueNDRangeKernel);
    *result = publish(wrap_made(Kind::Event, event, core->queue()));
  }
  if (must_throttle) [[unlikely]] {
    const Ref queue(core->queue());
    lock.unlock();
    queue->as<QueueState>().throttle();
  }
  return true;
}

/// As above, for a launch that has a wait list.
bool launch_again_after_events(const Launch& launch, clf_event* result);

[[gnu::always_inline]] inline bool launch_again(const Launch& launch, clf_event* result) {
  if (launch.has(CLF_LAUNCH_WAIT)) return launch_again_after_events(launch, result);
  NoWaitList none;
  return launch_again(launch, none, result);
}

}  // namespace clframe
