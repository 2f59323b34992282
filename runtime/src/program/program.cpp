#include "program/program.hpp"

#include <algorithm>

#include "base/inputs.hpp"
#include "driver/info.hpp"
#include "queue/context.hpp"

namespace clframe {

Ref wrap_program(cl_program made, Object& context) {
  return wrap_made(Kind::Program, made, context,
                   [](Object& /*program*/) { return std::make_shared<ProgramState>(); });
}

const Object& program_of(const Object& kernel) {
  const Object* above = kernel.parent;
  while (above->kind() != Kind::Program) above = above->parent;
  return *above;
}

Ref program_from_source(Object& context, std::string_view source) {
  // For a length of 0, the driver reads up to a NUL.
  const char* text = source.empty() ? "\n" : source.data();
  const std::size_t length = std::max<std::size_t>(source.size(), 1);
  Ref program = wrap_program(context.platform->create<Fn::clCreateProgramWithSource>(
                                 native<cl_context>(&context), 1U, &text, &length),
                             context);
  program->as<ProgramState>().source = source;
  return program;
}

Ref program_from_binaries(Object& context, const std::vector<std::string_view>& binaries,
                          const std::vector<cl_device_id>& devices) {
  const auto count =
      count_of<cl_uint>({{devices.size(), "devices", false}, {binaries.size(), "binaries", false}});
  std::vector<std::size_t> sizes;
  std::vector<const unsigned char*> starts;
  for (const std::string_view each : binaries) {
    require_some(each.size(), "a binary");
    sizes.push_back(each.size());
    starts.push_back(reinterpret_cast<const unsigned char*>(each.data()));
  }
  auto* made = context.platform->create<Fn::clCreateProgramWithBinary>(
      native<cl_context>(&context), count, devices.data(), sizes.data(), starts.data(), nullptr);
  return wrap_program(made, context);
}

std::vector<std::string> binaries_of(const Object& program) {
  auto* handle = native<cl_program>(&program);
  std::vector<std::string> binaries;
  for (const std::size_t size : info_list<std::size_t, Fn::clGetProgramInfo>(
           *program.platform, handle, CL_PROGRAM_BINARY_SIZES)) {
    binaries.emplace_back(size, '\0');
  }
  if (std::ranges::all_of(binaries, &std::string::empty)) return binaries;
  std::vector<char*> starts;
  starts.reserve(binaries.size());
  for (std::string& each : binaries) starts.push_back(each.empty() ? nullptr : each.data());
  program.platform->invoke<Fn::clGetProgramInfo>(handle, CL_PROGRAM_BINARIES,
                                                 starts.size() * sizeof(char*),
                                                 static_cast<void*>(starts.data()), nullptr);
  return binaries;
}

std::vector<cl_device_id> devices_of(const ContextState& context) {
  std::vector<cl_device_id> handles;
  handles.reserve(context.devices.size());
  for (const Ref& each : context.devices) handles.push_back(native<cl_device_id>(each.get()));
  return handles;
}

std::vector<std::string> kernel_names_of(const Object& program) {
  const std::string list = info_text<Fn::clGetProgramInfo>(
      *program.platform, native<cl_program>(&program), CL_PROGRAM_KERNEL_NAMES);
  const std::vector<std::string_view> names = split_list(list, ";");
  return {names.begin(), names.end()};
}

}  // namespace clframe
