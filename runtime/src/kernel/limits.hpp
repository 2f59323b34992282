// What a kernel may ask of a device. It is read once, before any of the kernel's arguments is set.
#pragma once

#include <array>
#include <limits>
#include <vector>

#include "driver/platform.hpp"

namespace clframe {

using Size3 = std::array<std::size_t, 3>;

/// A kernel's limits on one device. One that the driver does not report keeps its default value,
/// which refuses nothing.
struct KernelLimits {
  static constexpr std::uint64_t kNone = std::numeric_limits<std::uint64_t>::max();

  /// One for each device of the kernel's context. If others may have set its local arguments, the
  /// driver's count of local memory includes those, and so is not used.
  static std::vector<KernelLimits> of(const Object& kernel, bool may_have_local_arguments_set);

  cl_device_id device = nullptr;
  bool has_code = true;  ///< Whether the kernel's program was built for the device.
  std::uint64_t global_size = kNone;
  std::uint64_t global_offset = kNone;
  std::uint64_t group_size = kNone;
  Size3 group_sides{kNone, kNone, kNone};
  Size3 required_sides{};  ///< From `reqd_work_group_size`; zeros if the kernel has none.
  std::uint64_t local_memory = kNone;
  std::uint64_t local_variables = 0;  ///< The bytes of local memory that the kernel declares.
};

/// The entry for the device that a queue runs on. The queue is null if it is not known.
const KernelLimits& limits_on(const std::vector<KernelLimits>& all, Platform& platform,
                              cl_command_queue queue);

}  // namespace clframe
