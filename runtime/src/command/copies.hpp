#pragma once

#include "object/pins.hpp"

namespace clframe {

/// Stands in for clEnqueueCopyBuffer. Where the runtime knows that the two buffers share no memory,
/// it skips the adapter, which asks the driver about each. The pins are those of the call.
cl_int copy_buffer(const Pins& pins, cl_command_queue queue, cl_mem from, cl_mem to,
                   std::size_t from_offset, std::size_t to_offset, std::size_t size, cl_uint waits,
                   const cl_event* wait_list, cl_event* event);
/// Stands in for clEnqueueSVMMemcpy, so that a copy from host memory gets what earlier reads bring.
cl_int copy_svm(const Pins& pins, cl_command_queue queue, cl_bool blocking, void* to,
                const void* from, std::size_t size, cl_uint waits, const cl_event* wait_list,
                cl_event* event);

}  // namespace clframe
