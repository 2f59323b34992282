// The names of kernels and of their parameters. PoCL renames OpenCL C's built-in functions with
// macros, so a kernel `step` or a parameter `length` gets the prefix "_cl_". These adapters hide
// it.
#include "driver/checks/support.hpp"

namespace clframe::checks {
namespace {

constexpr std::string_view kPrefix = "_cl_";

/// This quirk is looked up only when a name has the prefix or is missing, so it costs nothing else.
bool prefixes_built_in_names(cl_program program) {
  return or_else(false, [&] {
    const Devices devices(ask<cl_context, Fn::clGetProgramInfo>(program, CL_PROGRAM_CONTEXT));
    return devices.platform().name() == "Portable Computing Language";
  });
}

bool prefixes_built_in_names(cl_kernel kernel) {
  return prefixes_built_in_names(ask<cl_program, Fn::clGetKernelInfo>(kernel, CL_KERNEL_PROGRAM));
}

/// Takes the prefix from each name in a reply that lists them between semicolons. NULs fill the
/// rest of the reply, since its size has been asked for earlier.
template <class Handle>
cl_int restore_names(cl_int status, Handle owner, void* reply, std::size_t size) {
  if (status != CL_SUCCESS || reply == nullptr) return status;
  char* const text = static_cast<char*>(reply);
  char* const end = std::find(text, text + size, '\0');
  std::string names = ';' + std::string(text, end);
  const std::string start = text_of(";", kPrefix);
  std::size_t at = names.find(start);
  if (at == std::string::npos || !prefixes_built_in_names(owner)) return status;
  for (; at != std::string::npos; at = names.find(start, at + 1))
    names.erase(at + 1, kPrefix.size());
  std::fill(std::copy(names.begin() + 1, names.end(), text), end, '\0');
  return status;
}

cl_kernel create_kernel(cl_program program, const char* name, cl_int* status) {
  const auto create = plain<Fn::clCreateKernel>();
  cl_kernel made = create(program, name, status);
  if (*status != CL_INVALID_KERNEL_NAME || !prefixes_built_in_names(program)) return made;
  return create(program, text_of(kPrefix, name).c_str(), status);
}

cl_int program_info(cl_program program, cl_program_info query, std::size_t size, void* reply,
                    std::size_t* needed) {
  const cl_int status = plain<Fn::clGetProgramInfo>()(program, query, size, reply, needed);
  return query == CL_PROGRAM_KERNEL_NAMES ? restore_names(status, program, reply, size) : status;
}

cl_int kernel_info(cl_kernel kernel, cl_kernel_info query, std::size_t size, void* reply,
                   std::size_t* needed) {
  const cl_int status = plain<Fn::clGetKernelInfo>()(kernel, query, size, reply, needed);
  return query == CL_KERNEL_FUNCTION_NAME ? restore_names(status, kernel, reply, size) : status;
}

cl_int argument_info(cl_kernel kernel, cl_uint index, cl_kernel_arg_info query, std::size_t size,
                     void* reply, std::size_t* needed) {
  const cl_int status = plain<Fn::clGetKernelArgInfo>()(kernel, index, query, size, reply, needed);
  return query == CL_KERNEL_ARG_NAME ? restore_names(status, kernel, reply, size) : status;
}

}  // namespace

std::vector<Adapter> name_adapters() {
  return {adapter<Fn::clCreateKernel>(create_kernel), adapter<Fn::clGetProgramInfo>(program_info),
          adapter<Fn::clGetKernelInfo>(kernel_info),
          adapter<Fn::clGetKernelArgInfo>(argument_info)};
}

}  // namespace clframe::checks
