// The sizes of a launch: their checks against a device's limits, and why a driver refused them.
#pragma once

#include <optional>
#include <string>

#include "kernel/limits.hpp"

namespace clframe {

/// A launch that must not reach the driver, with the code that the specification gives it.
struct Refusal {
  cl_int code;
  std::string reason;
};

/// Rounds `size` up to a multiple of `step`, which is not 0. On overflow the result is below
/// `size`.
inline std::size_t next_multiple(std::size_t size, std::size_t step) {
  const std::size_t rest = size % step;
  return rest == 0 ? size : size + (step - rest);
}

/// The dimensions that a launch lacks have sizes of 1 and an offset of 0.
struct WorkSizes {
  /// Each array has `dimensions` elements, at most 3, and needs no alignment. `local` and `offset`
  /// may be null.
  static WorkSizes of(cl_uint dimensions, const void* global, const void* local,
                      const void* offset);

  [[nodiscard]] const std::size_t* local_or_null() const {
    return has_local ? local.data() : nullptr;
  }
  [[nodiscard]] const std::size_t* offset_or_null() const {
    return has_offset ? offset.data() : nullptr;
  }

  /// Takes the kernel's required work-group size as the local size, unless one was given.
  void default_to_required(const KernelLimits& limits);
  /// Rounds the global size up to the local size, if `rounds_up`. Gives a refusal on overflow.
  [[nodiscard]] std::optional<Refusal> round_up();
  /// Gives a refusal for sizes that some drivers crash on, hang on, or run wrongly.
  [[nodiscard]] std::optional<Refusal> refusal(const KernelLimits& limits) const;
  /// With the same offset, `refusal` accepts every global size that has no side above this.
  [[nodiscard]] std::uint64_t safe_side(const KernelLimits& limits) const;
  /// Why the driver refused the sizes, given the kernel's own limit on a work-group. Empty if no
  /// cause is found. Drivers run valid launches above that limit, so `refusal` does not apply it.
  [[nodiscard]] std::string explanation(std::uint64_t kernel_group_size) const;
  /// The sizes for a message, such as "global size 64x32, local size 8x8".
  [[nodiscard]] std::string text() const;

  cl_uint dimensions = 0;
  bool has_local = false;
  bool has_offset = false;
  bool rounds_up = false;
  Size3 global{1, 1, 1};
  Size3 local{1, 1, 1};
  Size3 offset{};
};

}  // namespace clframe
