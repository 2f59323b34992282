// Where a driver is known to behave in a way that no query tells.
#pragma once

#include <string_view>

#include "os/os.hpp"

namespace clframe {

struct Quirks {
  /// It runs commands inside clFlush, which so hangs while one of them waits for a user event.
  bool flush_blocks = false;
  /// A blocking transfer reports success though it has failed.
  bool hides_failures = false;
  /// It aborts when a user event fails a command whose event no one holds.
  bool needs_held_events = false;
  /// The program cache would make the user wait longer: the driver has a cache of its own, or
  /// asking for a binary compiles the program again.
  bool builds_faster_alone = false;
  /// Its clFinish does not wait for commands that an earlier flush has submitted.
  bool finish_skips_flushed_work = false;

  static Quirks of(std::string_view platform_name) {
    if (platform_name == "Oclgrind") return {.flush_blocks = true};
    if (platform_name == "Portable Computing Language")
      return {.hides_failures = true, .needs_held_events = true, .builds_faster_alone = true};
    if (platform_name == "NVIDIA CUDA")
      return {.builds_faster_alone = os::environment("CUDA_CACHE_DISABLE") != "1"};
    if (platform_name == "rusticl") return {.finish_skips_flushed_work = true};
    return {};
  }
};

}  // namespace clframe
