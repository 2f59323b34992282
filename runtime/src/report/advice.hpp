// The longer pieces of advice that `doctor` gives.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace clframe::doctor {

inline constexpr std::string_view kInstallALoader =
    "Install an ICD loader (Debian and Ubuntu: apt install ocl-icd-libopencl1), or set "
    "CLFRAME_OPENCL to the path of one.";
inline constexpr std::string_view kInstallADriver =
    "Install the OpenCL driver of your GPU's maker, or PoCL to run on the CPU (Debian and Ubuntu: "
    "apt install pocl-opencl-icd).";

/// For a platform or a driver, by its name, that offers no device.
std::string advice_for_no_device(const std::string& name);

/// For a device on which the test kernel has failed in this way.
std::string advice_for_failed_kernel(const std::string& device, std::string_view failure);

/// What to do if a driver failed to load because the process has too old a libstdc++. It is empty
/// for any other failure.
std::optional<std::string> cpp_library_advice(const std::string& driver, std::string_view failure);

}  // namespace clframe::doctor
