#include "program/record.hpp"

#include <algorithm>

#include "driver/info.hpp"
#include "program/log.hpp"
#include "program/program.hpp"
#include "queue/context.hpp"

namespace clframe {
namespace {

// The names of an entry's values, which are part of the cache's format.

std::string binary_value_name(std::size_t device) { return text_of("binary ", device); }
std::string build_value_name(std::size_t device, cl_uint query) {
  return text_of("build ", device, " ", query);
}
std::string kernel_value_name(std::string_view kernel, cl_uint query) {
  return text_of("kernel ", kernel, " ", query);
}
std::string argument_value_name(std::string_view kernel, cl_uint index, cl_uint query) {
  return text_of("argument ", kernel, " ", index, " ", query);
}

template <Fn F, class... Inputs>
std::string info_bytes(Platform& platform, Inputs... inputs) {
  const std::vector<char> bytes = info_list<char, F>(platform, inputs...);
  return {bytes.begin(), bytes.end()};
}

std::string function_name(Platform& platform, cl_kernel kernel) {
  return info_text<Fn::clGetKernelInfo>(platform, kernel, CL_KERNEL_FUNCTION_NAME);
}

void record_kernel(CacheEntry& entry, Platform& platform, cl_kernel kernel) {
  const std::string name = function_name(platform, kernel);
  entry[kernel_value_name(name, CL_KERNEL_ATTRIBUTES)] =
      info_bytes<Fn::clGetKernelInfo>(platform, kernel, CL_KERNEL_ATTRIBUTES);
  const auto count = info<cl_uint, Fn::clGetKernelInfo>(platform, kernel, CL_KERNEL_NUM_ARGS);
  try {
    for (cl_uint i = 0; i < count; ++i) {
      for (const cl_uint query :
           {CL_KERNEL_ARG_ADDRESS_QUALIFIER, CL_KERNEL_ARG_ACCESS_QUALIFIER,
            CL_KERNEL_ARG_TYPE_NAME, CL_KERNEL_ARG_TYPE_QUALIFIER, CL_KERNEL_ARG_NAME}) {
        entry[argument_value_name(name, i, query)] =
            info_bytes<Fn::clGetKernelArgInfo>(platform, kernel, i, query);
      }
    }
  } catch (const Failure& failure) {
    if (failure.code != CL_KERNEL_ARG_INFO_NOT_AVAILABLE) throw;
  }
}

/// Hands an answer out by the rules of OpenCL's info functions.
cl_int reply(std::string_view answer, std::size_t size, void* value, std::size_t* size_ret) {
  if (value != nullptr && size < answer.size()) return CL_INVALID_VALUE;
  if (value != nullptr) std::ranges::copy(answer, static_cast<char*>(value));
  if (size_ret != nullptr) *size_ret = answer.size();
  return CL_SUCCESS;
}

}  // namespace

CacheEntry BuildRecord::entry_for(const Object& program) {
  Platform& platform = *program.platform;
  auto* handle = native<cl_program>(&program);
  const std::vector<cl_device_id> devices = devices_of(*program.context);
  std::vector<std::string> binaries = binaries_of(program);
  if (binaries.size() != devices.size() || std::ranges::any_of(binaries, &std::string::empty))
    fail(CLF_BAD_DRIVER_REPLY, "the driver does not give a binary for each device");

  CacheEntry entry;
  for (std::size_t i = 0; i < devices.size(); ++i) {
    entry[binary_value_name(i)] = std::move(binaries[i]);
    for (const cl_uint query : {CL_PROGRAM_BUILD_OPTIONS, CL_PROGRAM_BUILD_LOG}) {
      entry[build_value_name(i, query)] =
          info_bytes<Fn::clGetProgramBuildInfo>(platform, handle, devices[i], query);
    }
  }
  if (!platform.has(Fn::clGetKernelArgInfo)) return entry;
  for (const std::string& name : kernel_names_of(program)) {
    cl_kernel kernel = platform.create<Fn::clCreateKernel>(handle, name.c_str());
    const Handle owned = own_handle(platform, Kind::Kernel, kernel);
    record_kernel(entry, platform, kernel);
  }
  return entry;
}

BuildRecord::BuildRecord(CacheEntry entry, std::string_view source)
    : entry_(std::move(entry)), source_(source) {}

std::vector<std::string> BuildRecord::take_binaries(std::size_t devices) {
  std::vector<std::string> binaries;
  for (std::size_t i = 0; i < devices; ++i) {
    auto found = entry_.extract(binary_value_name(i));
    if (!found) return {};
    binaries.push_back(std::move(found.mapped()));
  }
  return binaries;
}

const std::string* BuildRecord::find(const std::string& name) const {
  const auto found = entry_.find(name);
  return found != entry_.end() ? &found->second : nullptr;
}

const std::string* BuildRecord::build_info(std::size_t device, cl_uint query) const {
  return find(build_value_name(device, query));
}

const std::string* BuildRecord::kernel_info(std::string_view kernel, cl_uint query) const {
  return find(kernel_value_name(kernel, query));
}

const std::string* BuildRecord::argument_info(std::string_view kernel, cl_uint index,
                                              cl_uint query) const {
  return find(argument_value_name(kernel, index, query));
}

cl_int get_program_info(const Object& program, cl_program handle, cl_uint query, std::size_t size,
                        void* value, std::size_t* size_ret) {
  const auto record = program.as<ProgramState>().record();
  if (record && query == CL_PROGRAM_SOURCE)
    return reply({record->source().c_str(), record->source().size() + 1}, size, value, size_ret);
  return program.platform->function<Fn::clGetProgramInfo>()(handle, query, size, value, size_ret);
}

cl_int get_program_build_info(const Object& program, cl_program handle, cl_device_id device,
                              cl_uint query, std::size_t size, void* value, std::size_t* size_ret) {
  std::optional<std::string> answer;
  if (const auto record = program.as<ProgramState>().record()) {
    const std::vector<cl_device_id> devices = devices_of(*program.context);
    const auto position = std::ranges::find(devices, device) - devices.begin();
    if (const std::string* stored = record->build_info(static_cast<std::size_t>(position), query))
      answer = *stored;
  }
  if (query == CL_PROGRAM_BUILD_LOG && needs_file_lines(program)) {
    if (!answer)
      answer = info_bytes<Fn::clGetProgramBuildInfo>(*program.platform, handle, device, query);
    answer = with_file_lines(program, *answer);
  }
  if (answer) return reply(*answer, size, value, size_ret);
  return program.platform->function<Fn::clGetProgramBuildInfo>()(handle, device, query, size, value,
                                                                 size_ret);
}

cl_int get_kernel_info(const Object& kernel, cl_kernel handle, cl_uint query, std::size_t size,
                       void* value, std::size_t* size_ret) {
  Platform& platform = *kernel.platform;
  if (const auto record = program_of(kernel).as<ProgramState>().record()) {
    if (const std::string* answer = record->kernel_info(function_name(platform, handle), query))
      return reply(*answer, size, value, size_ret);
  }
  return platform.function<Fn::clGetKernelInfo>()(handle, query, size, value, size_ret);
}

cl_int get_kernel_arg_info(const Object& kernel, cl_kernel handle, cl_uint index, cl_uint query,
                           std::size_t size, void* value, std::size_t* size_ret) {
  return get_argument_info(program_of(kernel), handle, index, query, size, value, size_ret);
}

cl_int get_argument_info(const Object& program, cl_kernel handle, cl_uint index, cl_uint query,
                         std::size_t size, void* value, std::size_t* size_ret) {
  Platform& platform = *program.platform;
  if (const auto record = program.as<ProgramState>().record()) {
    if (const auto* answer = record->argument_info(function_name(platform, handle), index, query))
      return reply(*answer, size, value, size_ret);
  }
  return platform.function<Fn::clGetKernelArgInfo>()(handle, index, query, size, value, size_ret);
}

std::string source_of(const Object& program) {
  if (const auto record = program.as<ProgramState>().record()) return record->source();
  return info_text<Fn::clGetProgramInfo>(*program.platform, native<cl_program>(&program),
                                         CL_PROGRAM_SOURCE);
}

}  // namespace clframe
