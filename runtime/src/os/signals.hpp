// Keeping the process's signal handlers. Drivers that are built on LLVM replace fifteen of them
// when they start, and the JVM and CPython depend on theirs.
#pragma once

#include <atomic>
#include <cstdint>
#include <thread>

namespace clframe::os {

/// Puts back the signal handlers that a driver replaces while the guard lives. A driver's handler
/// for SIGFPE still gets the faults of its kernels. Guards may overlap, on any threads.
class SignalGuard {
 public:
  enum class Watch : std::uint8_t {
    AtEnd,
    /// If the process handles SIGSEGV, as a JVM does at any moment, a thread puts the handlers back
    /// within microseconds. This takes a core, so it is for the calls that start a driver.
    Closely,
  };

  explicit SignalGuard(Watch watch = Watch::AtEnd);
  ~SignalGuard();
  SignalGuard(const SignalGuard&) = delete;
  SignalGuard& operator=(const SignalGuard&) = delete;

 private:
  std::atomic<bool> is_over_{false};
  std::thread watcher_;
};

}  // namespace clframe::os
