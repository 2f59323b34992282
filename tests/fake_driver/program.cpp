#include "program.hpp"

#include <algorithm>

#include "info.hpp"

namespace fake {
namespace {

using ProgramCallback = void(CL_CALLBACK*)(cl_program, void*);
constexpr std::string_view kBinaryPrefix = "fake binary\n";

std::shared_ptr<Program> make_program(cl_context handle, Program::Origin origin, std::string text,
                                      cl_uint device_count = 0,
                                      const cl_device_id* devices = nullptr) {
  auto& context = get<Context>(handle);
  require((device_count == 0) == (devices == nullptr));
  auto program = make_in<Program>(context);
  program->origin = origin;
  program->text = std::move(text);
  if (device_count == 0) program->devices = context.devices;
  for (cl_device_id device : std::span(devices, device_count)) {
    require(context.has(get<Device>(device)), CL_INVALID_DEVICE);
    program->devices.push_back(share(get<Device>(device)));
  }
  return program;
}

struct Build {
  const char* options;
  ProgramCallback callback;
  void* user_data;
};

/// The position of the first `#error` that is under no condition, since those are not evaluated.
size_t find_error(std::string_view text) {
  int depth = 0;
  for (size_t at = 0; (at = text.find('#', at)) != std::string_view::npos; ++at) {
    if (text.substr(at).starts_with("#if")) ++depth;
    if (text.substr(at).starts_with("#endif")) --depth;
    if (depth == 0 && text.substr(at).starts_with("#error")) return at;
  }
  return std::string_view::npos;
}

/// Builds the program, and says whether that succeeded.
bool build(Program& program, const Build& request, cl_program_binary_type type) {
  require(request.callback != nullptr || request.user_data == nullptr);
  require(program.live_kernels == 0, CL_INVALID_OPERATION);
  program.options = request.options != nullptr ? request.options : "";
  if (program.options.find("-cl-kernel-arg-info") != std::string::npos) {
    program.has_argument_info = true;
  }
  const size_t error = find_error(program.text);
  const bool succeeded = error == std::string::npos;
  program.log =
      succeeded ? "" : program.text.substr(error + 1, program.text.find('\n', error) - error - 1);
  program.status = succeeded ? CL_BUILD_SUCCESS : CL_BUILD_ERROR;
  program.binary_type = succeeded ? type : CL_PROGRAM_BINARY_TYPE_NONE;
  program.signatures = find_kernels(program.text);
  if (request.callback != nullptr) {
    (driver().behaviour.callbacks == Callbacks::late ? on_driver_thread : after_unlocking)(
        [kept = share(program), request] {
          request.callback(kept->as<cl_program>(), request.user_data);
        });
  }
  return succeeded;
}

std::string binary_of(const Program& program) {
  if (program.binary_type == CL_PROGRAM_BINARY_TYPE_NONE) return "";
  return std::string(kBinaryPrefix) + program.text;
}

/// The caller has filled the array with the places where the binaries go.
cl_int give_binaries(const Program& program, size_t size, void* value, size_t* size_ret) {
  const size_t needed = program.devices.size() * sizeof(char*);
  require(value == nullptr || size >= needed);
  if (size_ret != nullptr) *size_ret = needed;
  if (value == nullptr) return CL_SUCCESS;
  const std::string binary = binary_of(program);
  for (char* place : std::span(static_cast<char**>(value), program.devices.size())) {
    if (place != nullptr) binary.copy(place, binary.size());
  }
  return CL_SUCCESS;
}

std::string kernel_names(const Program& program) {
  std::string names;
  for (const Signature& kernel : program.signatures) {
    names += (names.empty() ? "" : ";") + kernel.name;
  }
  return names;
}

}  // namespace

cl_program core::clCreateProgramWithSource(cl_context context, cl_uint count, const char** strings,
                                           const size_t* lengths, cl_int*) {
  require(count > 0 && strings != nullptr);
  std::string text;
  for (cl_uint i = 0; i < count; ++i) {
    require(strings[i] != nullptr);
    const bool counted = lengths != nullptr && lengths[i] != 0;
    text += counted ? std::string_view(strings[i], lengths[i]) : std::string_view(strings[i]);
  }
  return hand_out<cl_program>(*make_program(context, Program::Origin::source, text));
}

cl_program core::clCreateProgramWithBinary(cl_context context, cl_uint count,
                                           const cl_device_id* devices, const size_t* lengths,
                                           const unsigned char** binaries, cl_int* statuses,
                                           cl_int*) {
  require(count > 0 && devices != nullptr && lengths != nullptr && binaries != nullptr);
  std::string_view binary;
  for (cl_uint i = 0; i < count; ++i) {
    require(lengths[i] > 0 && binaries[i] != nullptr);
    binary = {reinterpret_cast<const char*>(binaries[i]), lengths[i]};
    const cl_int status = binary.starts_with(kBinaryPrefix) ? CL_SUCCESS : CL_INVALID_BINARY;
    if (statuses != nullptr) statuses[i] = status;
    require(status == CL_SUCCESS, status);
  }
  const auto program =
      make_program(context, Program::Origin::binary,
                   std::string(binary.substr(kBinaryPrefix.size())), count, devices);
  program->binary_type = CL_PROGRAM_BINARY_TYPE_EXECUTABLE;
  return hand_out<cl_program>(*program);
}

cl_program core::clCreateProgramWithIL(cl_context context, const void* il, size_t length, cl_int*) {
  require(il != nullptr && length > 0);
  return hand_out<cl_program>(
      *make_program(context, Program::Origin::il, {static_cast<const char*>(il), length}));
}

cl_program core::clCreateProgramWithBuiltInKernels(cl_context context, cl_uint count,
                                                   const cl_device_id* devices, const char* names,
                                                   cl_int*) {
  require(count > 0 && names != nullptr && std::string_view(names) == "built_in");
  const auto program =
      make_program(context, Program::Origin::other, "kernel void built_in()", count, devices);
  build(*program, {}, CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  return hand_out<cl_program>(*program);
}

cl_int core::clRetainProgram(cl_program program) { return retain(get<Program>(program)); }
cl_int core::clReleaseProgram(cl_program program) { return release(get<Program>(program)); }

cl_int core::clBuildProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                            const char* options, ProgramCallback callback, void* user_data) {
  require((count == 0) == (devices == nullptr));
  require(build(get<Program>(program), {options, callback, user_data},
                CL_PROGRAM_BINARY_TYPE_EXECUTABLE),
          CL_BUILD_PROGRAM_FAILURE);
  return CL_SUCCESS;
}

cl_int core::clCompileProgram(cl_program program, cl_uint count, const cl_device_id* devices,
                              const char* options, cl_uint header_count, const cl_program* headers,
                              const char** names, ProgramCallback callback, void* user_data) {
  require((count == 0) == (devices == nullptr) && (header_count == 0) == (headers == nullptr) &&
          (header_count == 0) == (names == nullptr));
  require(build(get<Program>(program), {options, callback, user_data},
                CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT),
          CL_COMPILE_PROGRAM_FAILURE);
  return CL_SUCCESS;
}

cl_program core::clLinkProgram(cl_context context, cl_uint count, const cl_device_id* devices,
                               const char* options, cl_uint input_count, const cl_program* inputs,
                               ProgramCallback callback, void* user_data, cl_int*) {
  require(input_count > 0 && inputs != nullptr);
  const auto program = make_program(context, Program::Origin::other, "", count, devices);
  for (cl_program handle : std::span(inputs, input_count)) {
    const auto& input = get<Program>(handle);
    require(input.status == CL_BUILD_SUCCESS && !input.is_executable(), CL_INVALID_OPERATION);
    program->text += input.text + "\n";
    program->has_argument_info = program->has_argument_info || input.has_argument_info;
  }
  const bool library =
      options != nullptr && std::string_view(options).find("-create-library") != std::string::npos;
  build(*program, {options, callback, user_data},
        library ? CL_PROGRAM_BINARY_TYPE_LIBRARY : CL_PROGRAM_BINARY_TYPE_EXECUTABLE);
  return hand_out<cl_program>(*program);
}

cl_int core::clSetProgramReleaseCallback(cl_program program, ProgramCallback callback,
                                         void* user_data) {
  require(callback != nullptr);
  get<Program>(program).destructor_callbacks.emplace_back([=] { callback(program, user_data); });
  return CL_SUCCESS;
}

cl_int core::clSetProgramSpecializationConstant(cl_program program, cl_uint, size_t size,
                                                const void* value) {
  require(get<Program>(program).origin == Program::Origin::il, CL_INVALID_PROGRAM);
  require(size > 0 && value != nullptr);
  return CL_SUCCESS;
}

cl_int core::clGetProgramInfo(cl_program handle, cl_program_info query, size_t size, void* value,
                              size_t* size_ret) {
  const auto& program = get<Program>(handle);
  const auto text_if = [&](Program::Origin origin) {
    return program.origin == origin ? program.text : "";
  };
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_PROGRAM_REFERENCE_COUNT:
      return info.u32(program.references);
    case CL_PROGRAM_CONTEXT:
      return info.object(program.context.get());
    case CL_PROGRAM_NUM_DEVICES:
      return info.u32(static_cast<cl_uint>(program.devices.size()));
    case CL_PROGRAM_DEVICES:
      return info.objects(program.devices);
    case CL_PROGRAM_SOURCE:
      return info.text(text_if(Program::Origin::source));
    case CL_PROGRAM_IL:
      return info.bytes(text_if(Program::Origin::il));
    case CL_PROGRAM_BINARY_SIZES:
      return info.list(std::vector(program.devices.size(), binary_of(program).size()));
    case CL_PROGRAM_BINARIES:
      return give_binaries(program, size, value, size_ret);
    case CL_PROGRAM_NUM_KERNELS:
      require(program.is_executable(), CL_INVALID_PROGRAM_EXECUTABLE);
      return info.u64(program.signatures.size());
    case CL_PROGRAM_KERNEL_NAMES:
      require(program.is_executable(), CL_INVALID_PROGRAM_EXECUTABLE);
      return info.text(kernel_names(program));
    case CL_PROGRAM_SCOPE_GLOBAL_CTORS_PRESENT:
    case CL_PROGRAM_SCOPE_GLOBAL_DTORS_PRESENT:
      return info.u32(CL_FALSE);
    default:
      unknown_query();
  }
}

cl_int core::clGetProgramBuildInfo(cl_program handle, cl_device_id device,
                                   cl_program_build_info query, size_t size, void* value,
                                   size_t* size_ret) {
  const auto& program = get<Program>(handle);
  require(std::ranges::count(program.devices, share(get<Device>(device))) > 0, CL_INVALID_DEVICE);
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_PROGRAM_BUILD_STATUS:
      return info.value(program.status);
    case CL_PROGRAM_BUILD_OPTIONS:
      return info.text(program.options);
    case CL_PROGRAM_BUILD_LOG:
      return info.text(program.log);
    case CL_PROGRAM_BINARY_TYPE:
      return info.u32(program.binary_type);
    case CL_PROGRAM_BUILD_GLOBAL_VARIABLE_TOTAL_SIZE:
      return info.u64(0);
    default:
      unknown_query();
  }
}

}  // namespace fake
