// Generated from gather.cl by scripts/embed-kernels. Do not edit.
#pragma once

#include <string_view>

namespace clframe::algorithms {

inline constexpr std::string_view kGatherSource = R"opencl(#line 1 "clframe/gather.cl"
// Puts values in the order of a list of indices. A value is UNITS of the type UNIT, and a work-item
// copies one of those at a time. `count` is the number of units in all.

CLF_KERNEL(GROUP) gather(ulong count, CLF_ARRAY(values), CLF_ARRAY(indices), CLF_ARRAY(result)) {
  for (ulong at = get_global_id(0); at < count; at += get_global_size(0)) {
    const ulong from = CLF_ELEMENTS(const uint, indices)[at / UNITS];
    CLF_ELEMENTS(UNIT, result)[at] = CLF_ELEMENTS(const UNIT, values)[from * UNITS + at % UNITS];
  }
}
)opencl";

}  // namespace clframe::algorithms
