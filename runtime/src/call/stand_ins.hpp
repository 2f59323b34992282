// The driver functions for which generated operations get a function of the runtime's instead. A
// stand-in takes the call's receiver and then the driver function's own parameters. It may check
// them first, answer by itself, or throw a failure that tells more than the driver's status.
#pragma once

#include <functional>

#include "call/call.hpp"
#include "kernel/commands.hpp"
#include "program/kernel_names.hpp"
#include "program/record.hpp"

namespace clframe {

template <class Function>
auto stand_in(Call& call, Fn replaced, Function* function) {
  // This fails if the platform lacks the driver's function, and names it in later errors.
  call.driver(replaced);
  return std::bind_front(function, std::cref(call.objects.receiver()));
}

template <>
inline auto Call::driver<Fn::clGetProgramInfo>() {
  return stand_in(*this, Fn::clGetProgramInfo, get_program_info);
}
template <>
inline auto Call::driver<Fn::clGetProgramBuildInfo>() {
  return stand_in(*this, Fn::clGetProgramBuildInfo, get_program_build_info);
}
template <>
inline auto Call::driver<Fn::clGetKernelInfo>() {
  return stand_in(*this, Fn::clGetKernelInfo, get_kernel_info);
}
template <>
inline auto Call::driver<Fn::clGetKernelArgInfo>() {
  return stand_in(*this, Fn::clGetKernelArgInfo, get_kernel_arg_info);
}
template <>
inline auto Call::driver<Fn::clCreateKernel>() {
  return stand_in(*this, Fn::clCreateKernel, create_kernel);
}
template <>
inline auto Call::driver<Fn::clCreateProgramWithBuiltInKernels>() {
  return stand_in(*this, Fn::clCreateProgramWithBuiltInKernels,
                  create_program_with_built_in_kernels);
}
template <>
inline auto Call::driver<Fn::clEnqueueNDRangeKernel>() {
  return stand_in(*this, Fn::clEnqueueNDRangeKernel, enqueue_nd_range_kernel);
}
template <>
inline auto Call::driver<Fn::clEnqueueTask>() {
  return stand_in(*this, Fn::clEnqueueTask, enqueue_task);
}
template <>
inline auto Call::driver<kRecordLaunch>() {
  return stand_in(*this, kRecordLaunch, record_nd_range_kernel);
}

}  // namespace clframe
