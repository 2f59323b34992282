#include "program/program.hpp"

#include <clframe/operations.h>

#include <algorithm>

#include "base/notifications.hpp"
#include "call/call.hpp"
#include "driver/info.hpp"
#include "os/os.hpp"
#include "program/options.hpp"
#include "program/rebuild.hpp"
#include "program/targets.hpp"
#include "queue/context.hpp"

namespace clframe {
namespace {

using Notify = void (*)(cl_program, void*);

void notify_built(cl_program /*program*/, void* token) { notify_once(token); }

/// The parameters that building, compiling and linking share.
struct Job {
  std::string options;
  cl_uint device_count = 0;
  const cl_device_id* devices = nullptr;
  clf_callback callback = 0;

  [[nodiscard]] Notify notify() const { return callback != 0 ? notify_built : nullptr; }
  [[nodiscard]] void* token() const { return reinterpret_cast<void*>(callback); }
};

Job job_of(Call& call, std::string options, const clf_device* devices, std::uint64_t count,
           clf_callback callback) {
  const auto* handles =
      static_cast<const cl_device_id*>(call.objects(devices, count, Kind::Device, "devices"));
  return {std::move(options), static_cast<cl_uint>(count), handles, callback};
}

std::vector<Object*> programs_of(Call& call, const clf_program* ids, std::uint64_t count,
                                 const char* name) {
  // This checks the list, and names the position of a wrong element.
  call.objects(ids, count, Kind::Program, name);
  std::vector<Object*> programs;
  for (const clf_program id : std::span(ids, count))
    programs.push_back(&call.object(id, Kind::Program, name));
  return programs;
}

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
  return all;
}

/// Runs a step of the driver's compiler, which may set signal handlers of its own.
template <class Step>
cl_int run_compiler(const Step& step) {
  const os::SignalGuard guard;
  const cl_int status = step();
  // Compilers make static objects as they go.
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

void build(Object& program, const Job& job) {
  prepare_to_build(program);
  const auto function = program.platform->function<Fn::clBuildProgram>();
  const cl_int status = run_compiler([&] {
    return function(native<cl_program>(&program), job.device_count, job.devices,
                    job.options.c_str(), job.notify(), job.token());
  });
  check_with_log(status, Fn::clBuildProgram, &program);
  note_built_for(program, {job.devices, job.device_count});
}

void compile(Object& program, const Job& job, const std::vector<Object*>& headers,
             std::vector<const char*> names) {
  // The driver needs a header's source, which it lacks for a program from the cache.
  std::vector<Ref> sources;
  std::vector<cl_program> handles;
  for (Object* header : headers) {
    const auto record = header->as<ProgramState>().record();
    sources.push_back(record ? program_from_source(context_object(*header), record->source())
                             : Ref(*header));
    handles.push_back(native<cl_program>(sources.back().get()));
  }
  const auto function = program.platform->function<Fn::clCompileProgram>();
  prepare_to_build(program);
  const cl_int status = run_compiler([&] {
    return function(native<cl_program>(&program), job.device_count, job.devices,
                    job.options.c_str(), static_cast<cl_uint>(handles.size()),
                    handles.empty() ? nullptr : handles.data(),
                    names.empty() ? nullptr : names.data(), job.notify(), job.token());
  });
  check_with_log(status, Fn::clCompileProgram, &program);
  note_built_for(program, {job.devices, job.device_count});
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

Ref link_programs(Object& context, const Job& job, const std::vector<Object*>& programs) {
  const auto function = context.platform->function<Fn::clLinkProgram>();
  std::vector<cl_program> handles;
  for (const Object* each : programs) {
    require_compiled(*each, handles.size());
    handles.push_back(native<cl_program>(each));
  }
  const std::vector<cl_device_id> devices =
      devices_to_link_for(programs, {job.devices, job.device_count});
  cl_program made = nullptr;
  const cl_int status = run_compiler([&] {
    cl_int code = 0;
    made = function(native<cl_context>(&context), static_cast<cl_uint>(devices.size()),
                    devices.empty() ? nullptr : devices.data(),
                    job.options.empty() ? nullptr : job.options.c_str(),
                    static_cast<cl_uint>(handles.size()), handles.data(), job.notify(), job.token(),
                    &code);
    return code;
  });
  // A failure may come with a program, which holds the log.
  Ref linked = made != nullptr ? wrap_new(Kind::Program, made, context) : Ref();
  check_with_log(status, Fn::clLinkProgram, linked.get());
  Platform::require_made(made, Fn::clLinkProgram);
  note_built_for(*linked, devices);
  return linked;
}

}  // namespace

const Object& program_of(const Object& kernel) {
  const Object* above = kernel.parent;
  while (above->kind() != Kind::Program) above = above->parent;
  return *above;
}

Ref program_from_source(Object& context, std::string_view source) {
  // For a length of 0, the driver reads up to a NUL.
  const char* text = source.empty() ? "\n" : source.data();
  const std::size_t length = std::max<std::size_t>(source.size(), 1);
  return wrap_new(Kind::Program,
                  context.platform->create<Fn::clCreateProgramWithSource>(
                      native<cl_context>(&context), 1U, &text, &length),
                  context);
}

Ref program_from_binaries(Object& context, const std::vector<std::string_view>& binaries,
                          const std::vector<cl_device_id>& devices) {
  const auto count = Call::count<cl_uint>(
      {{devices.size(), "devices", false}, {binaries.size(), "binaries", false}});
  std::vector<std::size_t> sizes;
  std::vector<const unsigned char*> starts;
  for (const std::string_view each : binaries) {
    Call::require_some(each.size(), "a binary");
    sizes.push_back(each.size());
    starts.push_back(reinterpret_cast<const unsigned char*>(each.data()));
  }
  auto* made = context.platform->create<Fn::clCreateProgramWithBinary>(
      native<cl_context>(&context), count, devices.data(), sizes.data(), starts.data(), nullptr);
  return wrap_new(Kind::Program, made, context);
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

std::string source_of(const Object& program) {
  if (const auto record = program.as<ProgramState>().record()) return record->source();
  return info_text<Fn::clGetProgramInfo>(*program.platform, native<cl_program>(&program),
                                         CL_PROGRAM_SOURCE);
}

std::vector<std::string> kernel_names_of(const Object& program) {
  const std::string list = info_text<Fn::clGetProgramInfo>(
      *program.platform, native<cl_program>(&program), CL_PROGRAM_KERNEL_NAMES);
  const std::vector<std::string_view> names = split_list(list, ";");
  return {names.begin(), names.end()};
}

void build_program(Object& program, const std::string& options) { build(program, {options}); }

}  // namespace clframe

using namespace clframe;

int32_t clf_context_create_program_with_source(clf_frame* frame, clf_context context,
                                               const char* source, uint64_t source_size,
                                               clf_program* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    Object& owner = call.object(context, Kind::Context, "the receiver");
    *result = call.give(program_from_source(owner, call.text(source, source_size, "source")));
  });
}

