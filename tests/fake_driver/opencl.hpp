// The OpenCL headers, with the entry points exported, and the driver's own versions of them.
#pragma once

#include "fake_opencl.h"

#define CL_API_ENTRY FAKE_OPENCL_API
#if defined(_WIN32)
// On Windows cl_icd.h wants the Direct3D headers, for slots that are pointers either way.
#include <CL/cl.h>
#include <CL/cl_egl.h>
#include <CL/cl_ext.h>
#include <CL/cl_gl.h>
#pragma push_macro("_WIN32")
#undef _WIN32
#include <CL/cl_icd.h>
#pragma pop_macro("_WIN32")
#else
#include <CL/cl_icd.h>
#endif

// These run under the driver's lock, with their handles checked. They throw a Failure to fail, and
// leave errcode_ret to their caller.
namespace fake::core {
#define FAKE_CORE_NAME(name) decltype(::name) name;
#include "functions.inc"
}  // namespace fake::core
