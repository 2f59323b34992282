#include "algorithms/programs.hpp"

#include <algorithm>

#include "algorithms/generated/common.hpp"
#include "driver/info.hpp"
#include "program/build.hpp"
#include "program/cache.hpp"
#include "program/log.hpp"
#include "program/options.hpp"
#include "program/program.hpp"
#include "queue/context.hpp"

namespace clframe::algorithms {
namespace {

/// A program that writes values into its expressions would otherwise keep a build for each.
constexpr std::size_t kMostPrograms = 256;

/// Another device of the context may lack what the program needs, such as double.
Ref build_for(Object& context, cl_device_id device, const std::string& source,
              std::string_view options) {
  if (context.context->devices.size() == 1) return build_source(context, source, options);
  Ref program = program_from_source(context, source);
  build_program(*program, {driver_options(*context.platform, Fn::clBuildProgram, options),
                           std::span(&device, 1), 0, ""});
  return program;
}

std::string build_options(const Quirks& quirks, const DeviceTraits& traits,
                          const ProgramText& text) {
  // Some drivers print a count of the warnings, which no one could read.
  std::string options = "-w";
  if (traits.has_exact_division) options += " -cl-fp32-correctly-rounded-divide-sqrt";
  if (quirks.inlining_breaks_structs && (text.head + text.tail).find("struct") != std::string::npos)
    options += " -fno-inline -DCLF_FUNCTION=static";
  return options;
}

}  // namespace

void BuiltProgram::build(Object& context, cl_device_id device, const DeviceTraits& traits,
                         const WriteProgram& write) {
  program_.get([&] {
    const ProgramText text = write();
    std::string source = text_of(kAssemblyStart, kCommonSource, text.head);
    for (const std::string_view file : text.files) source += file;
    source += text.tail;
    const Ref program =
        build_for(context, device, source, build_options(context.platform->quirks(), traits, text));
    return retained_handle(*context.platform, Kind::Program, program->native);
  });
}

BuiltProgram::Kernel& BuiltProgram::kernel(Platform& platform, cl_device_id device,
                                           std::string_view name) {
  const std::lock_guard lock(mutex_);
  if (const auto found = kernels_.find(name); found != kernels_.end()) return found->second;
  const std::string key(name);
  auto* program = static_cast<cl_program>(program_.get([] { return Handle(); }).get());
  Handle made =
      own_handle(platform, Kind::Kernel, platform.create<Fn::clCreateKernel>(program, key.c_str()));
  const auto limit = info<std::size_t, Fn::clGetKernelWorkGroupInfo>(
      platform, AnyHandle{made.get()}, device, CL_KERNEL_WORK_GROUP_SIZE);
  Kernel& kernel = kernels_[key];
  kernel.handle = std::move(made);
  kernel.largest_group = std::max<std::size_t>(limit, 1);
  return kernel;
}

DevicePrograms::DevicePrograms(Platform& platform, cl_device_id device)
    : device_(device), traits_(DeviceTraits::of(platform, device)) {}

Program DevicePrograms::find_or_add(const ProgramKey& key) {
  Program dropped;
  const std::lock_guard lock(mutex_);
  Entry& entry = entries_[key.bytes()];
  entry.last_use = ++uses_;
  if (!entry.program) entry.program = std::make_shared<BuiltProgram>();
  if (entries_.size() > kMostPrograms) {
    const auto oldest = std::ranges::min_element(
        entries_, {}, [](const auto& each) { return each.second.last_use; });
    dropped = std::move(oldest->second.program);
    entries_.erase(oldest);
  }
  return entry.program;
}

Program DevicePrograms::get(Object& context, const ProgramKey& key, const WriteProgram& write) {
  Program program = find_or_add(key);
  program->build(context, device_, traits_, write);
  return program;
}

}  // namespace clframe::algorithms