int32_t clf_context_create_program_with_binary(clf_frame* frame, clf_context context,
                                               const clf_bytes* binaries, uint64_t binaries_count,
                                               const clf_device* devices, uint64_t devices_count,
                                               clf_program* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    Object& owner = call.object(context, Kind::Context, "the receiver");
    const Job job = job_of(call, {}, devices, devices_count, 0);
    Call::values(binaries, binaries_count, "binaries");
    std::vector<std::string_view> all;
    for (const clf_bytes& each : std::span(binaries, binaries_count)) {
      all.emplace_back(static_cast<const char*>(Call::values(each.data, each.count, "a binary")),
                       each.count);
    }
    const auto chosen = devices_count != 0 ? std::vector(job.devices, job.devices + devices_count)
                                           : devices_of(*owner.context);
    *result = call.give(program_from_binaries(owner, all, chosen));
  });
}

int32_t clf_program_binaries(clf_frame* frame, clf_program program, clf_list* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    const std::vector<std::string> binaries =
        binaries_of(call.object(program, Kind::Program, "the receiver"));
    const std::span<clf_bytes> copies = call.allocate<clf_bytes>(binaries.size());
    std::ranges::transform(binaries, copies.begin(),
                           [&](const std::string& each) { return call.text_result(each); });
    *result = call.list(copies);
  });
}

int32_t clf_program_build(clf_frame* frame, clf_program program, const char* options,
                          uint64_t options_size, const clf_device* devices, uint64_t devices_count,
                          clf_callback callback) {
  return operation(frame, __func__, [&](Call& call) {
    Object& receiver = call.object(program, Kind::Program, "the receiver");
    const std::string all_options = driver_options(call.platform(), Fn::clBuildProgram,
                                                   call.text(options, options_size, "options"));
    build(receiver, job_of(call, all_options, devices, devices_count, callback));
  });
}

int32_t clf_program_compile(clf_frame* frame, clf_program program, const char* options,
                            uint64_t options_size, const clf_program* headers,
                            uint64_t headers_count, const clf_text* header_names,
                            uint64_t header_names_count, const clf_device* devices,
                            uint64_t devices_count, clf_callback callback) {
  return operation(frame, __func__, [&](Call& call) {
    Object& receiver = call.object(program, Kind::Program, "the receiver");
    const std::string all_options = driver_options(call.platform(), Fn::clCompileProgram,
                                                   call.text(options, options_size, "options"));
    const Job job = job_of(call, all_options, devices, devices_count, callback);
    const auto count = Call::count<cl_uint>(
        {{headers_count, "headers", false}, {header_names_count, "header_names", false}});
    Call::values(header_names, count, "header_names");
    std::vector<const char*> names;
    for (const clf_text& each : std::span(header_names, count)) {
      names.push_back(
          call.text(static_cast<const char*>(each.data), each.count, "a header's name"));
    }
    compile(receiver, job, programs_of(call, headers, count, "headers"), names);
  });
}

int32_t clf_context_link_program(clf_frame* frame, clf_context context, const clf_program* programs,
                                 uint64_t programs_count, const char* options,
                                 uint64_t options_size, const clf_device* devices,
                                 uint64_t devices_count, clf_callback callback,
                                 clf_program* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    Object& owner = call.object(context, Kind::Context, "the receiver");
    const std::string all_options = driver_options(call.platform(), Fn::clLinkProgram,
                                                   call.text(options, options_size, "options"));
    const Job job = job_of(call, all_options, devices, devices_count, callback);
    Call::require_some(programs_count, "programs");
    *result = call.give(
        link_programs(owner, job, programs_of(call, programs, programs_count, "programs")));
  });
}
