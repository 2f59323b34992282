// The commands that run a kernel with the arguments that were set earlier. They work like the
// driver's functions, but have the checks, the default local size and the errors of a launch. The
// caller holds a `KernelUse`.
#pragma once

#include "driver/platform.hpp"

namespace clframe {

cl_int enqueue_nd_range_kernel(const Object& receiver, cl_command_queue queue, cl_kernel kernel,
                               cl_uint dimensions, const std::size_t* offset,
                               const std::size_t* global, const std::size_t* local, cl_uint waits,
                               const cl_event* wait_list, cl_event* event);
cl_int enqueue_task(const Object& receiver, cl_command_queue queue, cl_kernel kernel, cl_uint waits,
                    const cl_event* wait_list, cl_event* event);

/// clCommandNDRangeKernelKHR, or `Fn::None` if the headers are older than command buffers.
inline constexpr Fn kRecordLaunch = []<class Functions>(Functions none) {
  if constexpr (requires { Functions::clCommandNDRangeKernelKHR; }) {
    return Functions::clCommandNDRangeKernelKHR;
  } else {
    return none;
  }
}(Fn::None);
/// The extension's types are not named, because their names differ between releases of the headers.
cl_int record_nd_range_kernel(const Object& receiver, void* buffer, cl_command_queue queue,
                              const void* properties, cl_kernel kernel, cl_uint dimensions,
                              const std::size_t* offset, const std::size_t* global,
                              const std::size_t* local, cl_uint waits, const cl_uint* wait_list,
                              cl_uint* sync_point, void* command);

}  // namespace clframe
