// The experiments of `doctor`. Each is meant for a new process, since drivers crash and hang, and
// since what a process has loaded changes what it can load.
#pragma once

#include <clframe/base.h>

#include <cstdint>
#include <string>
#include <vector>

namespace clframe::doctor {

using Texts = std::vector<std::string>;

enum class Probe : std::uint8_t {
  /// Gives the path of the ICD loader. It starts no driver.
  Loader,
  /// Gives the loader's name and version, or nothing.
  LoaderName,
  /// Takes a driver's library, starts it as a loader does, and gives its platforms' names.
  Driver,
  /// As `Driver`, after the loader has loaded all other drivers.
  DriverAfterOthers,
  /// As `Driver`, after the system's libstdc++ has been loaded, as NumPy has it loaded.
  DriverAfterCppLibrary,
  /// Gives for each platform its name, the count of its devices, and their names.
  Platforms,
  /// Gives the preferred device's position among all devices.
  Preferred,
  /// Takes a device's position among all devices, and runs a test kernel there.
  Kernel,
};

/// Throws a `Failure` whose detail is the whole message for the user.
Texts perform(clf_frame& frame, Probe probe, const std::string& argument);

}  // namespace clframe::doctor
