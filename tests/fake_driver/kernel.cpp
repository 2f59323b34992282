// Kernels, their arguments, and launches.
#include <algorithm>
#include <cstring>

#include "commands.hpp"
#include "info.hpp"
#include "memory.hpp"
#include "program.hpp"

namespace fake {
namespace {

/// A kernel's argument. As the specification demands, it does not keep its object alive.
struct Argument {
  /// The argument as the `arguments` report shows it. Empty until the argument is set.
  std::string text;
  std::string bytes;
  std::weak_ptr<Object> object;
  std::weak_ptr<Storage> svm;
  bool is_object = false;
  bool is_svm = false;
  /// The memory that a pointer parameter can reach.
  std::span<std::byte> memory;
};

struct Kernel : Object {
  static constexpr Kind kKind = Kind::kernel;
  ~Kernel() override { --program->live_kernels; }

  std::shared_ptr<Program> program;
  Signature signature;
  std::vector<Argument> arguments;
};

cl_kernel make_kernel(Program& program, const Signature& signature) {
  const auto kernel = make_in<Kernel>(*program.context);
  kernel->program = share(program);
  kernel->signature = signature;
  kernel->arguments.resize(signature.parameters.size());
  ++program.live_kernels;
  return hand_out<cl_kernel>(*kernel);
}

const KernelParameter& parameter_at(const Kernel& kernel, cl_uint index) {
  require(index < kernel.arguments.size(), CL_INVALID_ARG_INDEX);
  return kernel.signature.parameters[index];
}

Argument object_argument(Kind kind, size_t size, const void* value) {
  require(size == sizeof(void*), CL_INVALID_ARG_SIZE);
  Word address = 0;
  if (value != nullptr) std::memcpy(&address, value, size);
  if (address == 0 && kind == Kind::mem) return {.text = "null"};
  const Handle* handle = find_handle(from_word<const void*>(address));
  if (handle == nullptr || handle->kind != kind || handle->object == nullptr ||
      handle->object->references == 0) {
    report_problem("clSetKernelArg: wrong handle, or use after release");
    throw Failure{invalid_code(kind)};
  }
  Argument argument{.text = std::string(name_of(kind)),
                    .object = handle->object->weak_from_this(),
                    .is_object = true};
  if (kind == Kind::mem) {
    const auto& mem = static_cast<const Mem&>(*handle->object);
    argument.memory = {mem.data, mem.size};
  }
  return argument;
}

Argument make_argument(const KernelParameter& parameter, size_t size, const void* value) {
  if (parameter.address == CL_KERNEL_ARG_ADDRESS_LOCAL) {
    require(value == nullptr, CL_INVALID_ARG_VALUE);
    require(size > 0, CL_INVALID_ARG_SIZE);
    return {.text = "local " + std::to_string(size)};
  }
  if (parameter.address != CL_KERNEL_ARG_ADDRESS_PRIVATE) {
    return object_argument(Kind::mem, size, value);
  }
  if (parameter.type == "sampler_t") return object_argument(Kind::sampler, size, value);
  if (parameter.type == "queue_t") return object_argument(Kind::queue, size, value);
  require(value != nullptr, CL_INVALID_ARG_VALUE);
  const size_t expected = size_of_type(parameter.type);
  require(size > 0 && (expected == 0 || expected == size), CL_INVALID_ARG_SIZE);
  return {.text = hex_bytes(value, size), .bytes = {static_cast<const char*>(value), size}};
}

void require_not_released(const Kernel& kernel, bool alive) {
  if (alive) return;
  report_problem("launch of " + kernel.signature.name + " with a released argument");
  throw Failure{CL_INVALID_KERNEL_ARGS};
}

/// out = (a + b) * scale, as far as the memory goes.
void add(const std::vector<Argument>& arguments, size_t first, size_t count) {
  const auto element = [](const void* data, size_t index) {
    float value = 0;
    std::memcpy(&value, static_cast<const char*>(data) + index * sizeof value, sizeof value);
    return value;
  };
  const auto a = arguments[0].memory;
  const auto b = arguments[1].memory;
  const auto out = arguments[2].memory;
  const float scale = element(arguments[3].bytes.data(), 0);
  const size_t end = std::min({a.size(), b.size(), out.size()}) / sizeof(float);
  for (size_t i = first; i < end && i - first < count; ++i) {
    const float result = (element(a.data(), i) + element(b.data(), i)) * scale;
    std::memcpy(&out[i * sizeof result], &result, sizeof result);
  }
}

}  // namespace

cl_kernel core::clCreateKernel(cl_program handle, const char* name, cl_int*) {
  auto& program = get<Program>(handle);
  require(name != nullptr);
  require(program.is_executable(), CL_INVALID_PROGRAM_EXECUTABLE);
  const auto signature = std::ranges::find(program.signatures, name, &Signature::name);
  require(signature != program.signatures.end(), CL_INVALID_KERNEL_NAME);
  return make_kernel(program, *signature);
}

cl_int core::clCreateKernelsInProgram(cl_program handle, cl_uint capacity, cl_kernel* kernels,
                                      cl_uint* count) {
  auto& program = get<Program>(handle);
  require(program.is_executable(), CL_INVALID_PROGRAM_EXECUTABLE);
  require(kernels == nullptr || capacity >= program.signatures.size());
  if (count != nullptr) *count = static_cast<cl_uint>(program.signatures.size());
  for (size_t i = 0; kernels != nullptr && i < program.signatures.size(); ++i) {
    kernels[i] = make_kernel(program, program.signatures[i]);
  }
  return CL_SUCCESS;
}

cl_kernel core::clCloneKernel(cl_kernel handle, cl_int*) {
  const auto& source = get<Kernel>(handle);
  cl_kernel clone = make_kernel(*source.program, source.signature);
  get<Kernel>(clone).arguments = source.arguments;
  return clone;
}

cl_int core::clRetainKernel(cl_kernel kernel) { return retain(get<Kernel>(kernel)); }
cl_int core::clReleaseKernel(cl_kernel kernel) { return release(get<Kernel>(kernel)); }

cl_int core::clSetKernelArg(cl_kernel handle, cl_uint index, size_t size, const void* value) {
  auto& kernel = get<Kernel>(handle);
  if (kernel.signature.takes_anything) return CL_SUCCESS;
  const KernelParameter& parameter = parameter_at(kernel, index);
  kernel.arguments[index] = make_argument(parameter, size, value);
  return CL_SUCCESS;
}

cl_int core::clSetKernelArgSVMPointer(cl_kernel handle, cl_uint index, const void* address) {
  auto& kernel = get<Kernel>(handle);
  require(parameter_at(kernel, index).type.ends_with('*'), CL_INVALID_ARG_VALUE);
  Argument argument{.text = "null"};
  if (address != nullptr) {
    const std::shared_ptr<Storage> storage = find_svm(address);
    require(storage != nullptr, CL_INVALID_ARG_VALUE);
    const std::span whole(storage->data(), storage->size());
    argument = {.text = "svm",
                .svm = storage,
                .is_svm = true,
                .memory = whole.subspan(to_word(address) - to_word(whole.data()))};
  }
  kernel.arguments[index] = argument;
  return CL_SUCCESS;
}

cl_int core::clSetKernelExecInfo(cl_kernel kernel, cl_kernel_exec_info, size_t size,
                                 const void* value) {
  get<Kernel>(kernel);
  require(size == 0 || value != nullptr);
  return CL_SUCCESS;
}

cl_int core::clGetKernelInfo(cl_kernel handle, cl_kernel_info query, size_t size, void* value,
                             size_t* size_ret) {
  const auto& kernel = get<Kernel>(handle);
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_KERNEL_FUNCTION_NAME:
      return info.text(kernel.signature.name);
    case CL_KERNEL_NUM_ARGS:
      return info.u32(static_cast<cl_uint>(kernel.arguments.size()));
    case CL_KERNEL_REFERENCE_COUNT:
      return info.u32(kernel.references);
    case CL_KERNEL_CONTEXT:
      return info.object(kernel.context.get());
    case CL_KERNEL_PROGRAM:
      return info.object(kernel.program.get());
    case CL_KERNEL_ATTRIBUTES:
      return info.text("");
    default:
      unknown_query();
  }
}

