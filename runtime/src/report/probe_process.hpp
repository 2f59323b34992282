// Both ends of running a probe in a new process.
#pragma once

#include <optional>
#include <span>
#include <string_view>

#include "report/probes.hpp"

namespace clframe::doctor {

/// The first argument of the tool in a process that is to run a probe.
inline constexpr std::string_view kProbeCommand = "doctor-probe";

struct Reply {
  Texts texts;
  /// What went wrong, in words for the user.
  std::optional<std::string> failure;
};

class Prober {
 public:
  /// `command` starts the tool again.
  Prober(Texts command, double seconds) : command_(std::move(command)), seconds_(seconds) {}

  [[nodiscard]] Reply run(Probe probe, const std::string& argument = {}) const;

 private:
  Texts command_;
  double seconds_;
};

/// The new process's part. It ends the process without running exit handlers, in which a faulty
/// driver could hang.
[[noreturn]] void answer_and_exit(clf_frame& frame, std::span<const std::string> request);

}  // namespace clframe::doctor
