#include "report/probes.hpp"

#include <clframe/clframe.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <numeric>
#include <optional>
#include <span>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "driver/loader.hpp"
#include "os/inspection.hpp"
#include "os/os.hpp"

namespace clframe::doctor {
namespace {

using FindFunction = void* (*)(const char*);
using NameBuffer = std::array<char, 1024>;

/// Makes flat calls, as a user's program does. It closes nothing, since the process is about to
/// end.
class FlatCalls {
 public:
  explicit FlatCalls(clf_frame& frame) : frame_(frame) {}

  template <class Function, class... Arguments>
  void run(Function function, Arguments... arguments) const {
    if (const std::int32_t status = function(&frame_, arguments...); status != CLF_SUCCESS)
      fail(status, static_cast<const char*>(frame_.error->message.data));
  }

  template <class Result = clf_id, class Function, class... Arguments>
  Result get(Function function, Arguments... arguments) const {
    Result result{};
    run(function, arguments..., &result);
    return result;
  }

  template <class Function, class... Arguments>
  std::span<const clf_id> ids(Function function, Arguments... arguments) const {
    const auto found = get<clf_list>(function, arguments...);
    return {static_cast<const clf_id*>(found.data), found.count};
  }

  template <class Function>
  std::string name(Function function, clf_id owner) const {
    return static_cast<const char*>(get<clf_text>(function, owner).data);
  }

