// Reading and writing rectangles and images, by the driver's own call or staged through pinned
// memory. These functions stand in for the OpenCL functions, once the generated operation
// has checked the bounds. The pins are those of the call, and `Host` is const for a write.
#pragma once

#include "object/pins.hpp"

namespace clframe {

template <class Host>
cl_int transfer_rect(const Pins& pins, cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                     const std::size_t* buffer_origin, const std::size_t* host_origin,
                     const std::size_t* region, std::size_t buffer_row, std::size_t buffer_slice,
                     std::size_t host_row, std::size_t host_slice, Host* host, cl_uint waits,
                     const cl_event* wait_list, cl_event* event);

template <class Host>
cl_int transfer_image(const Pins& pins, cl_command_queue queue, cl_mem image, cl_bool blocking,
                      const std::size_t* origin, const std::size_t* region, std::size_t row_pitch,
                      std::size_t slice_pitch, Host* host, cl_uint waits, const cl_event* wait_list,
                      cl_event* event);

}  // namespace clframe
