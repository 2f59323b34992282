// What a kernel's core checks of a launch as a whole, and how it explains a driver's refusal.
#include "driver/info.hpp"
#include "kernel/core.hpp"
#include "memory/array.hpp"

namespace clframe {
namespace {

std::string lack_of_code(Platform& platform, cl_device_id device) {
  return text_of("its program was not built for the queue's device, ",
                 info_text<Fn::clGetDeviceInfo>(platform, device, CL_DEVICE_NAME),
                 ": build it for that device too");
}

}  // namespace

void KernelCore::refuse_launch(Fn function, const Refusal& refusal) const {
  raise(driver_failure(refusal.code, function,
                       text_of("kernel ", signature_.name, ": ", refusal.reason)));
}

const KernelLimits& KernelCore::limits_for(cl_command_queue queue) const {
  return limits_on(limits_, *platform_, queue);
}

void KernelCore::check_launch(Fn function, const KernelLimits& limits, WorkSizes& sizes) {
  if (!limits.has_code)
    refuse_launch(function,
                  {CL_INVALID_PROGRAM_EXECUTABLE, lack_of_code(*platform_, limits.device)});
  if (limits.local_variables + local_arguments_ > limits.local_memory) {
    refuse_launch(function, {CL_OUT_OF_RESOURCES,
                             text_of("it needs ", limits.local_variables + local_arguments_,
                                     " bytes of local memory, ", local_arguments_,
                                     " for its arguments and ", limits.local_variables,
                                     " for its variables, but the device has ", limits.local_memory,
                                     " (local_mem_size): use less for each work-group")});
  }
  sizes.default_to_required(limits);
  if (const auto refusal = sizes.round_up()) refuse_launch(function, *refusal);
  if (const auto refusal = sizes.refusal(limits)) refuse_launch(function, *refusal);
  if (was_launched_) return;
  was_launched_ = true;
  program_->was_launched = true;
}

std::string KernelCore::unset_arguments() const {
  std::string text;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    if (slots_[i].was_set) continue;
    const std::string& name = signature_.parameters[i].name;
    text += text_of(text.empty() ? "" : ", ", i, name.empty() ? "" : " (" + name + ")");
  }
  return text.empty() ? text : "these arguments have not been set: " + text;
}

std::string KernelCore::excess_of_constants(cl_device_id device) const {
  const auto largest =
      info<cl_ulong, Fn::clGetDeviceInfo>(*platform_, device, CL_DEVICE_MAX_CONSTANT_BUFFER_SIZE);
  const auto most =
      info<cl_uint, Fn::clGetDeviceInfo>(*platform_, device, CL_DEVICE_MAX_CONSTANT_ARGS);
  std::size_t count = 0;
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    const Object* memory = slots_[i].object;
    if (!signature_.parameters[i].is_constant || memory == nullptr) continue;
    ++count;
    const std::uint64_t size = memory->kind() == Kind::DeviceArray
                                   ? array_state(*memory).layout.bytes()
                                   : memory->as<MemoryState>().size;
    if (size <= largest) continue;
    return text_of("argument ", i, " has ", size, " bytes, but the device takes at most ", largest,
                   " as constant memory (max_constant_buffer_size): declare it global const");
  }
  if (count <= most) return {};
  return text_of("it has ", count, " constant arguments, but the device takes at most ", most,
                 " (max_constant_args): declare some global const");
}

std::string KernelCore::cause_of(cl_int status, cl_device_id device, const WorkSizes& sizes) const {
  const auto of_sizes = [&] {
    return sizes.explanation(info<std::size_t, Fn::clGetKernelWorkGroupInfo>(
        *platform_, handle_, device, CL_KERNEL_WORK_GROUP_SIZE));
  };
  switch (status) {
    case CL_INVALID_PROGRAM_EXECUTABLE:
      return lack_of_code(*platform_, device);
    case CL_INVALID_KERNEL_ARGS:
      return unset_arguments();
    case CL_INVALID_GLOBAL_WORK_SIZE:
    case CL_INVALID_WORK_GROUP_SIZE:
    case CL_INVALID_WORK_ITEM_SIZE:
      return of_sizes();
    case CL_OUT_OF_RESOURCES:
      return excess_of_constants(device);
    default:
      return {};
  }
}

void KernelCore::fail_launch(Fn function, cl_int status, const KernelLimits& limits,
                             const WorkSizes& sizes) const {
  std::string cause =
      or_else(std::string(), [&] { return cause_of(status, limits.device, sizes); });
  if (cause.empty())
    cause = text_of(driver_failure(status, function).detail, " (", sizes.text(), ")");
  refuse_launch(function, {status, cause});
}

}  // namespace clframe