cl_int core::clGetKernelArgInfo(cl_kernel handle, cl_uint index, cl_kernel_arg_info query,
                                size_t size, void* value, size_t* size_ret) {
  const auto& kernel = get<Kernel>(handle);
  const KernelParameter& parameter = parameter_at(kernel, index);
  const ArgInfo mode = driver().behaviour.arg_info;
  require(mode == ArgInfo::always || (mode == ArgInfo::option && kernel.program->has_argument_info),
          CL_KERNEL_ARG_INFO_NOT_AVAILABLE);
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_KERNEL_ARG_ADDRESS_QUALIFIER:
      return info.u32(parameter.address);
    case CL_KERNEL_ARG_ACCESS_QUALIFIER:
      return info.u32(parameter.access);
    case CL_KERNEL_ARG_TYPE_NAME:
      return info.text(parameter.type);
    case CL_KERNEL_ARG_TYPE_QUALIFIER:
      return info.u64(parameter.qualifiers);
    case CL_KERNEL_ARG_NAME:
      return info.text(parameter.name);
    default:
      unknown_query();
  }
}

cl_int core::clGetKernelWorkGroupInfo(cl_kernel kernel, cl_device_id,
                                      cl_kernel_work_group_info query, size_t size, void* value,
                                      size_t* size_ret) {
  get<Kernel>(kernel);
  const Info info(size, value, size_ret);
  switch (query) {
    case CL_KERNEL_WORK_GROUP_SIZE:
      return info.u64(1024);
    case CL_KERNEL_COMPILE_WORK_GROUP_SIZE:
      return info.value(Size3{});
    case CL_KERNEL_PREFERRED_WORK_GROUP_SIZE_MULTIPLE:
      return info.u64(32);
    case CL_KERNEL_LOCAL_MEM_SIZE:
    case CL_KERNEL_PRIVATE_MEM_SIZE:
      return info.u64(0);
    default:
      unknown_query();
  }
}

