// Kernels, as other operations know them.
#pragma once

#include <mutex>

#include "kernel/core.hpp"

namespace clframe {

/// Makes a kernel's state. `maker` is the receiver of the call that made the kernel, or null for a
/// handle that came from outside. If it is a kernel, the caller holds its lock.
std::shared_ptr<State> new_kernel_state(Object& kernel, Object* maker);
KernelCore& core_of(const Object& kernel);
/// Finds the KernelCore of a native kernel, whose object the caller must have pinned.
KernelCore& core_of(cl_kernel kernel);

/// Checks and sets the arguments from `first` on.
void set_arguments(const Object& kernel, std::uint32_t first, Arguments given);
/// For each parameter, the CLF_ARG_ type that it takes without conversion; 0 if that is not known.
std::vector<std::uint32_t> parameter_types(const Object& kernel);
struct DescribedParameter {
  Parameter parameter;
  /// These are 0 if the driver does not tell them.
  cl_kernel_arg_address_qualifier address_space = 0;
  cl_kernel_arg_access_qualifier access = 0;
  bool is_const = false;
};
/// All that can be known of each parameter. It runs the type probe if need be.
std::vector<DescribedParameter> describe_parameters(const Object& kernel);
/// Throws the error for an argument that a language can't encode.
[[noreturn]] void refuse_argument(const Object& kernel, std::uint32_t index, std::string_view got);

/// Holds the kernel's lock, for a call that changes or copies its arguments.
class KernelEdit {
 public:
  explicit KernelEdit(const Object& kernel);
  ~KernelEdit();
  KernelEdit(const KernelEdit&) = delete;
  KernelEdit& operator=(const KernelEdit&) = delete;

 private:
  KernelCore& core_;
};

/// For a command that runs a kernel with the arguments that were set earlier: holds the kernel's
/// lock, checks that those arguments are still there, and pins them for the call.
class KernelUse {
 public:
  /// The command is null for a launch that a command buffer records.
  KernelUse(Pins& pins, const Object& kernel, Command* command);

 private:
  KernelEdit lock_;
};

}  // namespace clframe
