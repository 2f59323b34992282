// What holds for the whole process: forks, the exit, and the debugging switches.
#pragma once

#include <atomic>
#include <cstdint>

namespace clframe {

/// The one object of a type. It is never destroyed: drivers call back, and other threads go on,
/// while static destructors run.
template <class T>
T& immortal() {
  static T* const object = new T;
  return *object;
}

namespace process {

enum Mode : std::uint8_t { kForked = 1, kExiting = 2, kTracing = 4, kReportingLeaks = 8 };

/// One word, so that a call pays one load for all of them.
inline std::atomic<std::uint8_t> modes{0};

inline bool is(unsigned any_of) { return (modes.load(std::memory_order_relaxed) & any_of) != 0; }
inline bool is_forked() { return is(kForked); }
/// Whether the driver must be left alone, short of what the user asks for outright.
inline bool is_inert() { return is(kForked | kExiting); }

/// Reads the environment, once.
void start();
/// From here on a fork is fatal to OpenCL.
void drivers_are_loaded();
/// Has the runtime shut down before the exit handlers that drivers have registered so far.
void exit_before_drivers();
void refuse_if_forked();

}  // namespace process
}  // namespace clframe
