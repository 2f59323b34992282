// The rules for the flags of memory objects, and of the commands that map and migrate them.
#pragma once

#include "driver/checks/support.hpp"

namespace clframe::checks {

inline constexpr cl_mem_flags kHostPointerFlags =
    CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR | CL_MEM_COPY_HOST_PTR;
inline constexpr cl_mem_flags kKernelAccessFlags =
    CL_MEM_READ_WRITE | CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY;
inline constexpr cl_mem_flags kHostAccessFlags =
    CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY | CL_MEM_HOST_NO_ACCESS;
inline constexpr cl_mem_flags kSvmFlags = CL_MEM_SVM_FINE_GRAIN_BUFFER | CL_MEM_SVM_ATOMICS;

std::string memory_flags_text(cl_mem_flags flags);
/// Refuses flags that contradict each other.
void check_consistent(cl_mem_flags flags, Fn function);
/// Checks the flags of a new buffer, image or pipe. `host` is its host memory, or null.
void check_new_flags(cl_context context, cl_mem_flags flags, const void* host, Fn function);
/// Checks that a sub-buffer or an image asks for no more than the buffer that it is made from.
void check_inherited_flags(cl_mem buffer, cl_mem_flags flags, Fn function);
/// Names the flags that core OpenCL does not have, or is empty.
std::string why_flags(cl_mem_flags flags);
/// Says how the memory's flags forbid the host to read or to write it, or is empty.
std::string why_no_host_access(cl_mem memory, bool reads, bool writes);

void check_map_flags(cl_map_flags flags, Fn function);
void check_migration_flags(cl_mem_migration_flags flags, Fn function);

}  // namespace clframe::checks
