#include "program/build.hpp"

#include <algorithm>

#include "base/notifications.hpp"
#include "base/process.hpp"
#include "driver/info.hpp"
#include "os/signals.hpp"
#include "program/log.hpp"
#include "program/options.hpp"
#include "program/program.hpp"
#include "program/rebuild.hpp"
#include "program/record.hpp"
#include "program/targets.hpp"
#include "queue/context.hpp"

namespace clframe {
namespace {

using Notify = void (*)(cl_program, void*);

void notify_built(cl_program /*program*/, void* token) { notify_once(token); }

Notify notify_for(const BuildJob& job) { return job.callback != 0 ? notify_built : nullptr; }
void* token_of(const BuildJob& job) { return reinterpret_cast<void*>(job.callback); }

std::string build_log(const Object& program) {
  std::string all;
  const auto& devices = program.context->devices;
  for (const Ref& device : devices) {
    attempt([&] {
      const std::string log = info_text<Fn::clGetProgramBuildInfo>(
          *program.platform, native<cl_program>(&program), native<cl_device_id>(device.get()),
          CL_PROGRAM_BUILD_LOG);
      const std::size_t end = log.find_last_not_of(kBlanks);
      if (end == std::string::npos) return;
      all += text_of(all.empty() ? "" : "\n",
                     devices.size() > 1 ? device_text(*device, CL_DEVICE_NAME) + ":\n" : "",
                     log.substr(0, end + 1));
    });
  }
  return needs_file_lines(program) ? with_file_lines(program, all) : all;
}

/// Runs a step of the driver's compiler, which may set signal handlers of its own.
template <class Step>
cl_int run_compiler(const Step& step) {
  const os::SignalGuard guard;
  const cl_int status = step();
  // A compiler registers exit handlers of its own as it works, and the runtime's must run first.
  static const bool is_registered = (process::exit_before_drivers(), true);
  static_cast<void>(is_registered);
  return status;
}

void check_with_log(cl_int status, Fn function, const Object* program) {
  if (status == 0) return;
  Failure failure = driver_failure(status, function);
  if (program != nullptr) failure.log = build_log(*program);
  raise(failure);
}

cl_int build_in_driver(const Object& program, const BuildJob& job) {
  const auto function = program.platform->function<Fn::clBuildProgram>();
  return run_compiler([&] {
    return function(native<cl_program>(&program), static_cast<cl_uint>(job.devices.size()),
                    job.devices.data(), job.options.c_str(), notify_for(job), token_of(job));
  });
}

/// Whether a build has failed on the empty argument info of a kernel that has no parameters.
bool lacks_parameters(const Platform& platform, std::string_view log) {
  return platform.quirks().argument_info_needs_parameters &&
         log.find("Parsing error near '}'") != std::string_view::npos;
}

/// Says whether that has worked, and no kernel has a parameter whose checks would be lost.
bool build_without_argument_info(const Object& program, BuildJob job) {
  const std::size_t at = job.options.find(kArgumentInfo);
  if (at != std::string::npos) job.options.erase(at, kArgumentInfo.size());
  if (build_in_driver(program, job) != CL_SUCCESS) return false;
  Platform& platform = *program.platform;
  return std::ranges::all_of(kernel_names_of(program), [&](const std::string& name) {
    auto* made = platform.create<Fn::clCreateKernel>(native<cl_program>(&program), name.c_str());
    const Handle kernel = own_handle(platform, Kind::Kernel, made);
    return info<cl_uint, Fn::clGetKernelInfo>(platform, made, CL_KERNEL_NUM_ARGS) == 0;
  });
}

/// Oclgrind crashes when it is to link a program that has nothing but source.
void require_compiled(const Object& program, std::size_t position) {
  const auto is_compiled = [&](cl_device_id device) {
    return or_else(true, [&] {
      return info<cl_build_status, Fn::clGetProgramBuildInfo>(
                 *program.platform, native<cl_program>(&program), device,
                 CL_PROGRAM_BUILD_STATUS) == CL_BUILD_SUCCESS;
    });
  };
  if (std::ranges::any_of(devices_of(*program.context), is_compiled) || source_of(program).empty())
    return;
  raise(
      driver_failure(CL_INVALID_OPERATION, Fn::clLinkProgram,
                     text_of("programs[", position, "] has not been compiled: compile it first")));
}

/// The recipe of a build or a compilation that is about to start.
std::shared_ptr<Recipe> recipe_for(const Object& program, const BuildJob& job,
                                   const std::vector<NamedText>& headers = {}) {
  auto& state = program.as<ProgramState>();
  auto recipe = std::make_shared<Recipe>();
  recipe->cache_key = job.cache_key;
  const std::string source = state.source.empty() && state.is_exposed
                                 ? or_else(std::string(), [&] { return source_of(program); })
                                 : state.source;
  if (!source.empty()) recipe->units.emplace_back(source, job.options, headers);
  // The other devices may keep the code of an earlier build, whose types may differ.
  const std::shared_ptr<Recipe> earlier = state.last_recipe();
  const bool leaves_devices =
      !job.devices.empty() && job.devices.size() < program.context->devices.size();
  if (leaves_devices && earlier &&
      (earlier->units.size() != 1 || !earlier->units.front().stands_alone() ||
       earlier->units.front().options != job.options)) {
    recipe->units.clear();
  }
  return recipe;
}

std::shared_ptr<Recipe> recipe_of_link(const std::vector<Object*>& programs) {
  auto recipe = std::make_shared<Recipe>();
  recipe->is_linked = true;
  for (const Object* each : programs) {
    const std::shared_ptr<Recipe> part = each->as<ProgramState>().last_recipe();
    if (!part || part->units.empty()) return std::make_shared<Recipe>();
    recipe->units.insert(recipe->units.end(), part->units.begin(), part->units.end());
  }
  return recipe;
}

/// Keeps the headers of a compilation that may still be running, for as long as its program lives.
void keep_with(const Object& program, const std::vector<cl_program>& headers) {
  auto& state = program.as<ProgramState>();
  const std::lock_guard lock(state.mutex);
  for (cl_program each : headers) {
    retain_handle(*program.platform, Kind::Program, each);
    state.kept.push_back(own_handle(*program.platform, Kind::Program, each));
  }
}

void note_success(const Object& program, std::span<const cl_device_id> devices,
                  std::shared_ptr<Recipe> recipe) {
  note_built_for(program, devices);
  auto& state = program.as<ProgramState>();
  const std::lock_guard lock(state.mutex);
  state.recipe = std::move(recipe);
}

}  // namespace

void build_program(Object& program, const BuildJob& job) {
  prepare_to_build(program);
  const std::shared_ptr<Recipe> recipe = recipe_for(program, job);
  const cl_int status = build_in_driver(program, job);
  if (status != CL_SUCCESS) {
    Failure failure = driver_failure(status, Fn::clBuildProgram);
    failure.log = build_log(program);
    if (job.callback != 0 || !lacks_parameters(*program.platform, failure.log)) raise(failure);
    if (!build_without_argument_info(program, job)) {
      failure.detail =
          "this driver can't build a kernel that has no parameters beside one that has "
          "some: give it an unused parameter";
      raise(failure);
    }
  }
  note_success(program, job.devices, recipe);
}

void compile_program(Object& program, const BuildJob& job, const std::vector<NamedText>& headers) {
  std::vector<Ref> sources;
  std::vector<cl_program> handles;
  std::vector<const char*> names;
  for (const NamedText& header : headers) {
    sources.push_back(program_from_source(context_object(program), header.text));
    handles.push_back(native<cl_program>(sources.back().get()));
    names.push_back(header.name.c_str());
  }
  const auto function = program.platform->function<Fn::clCompileProgram>();
  prepare_to_build(program);
  const std::shared_ptr<Recipe> recipe = recipe_for(program, job, headers);
  const cl_int status = run_compiler([&] {
    return function(native<cl_program>(&program), static_cast<cl_uint>(job.devices.size()),
                    job.devices.data(), job.options.c_str(), static_cast<cl_uint>(handles.size()),
                    handles.empty() ? nullptr : handles.data(),
                    names.empty() ? nullptr : names.data(), notify_for(job), token_of(job));
  });
  check_with_log(status, Fn::clCompileProgram, &program);
  if (job.callback != 0) keep_with(program, handles);
  note_success(program, job.devices, recipe);
}

Ref link_programs(Object& context, const BuildJob& job, const std::vector<Object*>& programs) {
  const auto function = context.platform->function<Fn::clLinkProgram>();
  std::vector<cl_program> handles;
  for (const Object* each : programs) {
    require_compiled(*each, handles.size());
    handles.push_back(native<cl_program>(each));
  }
  const std::vector<cl_device_id> devices = devices_to_link_for(programs, job.devices);
  cl_program made = nullptr;
  const cl_int status = run_compiler([&] {
    cl_int code = 0;
    made = function(native<cl_context>(&context), static_cast<cl_uint>(devices.size()),
                    devices.empty() ? nullptr : devices.data(),
                    job.options.empty() ? nullptr : job.options.c_str(),
                    static_cast<cl_uint>(handles.size()), handles.data(), notify_for(job),
                    token_of(job), &code);
    return code;
  });
  // A failure may come with a program, which holds the log.
  Ref linked = made != nullptr ? wrap_program(made, context) : Ref();
  check_with_log(status, Fn::clLinkProgram, linked.get());
  Platform::require_made(made, Fn::clLinkProgram);
  note_success(*linked, devices, recipe_of_link(programs));
  return linked;
}

}  // namespace clframe