 private:
  clf_frame& frame_;
};

std::string loader_path() {
  const void* function = loader::find_named("clGetPlatformIDs");
  if (function == nullptr) {
    fail(CLF_NO_LOADER, os::environment("CLFRAME_OPENCL"),
         " is not an OpenCL loader: it has no clGetPlatformIDs");
  }
  return os::file_holding(function);
}

Texts loader_name() {
  constexpr cl_uint kLoaderVersion = 2;
  constexpr cl_uint kLoaderName = 3;
  const auto find =
      reinterpret_cast<FindFunction>(loader::find_named("clGetExtensionFunctionAddress"));
  const auto ask = reinterpret_cast<cl_int (*)(cl_uint, std::size_t, void*, std::size_t*)>(
      find != nullptr ? find("clGetICDLoaderInfoOCLICD") : nullptr);
  if (ask == nullptr) return {};
  NameBuffer name{};
  NameBuffer version{};
  ask(kLoaderName, name.size() - 1, name.data(), nullptr);
  ask(kLoaderVersion, version.size() - 1, version.data(), nullptr);
  return {text_of(name.data(), " ", version.data())};
}

/// The processor that an ELF file is built for; empty for any other file.
std::string processor_of(const std::string& path) {
  constexpr std::array<std::pair<unsigned, const char*>, 6> kMachines{
      {{3, "x86"}, {21, "ppc64"}, {40, "arm"}, {62, "x86-64"}, {183, "aarch64"}, {243, "riscv"}}};
  std::string header(20, '\0');
  std::ifstream(path, std::ios::binary).read(header.data(), std::ssize(header));
  if (!header.starts_with("\177ELF")) return {};
  const unsigned machine =
      static_cast<unsigned char>(header[18]) + (256U * static_cast<unsigned char>(header[19]));
  for (const auto& [code, name] : kMachines) {
    if (code == machine) return name;
  }
  return text_of("machine ", machine);
}

void* open_driver(const std::string& path) {
  std::string reason;
  if (void* library = os::open_library(path, reason)) return library;
  // The system reports a library for another processor as missing.
  const std::string theirs = processor_of(path);
  const std::string ours = processor_of(os::own_program());
  if (!theirs.empty() && !ours.empty() && theirs != ours)
    fail(CLF_NO_DEVICE, path, " is built for ", theirs, ", but this program is ", ours);
  fail(CLF_NO_DEVICE, reason);
}

std::string name_of_native_platform(cl_platform_id platform) {
  // Every handle starts with its dispatch table, whose second entry is clGetPlatformInfo.
  void** table = *reinterpret_cast<void***>(platform);
  const auto ask = reinterpret_cast<Prototype<Fn::clGetPlatformInfo>::Pointer>(table[1]);
  NameBuffer name{};
  ask(platform, CL_PLATFORM_NAME, name.size() - 1, name.data(), nullptr);
  return name.data();
}

Texts start_driver(void* library, const std::string& path) {
  constexpr cl_int kNoPlatformHere = -1001;
  const auto find =
      reinterpret_cast<FindFunction>(os::find_symbol(library, "clGetExtensionFunctionAddress"));
  const auto list = reinterpret_cast<Prototype<Fn::clGetPlatformIDs>::Pointer>(
      find != nullptr ? find("clIcdGetPlatformIDsKHR") : nullptr);
  if (list == nullptr)
    fail(CLF_NO_DEVICE, path, " is not an OpenCL driver: it has no clIcdGetPlatformIDsKHR");
  cl_uint count = 0;
  cl_int status = list(0, nullptr, &count);
  if (status == kNoPlatformHere) return {};
  std::vector<cl_platform_id> platforms(status == 0 ? count : 0);
  if (!platforms.empty()) status = list(count, platforms.data(), nullptr);
  if (status != 0) fail(status, "clIcdGetPlatformIDsKHR failed with status ", status);
  Texts names;
  for (cl_platform_id platform : platforms) {
    if (platform != nullptr) names.push_back(name_of_native_platform(platform));
  }
  return names;
}

Texts platforms_and_devices(const FlatCalls& calls) {
  Texts names;
  for (const clf_id platform : calls.ids(clf_platform_all)) {
    const std::span<const clf_id> devices = calls.ids(clf_platform_devices, platform, 0U);
    names.push_back(calls.name(clf_platform_name, platform));
    names.push_back(text_of(devices.size()));
    for (const clf_id device : devices) names.push_back(calls.name(clf_device_name, device));
  }
  return names;
}

std::vector<clf_id> every_device(const FlatCalls& calls) {
  std::vector<clf_id> all;
  for (const clf_id platform : calls.ids(clf_platform_all)) {
    for (const clf_id device : calls.ids(clf_platform_devices, platform, 0U)) all.push_back(device);
  }
  return all;
}

std::string preferred_position(const FlatCalls& calls) {
  const std::vector<clf_id> all = every_device(calls);
  return text_of(std::ranges::find(all, calls.get(clf_device_preferred)) - all.begin());
}

void run_test_kernel(const FlatCalls& calls, const std::string& position) {
  constexpr std::string_view kSource =
      "kernel void twice(global int* data) { data[get_global_id(0)] *= 2; }";
  constexpr std::string_view kName = "twice";
  const std::vector<clf_id> all = every_device(calls);
  const std::size_t index = parse_number(position).value_or(all.size());
  if (index >= all.size()) fail(CLF_NO_DEVICE, "the device is no longer listed");

  const clf_id context = calls.get(clf_context_create, &all[index], 1U, nullptr, 0U, 0U);
  const clf_id queue = calls.get(clf_context_create_command_queue, context, all[index], 0U);
  const clf_id program =
      calls.get(clf_context_build, context, kSource.data(), kSource.size(), nullptr, 0U);
  const clf_id kernel = calls.get(clf_program_create_kernel, program, kName.data(), kName.size());

  std::array<std::int32_t, 64> data{};
  std::iota(data.begin(), data.end(), 0);
  const clf_size length = data.size();
  const clf_id array = calls.get(clf_command_queue_array_from, queue, data.data(), sizeof data,
                                 clf_element_type{CLF_ARG_INT}, &length, 1U, 0U, 0U);
  const std::uint32_t type = CLF_ARG_OBJECT;
  struct {
    clf_launch launch;
    std::uint64_t value;
  } record{{}, array};
  record.launch.kernel = kernel;
  record.launch.queue = queue;
  record.launch.shape = 1;
  record.launch.global_size[0] = length;
  record.launch.argument_count = 1;
  record.launch.argument_types = &type;
  calls.run(clf_kernel_launch, &record.launch);
  calls.run(clf_device_array_read, array, data.data(), sizeof data, clf_element_type{CLF_ARG_INT},
            nullptr, 0U);
  for (std::int32_t i = 0; i < std::ssize(data); ++i) {
    if (data.at(i) != 2 * i) fail(CLF_BAD_DRIVER_REPLY, "the test kernel gave a wrong result");
  }
}

}  // namespace

Texts perform(clf_frame& frame, Probe probe, const std::string& argument) {
  const FlatCalls calls(frame);
  std::string ignored;
  switch (probe) {
    case Probe::Loader:
      return {loader_path()};
    case Probe::LoaderName:
      return loader_name();
    case Probe::Driver:
      return start_driver(open_driver(argument), argument);
    case Probe::DriverAfterOthers:
      calls.ids(clf_platform_all);
      return start_driver(open_driver(argument), argument);
    case Probe::DriverAfterCppLibrary:
      os::open_library("libstdc++.so.6", ignored);
      return start_driver(open_driver(argument), argument);
    case Probe::Platforms:
      return platforms_and_devices(calls);
    case Probe::Preferred:
      return {preferred_position(calls)};
    case Probe::Kernel:
      run_test_kernel(calls, argument);
      return {};
  }
  fail(CLF_INVALID_ARGUMENT, "there is no such probe");
}

}  // namespace clframe::doctor
