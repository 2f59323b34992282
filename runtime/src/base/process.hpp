// What holds for the whole process: forks, the exit, and the debugging switches.
#pragma once

#include <atomic>
#include <cstdint>

namespace clframe {

/// The process-wide instance of a type. It is never destroyed, because drivers' callbacks and other
/// threads may still use it while static destructors run.
template <class T>
T& immortal() {
  static T* const object = new T;
  return *object;
}

namespace process {

enum Mode : std::uint8_t { kForked = 1, kExiting = 2, kTracing = 4, kReportingLeaks = 8 };

/// All the modes are in one word, so that a call tests them with one load.
inline std::atomic<std::uint8_t> modes{0};

inline bool is(unsigned any_of) { return (modes.load(std::memory_order_relaxed) & any_of) != 0; }
inline bool is_forked() { return is(kForked); }
/// Whether the process is exiting or is a forked child. The runtime then releases nothing, and
/// calls the driver only when the user asks for it.
inline bool is_inert() { return is(kForked | kExiting); }

/// Starts to watch for forks and for the exit. Call it once, before the functions below.
void watch(void (*on_exit)());
/// Notes that a driver has been loaded. From then on, a forked child can't use OpenCL.
void drivers_are_loaded();
/// Registers the exit handler again, so that it runs before those that drivers have added so far.
void exit_before_drivers();
void refuse_if_forked();

}  // namespace process
}  // namespace clframe
