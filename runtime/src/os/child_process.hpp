// Runs another program to its end, and collects what it prints.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <vector>

namespace clframe::os {

struct ChildResult {
  enum class End : std::uint8_t { NotStarted, Ended, TimedOut };

  End end = End::NotStarted;
  /// Why it did not start, or how it ended, as in "crashed (Aborted)".
  std::string reason;
  /// Standard output and error together. Of a very long output, only the end is kept.
  std::string output;
};

/// The first word is a path, and all are UTF-8 on Windows. The child gets this process's variables
/// and no input, and is killed when the time is up.
ChildResult run_child(const std::vector<std::string>& command,
                      std::chrono::duration<double> timeout);

}  // namespace clframe::os
