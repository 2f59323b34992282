#include "driver/checks/memory_flags.hpp"

#include <bit>

namespace clframe::checks {
namespace {

constexpr std::array kNames = std::to_array<FlagName>({
    {CL_MEM_READ_WRITE, "READ_WRITE"},
    {CL_MEM_WRITE_ONLY, "WRITE_ONLY"},
    {CL_MEM_READ_ONLY, "READ_ONLY"},
    {CL_MEM_USE_HOST_PTR, "USE_HOST_PTR"},
    {CL_MEM_ALLOC_HOST_PTR, "ALLOC_HOST_PTR"},
    {CL_MEM_COPY_HOST_PTR, "COPY_HOST_PTR"},
    {CL_MEM_HOST_WRITE_ONLY, "HOST_WRITE_ONLY"},
    {CL_MEM_HOST_READ_ONLY, "HOST_READ_ONLY"},
    {CL_MEM_HOST_NO_ACCESS, "HOST_NO_ACCESS"},
    {CL_MEM_SVM_FINE_GRAIN_BUFFER, "SVM_FINE_GRAIN_BUFFER"},
    {CL_MEM_SVM_ATOMICS, "SVM_ATOMICS"},
    {CL_MEM_KERNEL_READ_AND_WRITE, "KERNEL_READ_AND_WRITE"},
});

/// An extension's flag that makes the driver take the host pointer for something other than the
/// object's bytes. On a platform without that extension, the same bit may mean something else.
struct PointerFlag {
  cl_mem_flags bit;
  const char* extension;
  const char* pointer;
};

constexpr std::array kPointerFlags = std::to_array<PointerFlag>({
    {1U << 28U, "cl_img_use_gralloc_ptr", "a gralloc handle"},
    {1U << 29U, "cl_qcom_ext_host_ptr", "the address of a struct"},
    {1U << 29U, "cl_vivante_device_attribute_query", "a physical address"},
});

void allow_one(cl_mem_flags given, Fn function) {
  if (std::popcount(given) <= 1) return;
  refuse(CL_INVALID_VALUE, function, "the flags ", memory_flags_text(given),
         " contradict each other: keep one");
}

/// The flags that a sub-buffer or an image may not have, since they would allow more access than
/// `own`, the flags of the buffer that it is made from.
cl_mem_flags wider_than(cl_mem_flags own) {
  cl_mem_flags wider = 0;
  if ((own & (CL_MEM_WRITE_ONLY | CL_MEM_READ_ONLY)) != 0) wider |= kKernelAccessFlags;
  if ((own & kHostAccessFlags) != 0) wider |= CL_MEM_HOST_WRITE_ONLY | CL_MEM_HOST_READ_ONLY;
  return wider & ~own;
}

}  // namespace

std::string memory_flags_text(cl_mem_flags flags) { return flags_text(flags, kNames); }

void check_consistent(cl_mem_flags flags, Fn function) {
  allow_one(flags & kKernelAccessFlags, function);
  allow_one(flags & kHostAccessFlags, function);
  allow_one(flags & (CL_MEM_USE_HOST_PTR | CL_MEM_ALLOC_HOST_PTR), function);
}

void check_new_flags(cl_context context, cl_mem_flags flags, const void* host, Fn function) {
  if (host == nullptr && (flags & (CL_MEM_USE_HOST_PTR | CL_MEM_COPY_HOST_PTR)) != 0)
    raise_driver_failure(CL_INVALID_HOST_PTR, function);
  check_consistent(flags, function);
  if ((flags & kSvmFlags) != 0) {
    refuse(CL_INVALID_VALUE, function, "only svm_alloc takes the flags ",
           memory_flags_text(flags & kSvmFlags));
  }
  for (const auto& [bit, extension, pointer] : kPointerFlags) {
    if ((flags & bit) == 0 || !Devices(context).platform().has_extension(extension)) continue;
    refuse(CLF_INVALID_ARGUMENT, function, "with ", extension, ", the flag ", hexadecimal(bit),
           " makes the host pointer ", pointer, ", which can't be checked: use the raw layer");
  }
}

void check_inherited_flags(cl_mem buffer, cl_mem_flags flags, Fn function) {
  if (flags == 0) return;
  check_consistent(flags, function);
  if ((flags & kHostPointerFlags) != 0) {
    refuse(CL_INVALID_VALUE, function, "what is made from a buffer has that buffer's memory, so ",
           "it takes neither host memory nor the flags ",
           memory_flags_text(flags & kHostPointerFlags));
  }
  const auto own = of_memory<cl_mem_flags>(buffer, CL_MEM_FLAGS);
  if (const cl_mem_flags wider = flags & wider_than(own); wider != 0) {
    refuse(CL_INVALID_VALUE, function, "the buffer is ", memory_flags_text(own),
           ", so what is made from it can't be ", memory_flags_text(wider));
  }
}

std::string why_flags(cl_mem_flags flags) {
  const cl_mem_flags unusual = flags & ~(kKernelAccessFlags | kHostAccessFlags | kHostPointerFlags);
  if (unusual == 0) return {};
  return text_of("the driver may not know the flags ", memory_flags_text(unusual),
                 " here: leave them out");
}

std::string why_no_host_access(cl_mem memory, bool reads, bool writes) {
  const cl_mem_flags access = of_memory<cl_mem_flags>(memory, CL_MEM_FLAGS) & kHostAccessFlags;
  const bool may_not_read = reads && (access & ~CL_MEM_HOST_READ_ONLY) != 0;
  const bool may_not_write = writes && (access & ~CL_MEM_HOST_WRITE_ONLY) != 0;
  if (!may_not_read && !may_not_write) return {};
  return text_of("the memory is ", memory_flags_text(access), ", so the host may not ",
                 may_not_read ? "read" : "write",
                 " it: make it without that flag, or copy through other memory");
}

void check_map_flags(cl_map_flags flags, Fn function) {
  constexpr cl_map_flags kKnown = CL_MAP_READ | CL_MAP_WRITE | CL_MAP_WRITE_INVALIDATE_REGION;
  if ((flags & ~kKnown) != 0) {
    refuse(CL_INVALID_VALUE, function, "the map flags are ", hexadecimal(flags),
           ", but must be READ, WRITE, both, or WRITE_INVALIDATE_REGION");
  }
  if ((flags & CL_MAP_READ) != 0 && (flags & CL_MAP_WRITE_INVALIDATE_REGION) != 0) {
    refuse(CL_INVALID_VALUE, function,
           "WRITE_INVALIDATE_REGION discards what READ would show: use READ | WRITE");
  }
}

void check_migration_flags(cl_mem_migration_flags flags, Fn function) {
  if ((flags & ~(CL_MIGRATE_MEM_OBJECT_HOST | CL_MIGRATE_MEM_OBJECT_CONTENT_UNDEFINED)) == 0)
    return;
  refuse(CL_INVALID_VALUE, function, "the migration flags are ", hexadecimal(flags),
         ", but may only be HOST and CONTENT_UNDEFINED");
}

}  // namespace clframe::checks
