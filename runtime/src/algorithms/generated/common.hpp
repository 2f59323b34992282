// Generated from common.cl by scripts/embed-kernels. Do not edit.
#pragma once

#include <string_view>

namespace clframe::algorithms {

inline constexpr std::string_view kCommonSource = R"opencl(#line 1 "clframe/common.cl"
// The start of every program of the algorithms. Users' text may follow in the same program, so
// every name at file scope starts with clf_ or CLF_.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif
// A fused multiply-add would make results differ from NumPy's, and between devices.
#pragma OPENCL FP_CONTRACT OFF

// An array may start anywhere in its buffer, so it arrives as two parameters.
#define CLF_ARRAY(name) global char *name##_buffer, ulong name##_offset
#define CLF_ELEMENTS(type, name) ((global type*)(name##_buffer + name##_offset))

#define CLF_KERNEL(group_size) kernel __attribute__((reqd_work_group_size(group_size, 1, 1))) void
#ifndef CLF_FUNCTION
#define CLF_FUNCTION static inline __attribute__((always_inline))
#endif

#define CLF_PASTE(a, b) a##b
#define CLF_JOIN(a, b) CLF_PASTE(a, b)
)opencl";

}  // namespace clframe::algorithms
