#include "program/kernel_names.hpp"

#include <algorithm>
#include <span>

#include "driver/info.hpp"
#include "program/program.hpp"

namespace clframe {
namespace {

constexpr std::size_t kMostListed = 24;

/// The end of a sentence that starts with "the program has no" or the like.
std::string missing_name(std::string_view name, const std::vector<std::string>& choices) {
  std::vector<std::string_view> listed(choices.begin(), choices.end());
  const std::string_view near = closest_to(name, listed);
  listed.resize(std::min(listed.size(), kMostListed));
  return text_of(
      "kernel named \"", name, "\"", near.empty() ? "." : text_of(": did you mean \"", near, "\"?"),
      choices.empty() ? " It has none" : " It has ", joined(listed, ", "),
      listed.size() < choices.size() ? text_of(" and ", choices.size() - listed.size(), " more")
                                     : "");
}

}  // namespace

cl_kernel create_kernel(const Object& program, cl_program handle, const char* name,
                        cl_int* status) {
  cl_kernel made = program.platform->function<Fn::clCreateKernel>()(handle, name, status);
  if (*status != CL_INVALID_KERNEL_NAME) return made;
  std::vector<std::string> choices;
  try {
    choices = kernel_names_of(program);
  } catch (const Failure& failure) {
    // Some drivers blame the name when the program has not been built.
    if (failure.code == CL_INVALID_PROGRAM_EXECUTABLE) *status = failure.code;
    return made;
  }
  raise(driver_failure(*status, Fn::clCreateKernel,
                       "the program has no " + missing_name(name, choices)));
}

cl_program create_program_with_built_in_kernels(const Object& context, cl_context handle,
                                                cl_uint device_count, const cl_device_id* devices,
                                                const char* names, cl_int* status) {
  constexpr Fn kFunction = Fn::clCreateProgramWithBuiltInKernels;
  Platform& platform = *context.platform;
  std::vector<std::string> choices;
  for (cl_device_id device : std::span(devices, device_count)) {
    const std::string list =
        info_text<Fn::clGetDeviceInfo>(platform, device, CL_DEVICE_BUILT_IN_KERNELS);
    for (const std::string_view each : split_list(list, ";")) choices.emplace_back(each);
  }
  // An unknown name crashes Rusticl at once, and Intel's driver when the program is released.
  std::vector<std::string_view> wanted = split_list(names, ";");
  if (wanted.empty()) wanted.emplace_back();
  for (const std::string_view name : wanted) {
    if (std::ranges::find(choices, name) != choices.end()) continue;
    raise(driver_failure(CL_INVALID_VALUE, kFunction,
                         "the device has no built-in " + missing_name(name, choices)));
  }
  return platform.function<kFunction>()(handle, device_count, devices, names, status);
}

}  // namespace clframe
