// The driver functions for which generated operations get a function of the runtime's instead. A
// stand-in takes the call's receiver or its pins, and then the driver function's own parameters. It
// may check them first, answer by itself, or throw a failure that tells more than the driver's
// status.
#pragma once

#include <functional>

#include "call/call.hpp"
#include "command/box_transfers.hpp"
#include "command/copies.hpp"
#include "kernel/commands.hpp"
#include "program/kernel_names.hpp"
#include "program/record.hpp"

namespace clframe {

template <class Result, class First, class... Rest>
auto stand_in(Call& call, Fn replaced, Result (*function)(const First&, Rest...)) {
  // This fails if the platform lacks the driver's function, and names it in later errors.
  call.driver(replaced);
  if constexpr (std::is_same_v<First, Pins>) {
    return std::bind_front(function, std::cref(call.objects));
  } else {
    return std::bind_front(function, std::cref(call.objects.receiver()));
  }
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
inline auto Call::driver<Fn::clEnqueueCopyBuffer>() {
  return stand_in(*this, Fn::clEnqueueCopyBuffer, &copy_buffer);
}
template <>
inline auto Call::driver<Fn::clEnqueueSVMMemcpy>() {
  return stand_in(*this, Fn::clEnqueueSVMMemcpy, &copy_svm);
}
template <>
inline auto Call::driver<Fn::clEnqueueReadBufferRect>() {
  return stand_in(*this, Fn::clEnqueueReadBufferRect, &transfer_rect<void>);
}
template <>
inline auto Call::driver<Fn::clEnqueueWriteBufferRect>() {
  return stand_in(*this, Fn::clEnqueueWriteBufferRect, &transfer_rect<const void>);
}
template <>
inline auto Call::driver<Fn::clEnqueueReadImage>() {
  return stand_in(*this, Fn::clEnqueueReadImage, &transfer_image<void>);
}
template <>
inline auto Call::driver<Fn::clEnqueueWriteImage>() {
  return stand_in(*this, Fn::clEnqueueWriteImage, &transfer_image<const void>);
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
