// Reads the signatures of kernels from simple OpenCL C, which has no macros in them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "opencl.hpp"

namespace fake {

struct KernelParameter {
  std::string name;
  /// The type's name, as CL_KERNEL_ARG_TYPE_NAME gives it.
  std::string type;
  cl_kernel_arg_address_qualifier address = CL_KERNEL_ARG_ADDRESS_PRIVATE;
  cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;
  cl_kernel_arg_type_qualifier qualifiers = CL_KERNEL_ARG_TYPE_NONE;
};

struct Signature {
  std::string name;
  std::vector<KernelParameter> parameters;
  /// Whether it is a kernel of the runtime's algorithms, whose parameters are hidden in macros.
  bool takes_anything = false;
};

std::vector<Signature> find_kernels(std::string_view source);
/// The size in bytes of a built-in scalar or vector type; 0 for any other type.
size_t size_of_type(std::string_view type);

}  // namespace fake
