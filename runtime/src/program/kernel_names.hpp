// The calls that take kernels' names. They work like the driver's functions of the same names, but
// a wrong name throws a failure that lists the right ones.
#pragma once

#include "driver/platform.hpp"

namespace clframe {

cl_kernel create_kernel(const Object& program, cl_program handle, const char* name, cl_int* status);
cl_program create_program_with_built_in_kernels(const Object& context, cl_context handle,
                                                cl_uint device_count, const cl_device_id* devices,
                                                const char* names, cl_int* status);

}  // namespace clframe
