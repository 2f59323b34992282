// What the algorithms know of a device, to choose their kernels and launch shapes.
#pragma once

#include <cstdint>
#include <string>

#include "driver/platform.hpp"

namespace clframe::algorithms {

struct DeviceTraits {
  static DeviceTraits of(Platform& platform, cl_device_id device);

  /// Whether a work-item should walk a long run of elements by itself, with no local memory and no
  /// barriers. Otherwise a work-group shares a tile, as suits a GPU. CLFRAME_ALGORITHMS_FOR, which
  /// is "cpu" or "gpu", overrides the device's type.
  bool is_cpu = false;
  /// Whether a bounds check in each work-item is faster than a second path for whole work-groups.
  /// Intel's CPU compiler makes a vector mask of it, whereas PoCL then uses no vectors.
  bool masks_bounds_checks = false;
  bool has_double = false;
  bool has_exact_division = false;
  std::uint32_t compute_units = 1;
  /// The greatest power of two that a work-group's first dimension may have.
  std::uint32_t largest_group = 1;
  std::uint64_t local_memory = 0;
  /// The most bytes that all the arguments of a kernel may have.
  std::uint64_t argument_bytes = 0;
  std::string name;
};

}  // namespace clframe::algorithms
