// A launch. One like the kernel's last, on the same queue, takes the kernel's lock and no other
// locked instruction. Any other goes through `Call`, and binds its kernel and queue for the next.
#include <clframe/launch.h>

#include <cstddef>

#include "kernel/core.hpp"
#include "kernel/kernel.hpp"
#include "memory/pool.hpp"

namespace clframe {
namespace {

/// The caller's record, which needs no alignment.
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
    const std::uint32_t rest =
        shape() & ~(CLF_LAUNCH_LOCAL_SIZE | CLF_LAUNCH_OFFSET | CLF_LAUNCH_WAIT);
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
    const auto global = Arguments::at<std::size_t>(record_ + kGlobal, i);
    last.sizes.global.at(i) = global;
    return global <= last.safe_side &&
           ((parts & CLF_LAUNCH_LOCAL_SIZE) == 0 ||
            Arguments::at<std::size_t>(record_ + kLocal, i) == last.sizes.local.at(i)) &&
           ((parts & CLF_LAUNCH_OFFSET) == 0 ||
            Arguments::at<std::size_t>(record_ + kOffset, i) == last.sizes.offset.at(i));
  }

  [[gnu::noinline]] void check_shape(KernelCore& core) const {
    CheckedShape& last = core.last_shape();
    last.shape = 0;
    if (last.limits == nullptr)
      last.limits = &core.limits_for(native<cl_command_queue>(&core.queue()));
    last.sizes = WorkSizes::of(dimensions(), record_ + kGlobal,
                               has(CLF_LAUNCH_LOCAL_SIZE) ? record_ + kLocal : nullptr,
                               has(CLF_LAUNCH_OFFSET) ? record_ + kOffset : nullptr);
    core.check_launch(Fn::clEnqueueNDRangeKernel, *last.limits, last.sizes);
    last.safe_side = last.sizes.safe_side(*last.limits);
    last.local = last.sizes.local_or_null();
    last.offset = last.sizes.offset_or_null();
    last.shape = shape();
  }

  const char* record_;
};

void launch_in(Call& call, const clf_launch* record, clf_event* result) {
  Call::values(record, 1, "the launch");
  const Launch launch(record);
  Object& queue = call.object(launch.queue(), Kind::CommandQueue, "queue");
  Object& kernel = call.object(launch.kernel(), Kind::Kernel, "kernel");
  if (!launch.is_well_formed()) {
    fail(CLF_INVALID_ARGUMENT,
         "a launch has 1 to 3 dimensions and CLF_LAUNCH_ bits, but its shape is ", launch.shape());
  }
  const Arguments given = launch.arguments();
  Call::values(given.types, given.count, "the argument types");
  const cl_event* wait_list = call.wait_list(launch.wait_for().data(), launch.wait_for().size());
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
    for (Ref& each : core.usable_objects(call)) call.pin(std::move(each));
    call.driver(Fn::clEnqueueNDRangeKernel);
    call.label(signature.name);
    launch.enqueue(core, static_cast<cl_uint>(launch.wait_for().size()), wait_list,
                   call.event_out(result != nullptr));
  }
  const clf_event event = call.enqueued();
  if (result != nullptr) *result = event;
}

[[gnu::noinline]] std::int32_t launch_with_care(clf_frame* frame, const char* name,
                                                const clf_launch* record, clf_event* result) {
  return operation(frame, name, [&](Call& call) { launch_in(call, record, result); });
}

/// The second and last try of a launch that found the device full. `operation` would add a third.
[[gnu::cold, gnu::noinline]] std::int32_t launch_after_trim(clf_frame* frame, const char* name,
                                                            const clf_launch* record,
                                                            clf_event* result) {
  return guarded(frame, name, [&] {
    Call call(*frame);
    launch_in(call, record, result);
    call.succeed();
  });
}

/// Says whether the launch was like the last, and so has been made.
[[gnu::always_inline]] inline bool launch_again(const Launch& launch, clf_event* result) {
  const Object* slot = table::slot_of(launch.kernel());
  KernelCore* core = slot != nullptr ? slot->binder.load(std::memory_order_acquire) : nullptr;
  if (core == nullptr || !launch.is_well_formed() || launch.has(CLF_LAUNCH_WAIT)) return false;
  std::unique_lock lock(*core);
  const Arguments given = launch.arguments();
  if (!core->is_bound_to(launch.kernel(), launch.queue()) || given.count != core->count() ||
      (given.types == nullptr && given.count != 0) || core->kernel().context->needs_care()) {
    return false;
  }
  core->set(core->kernel(), 0, given);
  cl_event event = nullptr;
  launch.enqueue(*core, 0, nullptr, result != nullptr ? &event : nullptr);
  const bool must_throttle = core->queue().as<QueueState>().count_command();
  if (result == nullptr && !must_throttle) return true;

  const Ref queue(core->queue());
  lock.unlock();
  if (must_throttle) queue->as<QueueState>().throttle();
  if (result != nullptr) {
    Platform::require_made(event, Fn::clEnqueueNDRangeKernel);
    *result = publish(wrap_new(Kind::Event, event, *queue));
  }
  return true;
}

[[gnu::always_inline]] inline std::int32_t launch(clf_frame* frame, const char* name,
                                                  const clf_launch* record, clf_event* result) {
  if (frame != nullptr && record != nullptr && !process::is(process::kForked | process::kTracing)) {
    try {
      if (launch_again(Launch(record), result)) return CLF_SUCCESS;
    } catch (const Failure& failure) {
      if (!trim_pools_after(failure)) return report_exception(*frame, name);
      return launch_after_trim(frame, name, record, result);
    } catch (...) {
      return report_exception(*frame, name);
    }
  }
  return launch_with_care(frame, name, record, result);
}

}  // namespace
}  // namespace clframe

int32_t clf_kernel_launch(clf_frame* frame, const clf_launch* launch) {
  return clframe::launch(frame, __func__, launch, nullptr);
}

int32_t clf_kernel_launch_async(clf_frame* frame, const clf_launch* launch, clf_event* result) {
  if (result == nullptr)
    return clframe::guarded(frame, __func__, [] { clframe::require_result(nullptr); });
  return clframe::launch(frame, __func__, launch, result);
}
