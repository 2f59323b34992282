#include "driver/quirks.hpp"

#include "os/os.hpp"

namespace clframe {

Quirks Quirks::of(std::string_view platform_name, Version version) {
  if (platform_name == "Oclgrind") {
    return {.flush_blocks = true,
            .needs_serial_calls = true,
            .crashes_on_stray_options = true,
            .inlining_breaks_structs = true,
            .log_name_despite_line = "input.cl"};
  }
  if (platform_name == "Portable Computing Language") {
    return {.hides_failures = true,
            .needs_held_events = true,
            .failure_breaks_order = true,
            .failure_races_with_ends = true,
            .builds_faster_alone = true,
            .build_drops_other_devices = true};
  }
  if (platform_name == "NVIDIA CUDA") {
    return {.copies_small_writes_early = true,
            .has_32_bit_memory_offsets = true,
            .builds_faster_alone = os::environment("CUDA_CACHE_DISABLE") != "1",
            .has_32_bit_work_offsets = true,
            .argument_info_needs_parameters = true,
            .log_name_despite_line = "<kernel>"};
  }
  if (platform_name == "rusticl") {
    return {.finish_skips_flushed_work = true,
            .waits_block_each_other = true,
            .has_32_bit_work_sizes = true,
            .counts_local_variables_twice = true,
            .crashes_on_stray_options = true,
            .splits_options_at_quotes = true};
  }
  if (platform_name == "Intel(R) OpenCL") {
    return {.writes_return_early = true,
            .early_queue_release_hangs = true,
            .out_of_order_waits_deadlock = true};
  }
  // An older driver that we have not met may also let a blocking write return early.
  return {.writes_return_early = version < Version{3, 0, 0}};
}

}  // namespace clframe
