#include "kernel/limits.hpp"

#include <algorithm>

#include "driver/info.hpp"
#include "program/program.hpp"
#include "program/targets.hpp"
#include "queue/context.hpp"

namespace clframe {
namespace {

/// Some compilers count a few bytes of local memory that a launch does not need, so the size of a
/// kernel's local variables is rounded down to a multiple of this.
constexpr std::uint64_t kLocalPadding = 16;

void read_device(KernelLimits& limits, const Object& device) {
  Platform& platform = *device.platform;
  const bool is_narrow = platform.quirks().has_32_bit_work_sizes ||
                         info<cl_uint, Fn::clGetDeviceInfo>(device, CL_DEVICE_ADDRESS_BITS) == 32;
  if (is_narrow) limits.global_size = std::numeric_limits<std::uint32_t>::max();
  if (platform.quirks().has_32_bit_work_offsets)
    limits.global_offset = std::numeric_limits<std::uint32_t>::max();
  limits.group_size = info<std::size_t, Fn::clGetDeviceInfo>(device, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  const auto sides = info_list<std::size_t, Fn::clGetDeviceInfo>(platform, limits.device,
                                                                 CL_DEVICE_MAX_WORK_ITEM_SIZES);
  std::copy_n(sides.begin(), std::min(sides.size(), limits.group_sides.size()),
              limits.group_sides.begin());
  limits.local_memory = info<cl_ulong, Fn::clGetDeviceInfo>(device, CL_DEVICE_LOCAL_MEM_SIZE);
}

void read_kernel(KernelLimits& limits, const Object& kernel, bool reads_local_variables) {
  Platform& platform = *kernel.platform;
  auto* handle = native<cl_kernel>(&kernel);
  limits.required_sides = info<Size3, Fn::clGetKernelWorkGroupInfo>(
      platform, handle, limits.device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  if (!reads_local_variables) return;
  auto size = info<cl_ulong, Fn::clGetKernelWorkGroupInfo>(platform, handle, limits.device,
                                                           CL_KERNEL_LOCAL_MEM_SIZE);
  if (platform.quirks().counts_local_variables_twice) size /= 2;
  limits.local_variables = size - (size % kLocalPadding);
}

}  // namespace

std::vector<KernelLimits> KernelLimits::of(const Object& kernel,
                                           bool may_have_local_arguments_set) {
  std::vector<KernelLimits> all;
  for (const Ref& device : kernel.context->devices) {
    KernelLimits& limits = all.emplace_back();
    limits.device = native<cl_device_id>(device.get());
    limits.has_code = may_have_code_for(program_of(kernel), limits.device);
    if (!limits.has_code) continue;
    try {
      read_device(limits, *device);
      read_kernel(limits, kernel, !may_have_local_arguments_set);
    } catch (const Failure& failure) {
      // These codes say that the driver has no answer, which must not forbid the launch. Intel's
      // blames the kernel when it is asked about a sub-device that the program was not built for.
      constexpr std::array kNoAnswer{CL_INVALID_VALUE, CL_INVALID_DEVICE, CL_INVALID_KERNEL,
                                     CL_INVALID_PROGRAM_EXECUTABLE};
      if (std::ranges::count(kNoAnswer, failure.code) == 0) throw;
    }
  }
  return all;
}

const KernelLimits& limits_on(const std::vector<KernelLimits>& all, Platform& platform,
                              cl_command_queue queue) {
  static constexpr KernelLimits kUnknown;
  if (all.size() == 1) return all.front();
  if (queue == nullptr) return kUnknown;
  auto* device = info<cl_device_id, Fn::clGetCommandQueueInfo>(platform, queue, CL_QUEUE_DEVICE);
  auto found = std::ranges::find(all, device, &KernelLimits::device);
  if (found == all.end()) {
    // A queue may be on a part of one of the context's devices.
    found = std::ranges::find(all, root_of(platform, device), &KernelLimits::device);
  }
  return found != all.end() ? *found : kUnknown;
}

}  // namespace clframe
