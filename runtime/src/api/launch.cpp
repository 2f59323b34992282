// The flat functions that set a kernel's arguments and launch it.
#include <clframe/launch.h>
#include <clframe/programs.h>

#include "base/process.hpp"
#include "call/call.hpp"
#include "kernel/kernel.hpp"
#include "kernel/launch.hpp"
#include "memory/pool.hpp"

using namespace clframe;

namespace {

[[gnu::noinline]] int32_t run_checked(clf_frame* frame, const char* name, const clf_launch* record,
                                      clf_event* result, Tries tries) {
  const auto body = [&](Call& call) {
    array_of(record, 1, "the launch");
    Ref event = launch_checked(call.objects, Launch(record), result != nullptr);
    if (result != nullptr) *result = call.results.give(std::move(event));
  };
  return operation(frame, name, body, tries);
}

/// A launch like the kernel's last needs no `Call`. If it finds the device full, that was the first
/// of its two tries.
[[gnu::always_inline]] inline int32_t run_launch(clf_frame* frame, const char* name,
                                                 const clf_launch* record, clf_event* result) {
  if (frame != nullptr && record != nullptr && !process::is(process::kForked | process::kTracing)) {
    try {
      if (launch_again(Launch(record), result)) return CLF_SUCCESS;
    } catch (const Failure& failure) {
      if (!trim_pools_after(failure)) return report_exception(*frame, name);
      return run_checked(frame, name, record, result, Tries::Once);
    } catch (...) {
      return report_exception(*frame, name);
    }
  }
  return run_checked(frame, name, record, result, Tries::AgainAfterTrim);
}

}  // namespace

int32_t clf_kernel_launch(clf_frame* frame, const clf_launch* launch) {
  return run_launch(frame, __func__, launch, nullptr);
}

int32_t clf_kernel_launch_async(clf_frame* frame, const clf_launch* launch, clf_event* result) {
  if (result == nullptr) return guarded(frame, __func__, [] { require_result(nullptr); });
  return run_launch(frame, __func__, launch, result);
}

int32_t clf_kernel_set_arguments(clf_frame* frame, clf_kernel kernel, uint32_t first,
                                 const uint32_t* types, const uint64_t* values, uint64_t count) {
  return operation(frame, __func__, [&](Call& call) {
    const Object& receiver = call.objects.get(kernel, Kind::Kernel, "the receiver");
    set_arguments(receiver, first,
                  {array_of(types, count, "types"), array_of(values, count, "values"), count});
  });
}

int32_t clf_kernel_parameter_types(clf_frame* frame, clf_kernel kernel, clf_list* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    return call.scratch.list_result(
        parameter_types(call.objects.get(kernel, Kind::Kernel, "the receiver")));
  });
}

int32_t clf_kernel_parameters(clf_frame* frame, clf_kernel kernel, clf_list* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    const auto all = describe_parameters(call.objects.get(kernel, Kind::Kernel, "the receiver"));
    const auto records = call.scratch.allocate<clf_kernel_parameter>(all.size());
    std::ranges::transform(all, records.begin(), [&](const DescribedParameter& each) {
      const Parameter& parameter = each.parameter;
      return clf_kernel_parameter{call.scratch.text_result(parameter.name),
                                  call.scratch.text_result(parameter.type_name),
                                  call.scratch.text_result(parameter.resolved_name),
                                  parameter.size,
                                  parameter.alignment,
                                  each.address_space,
                                  each.access,
                                  each.is_const ? 1U : 0U};
    });
    return call.scratch.list_result(records);
  });
}

int32_t clf_kernel_refuse_argument(clf_frame* frame, clf_kernel kernel, uint32_t index,
                                   const char* got, uint64_t got_size) {
  return operation(frame, "clf_kernel_launch", [&](Call& call) {
    const Object& receiver = call.objects.get(kernel, Kind::Kernel, "the receiver");
    refuse_argument(receiver, index, call.scratch.text(got, got_size, "got"));
  });
}