cl_int core::clGetKernelSubGroupInfo(cl_kernel kernel, cl_device_id, cl_kernel_sub_group_info query,
                                     size_t input_size, const void* input, size_t size, void* value,
                                     size_t* size_ret) {
  constexpr size_t kSubGroup = 32;
  get<Kernel>(kernel);
  const Info info(size, value, size_ret);
  if (query == CL_KERNEL_MAX_NUM_SUB_GROUPS) return info.u64(32);
  if (query == CL_KERNEL_COMPILE_NUM_SUB_GROUPS) return info.u64(0);
  require(input != nullptr && input_size >= sizeof(size_t) && input_size <= sizeof(Size3));
  Size3 sizes{1, 1, 1};
  std::memcpy(sizes.data(), input, input_size);
  switch (query) {
    case CL_KERNEL_MAX_SUB_GROUP_SIZE_FOR_NDRANGE:
      return info.u64(kSubGroup);
    case CL_KERNEL_SUB_GROUP_COUNT_FOR_NDRANGE:
      return info.u64((sizes[0] * sizes[1] * sizes[2] + kSubGroup - 1) / kSubGroup);
    case CL_KERNEL_LOCAL_SIZE_FOR_SUB_GROUP_COUNT: {
      std::vector<size_t> local(value != nullptr ? std::clamp<size_t>(size / 8, 1, 3) : 3, 1);
      local[0] = sizes[0] * kSubGroup;
      return info.list(local);
    }
    default:
      unknown_query();
  }
}

cl_int core::clEnqueueNDRangeKernel(cl_command_queue queue, cl_kernel handle, cl_uint dimensions,
                                    const size_t* offset, const size_t* global, const size_t* local,
                                    cl_uint count, const cl_event* waits, cl_event* event) {
  const auto kernel = share(get<Kernel>(handle));
  require(dimensions >= 1 && dimensions <= 3, CL_INVALID_WORK_DIMENSION);
  require(global != nullptr, CL_INVALID_GLOBAL_WORK_SIZE);
  for (cl_uint i = 0; local != nullptr && i < dimensions; ++i) {
    require(local[i] > 0 && local[i] <= 1024 && global[i] % local[i] == 0,
            CL_INVALID_WORK_GROUP_SIZE);
  }
  Objects uses{kernel};
  std::string report;
  for (const Argument& argument : kernel->arguments) {
    require(!argument.text.empty(), CL_INVALID_KERNEL_ARGS);
    report += argument.text + "\n";
    require_not_released(*kernel, !argument.is_svm || !argument.svm.expired());
    if (!argument.is_object) continue;
    uses.push_back(argument.object.lock());
    require_not_released(*kernel, uses.back() && uses.back()->references > 0);
  }
  driver().last_arguments = report;
  const auto work = [kernel, arguments = kernel->arguments, items = global[0],
                     first = offset != nullptr ? offset[0] : 0] {
    for (const Argument& argument : arguments) {
      require_not_released(*kernel, !argument.is_svm || !argument.svm.expired());
    }
    if (kernel->signature.name == "add" && arguments.size() == 4 &&
        arguments[3].bytes.size() == sizeof(float)) {
      add(arguments, first, items);
    }
  };
  return enqueue({queue, CL_COMMAND_NDRANGE_KERNEL, count, waits, event}, uses, work);
}

cl_int core::clEnqueueTask(cl_command_queue queue, cl_kernel kernel, cl_uint count,
                           const cl_event* waits, cl_event* event) {
  const size_t one = 1;
  return core::clEnqueueNDRangeKernel(queue, kernel, 1, nullptr, &one, &one, count, waits, event);
}

// Unlike a real driver's, the function runs under the lock, so it must not call OpenCL.
cl_int core::clEnqueueNativeKernel(cl_command_queue queue, void(CL_CALLBACK* function)(void*),
                                   void* arguments, size_t size, cl_uint mem_count,
                                   const cl_mem* mems, const void** places, cl_uint count,
                                   const cl_event* waits, cl_event* event) {
  require(function != nullptr && (arguments == nullptr) == (size == 0));
  require(mem_count == 0 || (mems != nullptr && places != nullptr));
  const auto* start = static_cast<const char*>(arguments);
  std::vector<char> copy(start, start + size);
  Objects uses;
  for (cl_uint i = 0; i < mem_count; ++i) {
    Mem& buffer = get_buffer(mems[i]);
    const Word place = to_word(places[i]) - to_word(start);
    require(place < size && size - place >= sizeof(Word));
    const Word address = to_word(buffer.data);
    std::memcpy(&copy[place], &address, sizeof address);
    uses.push_back(share(buffer));
  }
  return enqueue({queue, CL_COMMAND_NATIVE_KERNEL, count, waits, event}, uses,
                 [=]() mutable { function(copy.data()); });
}

}  // namespace fake
