#include "program/program.hpp"

#include <clframe/operations.h>

#include <algorithm>

#include "core/call.hpp"
#include "driver/context.hpp"
#include "driver/info.hpp"
#include "events/notifications.hpp"
#include "os/os.hpp"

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

void require_buildable(const Object& program) {
  const auto& state = program.as<ProgramState>();
  // Oclgrind allows it, and crashes later.
  if (state.kernels != 0)
    fail(CL_INVALID_OPERATION,
         "the program can't be built again while it has kernels: close them first");
  if (state.cached_source) {
    fail(CL_INVALID_OPERATION,
         "this program came from the program cache, and can't be built again: ",
         "let the context build its source with the new options");
  }
}

void build(const Object& program, const Job& job) {
  require_buildable(program);
  const auto function = program.platform->function<Fn::clBuildProgram>();
  const cl_int status = run_compiler([&] {
    return function(native<cl_program>(&program), job.device_count, job.devices,
                    job.options.c_str(), job.notify(), job.token());
  });
  check_with_log(status, Fn::clBuildProgram, &program);
}

}  // namespace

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

std::string with_argument_info(const Platform& platform, std::string_view options) {
  constexpr std::string_view kOption = "-cl-kernel-arg-info";
  if (!platform.has(Fn::clGetKernelArgInfo) || options.find(kOption) != std::string_view::npos)
    return std::string(options);
  return text_of(kOption, options.empty() ? "" : " ", options);
}

void build_program(const Object& program, const std::string& options) { build(program, {options}); }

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
    const Object& receiver = call.object(program, Kind::Program, "the receiver");
    build(receiver,
          job_of(call,
                 with_argument_info(call.platform(), call.text(options, options_size, "options")),
                 devices, devices_count, callback));
  });
}

int32_t clf_program_compile(clf_frame* frame, clf_program program, const char* options,
                            uint64_t options_size, const clf_program* headers,
                            uint64_t headers_count, const clf_text* header_names,
                            uint64_t header_names_count, const clf_device* devices,
                            uint64_t devices_count, clf_callback callback) {
  return operation(frame, __func__, [&](Call& call) {
    const Object& receiver = call.object(program, Kind::Program, "the receiver");
    const Job job = job_of(
        call, with_argument_info(call.platform(), call.text(options, options_size, "options")),
        devices, devices_count, callback);
    const auto count = Call::count<cl_uint>(
        {{headers_count, "headers", false}, {header_names_count, "header_names", false}});
    const auto* handles =
        static_cast<const cl_program*>(call.objects(headers, count, Kind::Program, "headers"));
    Call::values(header_names, count, "header_names");
    std::vector<const char*> names;
    for (const clf_text& each : std::span(header_names, count)) {
      names.push_back(
          call.text(static_cast<const char*>(each.data), each.count, "a header's name"));
    }
    require_buildable(receiver);
    const auto function = call.driver<Fn::clCompileProgram>();
    const cl_int status = run_compiler([&] {
      return function(native<cl_program>(&receiver), job.device_count, job.devices,
                      job.options.c_str(), count, handles, names.empty() ? nullptr : names.data(),
                      job.notify(), job.token());
    });
    check_with_log(status, Fn::clCompileProgram, &receiver);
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
    const Job job =
        job_of(call, call.text(options, options_size, "options"), devices, devices_count, callback);
    Call::require_some(programs_count, "programs");
    const auto* handles = static_cast<const cl_program*>(
        call.objects(programs, programs_count, Kind::Program, "programs"));
    const auto function = call.driver<Fn::clLinkProgram>();
    cl_program made = nullptr;
    const cl_int status = run_compiler([&] {
      cl_int code = 0;
      made =
          function(native<cl_context>(&owner), job.device_count, job.devices,
                   job.options.empty() ? nullptr : job.options.c_str(),
                   static_cast<cl_uint>(programs_count), handles, job.notify(), job.token(), &code);
      return code;
    });
    // A failure may come with a program, which holds the log.
    const Ref linked = made != nullptr ? wrap_new(Kind::Program, made, owner) : Ref();
    check_with_log(status, Fn::clLinkProgram, linked.get());
    Platform::require_made(made, Fn::clLinkProgram);
    *result = call.give(linked);
  });
}
