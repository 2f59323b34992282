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
cl_int record_nd_range_kernel(const Object& receiver, cl_command_buffer_khr buffer,
                              cl_command_queue queue, const cl_command_properties_khr* properties,
                              cl_kernel kernel, cl_uint dimensions, const std::size_t* offset,
                              const std::size_t* global, const std::size_t* local, cl_uint waits,
                              const cl_sync_point_khr* wait_list, cl_sync_point_khr* sync_point,
                              cl_mutable_command_khr* command);

}  // namespace clframe
