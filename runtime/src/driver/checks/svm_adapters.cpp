// Allocating shared virtual memory, and the commands on it.
#include <clframe/memory.h>

#include <bit>

#include "driver/checks/far_offsets.hpp"
#include "driver/checks/memory_flags.hpp"

namespace clframe::checks {
namespace {

/// The alignment of long16, OpenCL C's largest type. A driver need not offer more.
constexpr cl_uint kLargestAlignment = 128;

void check_capabilities(const Devices& devices, cl_svm_mem_flags flags) {
  cl_device_svm_capabilities offered = 0;
  for (cl_device_id each : devices.all)
    offered |= of_device<cl_device_svm_capabilities>(each, CL_DEVICE_SVM_CAPABILITIES);
  if (offered == 0) {
    refuse(CLF_UNSUPPORTED, Fn::clSVMAlloc, "shared virtual memory is not supported by ",
           devices.names(), " (svm_capabilities is 0): use buffers, or another device");
  }
  cl_svm_mem_flags lacking = 0;
  if ((offered & CL_DEVICE_SVM_FINE_GRAIN_BUFFER) == 0) lacking |= CL_MEM_SVM_FINE_GRAIN_BUFFER;
  if ((offered & CL_DEVICE_SVM_ATOMICS) == 0) lacking |= CL_MEM_SVM_ATOMICS;
  if ((flags & lacking) == 0) return;
  refuse(CLF_UNSUPPORTED, Fn::clSVMAlloc, memory_flags_text(flags & lacking),
         " is not supported by ", devices.names(),
         ": leave it out, and map the memory to touch it from the host");
}

void* allocate(cl_context context, cl_svm_mem_flags flags, std::size_t size, cl_uint alignment) {
  constexpr Fn kFunction = Fn::clSVMAlloc;
  check_capabilities(Devices(context), flags);
  check_consistent(flags, kFunction);
  if ((flags & kHostPointerFlags) != 0) {
    refuse(CL_INVALID_VALUE, kFunction, "SVM has no host pointer: leave out the flags ",
           memory_flags_text(flags & kHostPointerFlags));
  }
  if ((flags & kSvmFlags) == CL_MEM_SVM_ATOMICS)
    refuse(CL_INVALID_VALUE, kFunction, "the flag SVM_ATOMICS needs SVM_FINE_GRAIN_BUFFER too");
  const bool is_possible = std::popcount(alignment) <= 1;
  // A size that could wrap around in the driver is not passed on. The caller explains the null.
  void* made = is_possible && size != 0 && size <= CLF_WHOLE
                   ? plain<kFunction>()(context, flags, size, alignment)
                   : nullptr;
  if (made == nullptr && size != 0 && (!is_possible || alignment > kLargestAlignment)) {
    refuse(CL_INVALID_VALUE, kFunction, "the alignment is ", alignment,
           ", but must be a power of two up to ", kLargestAlignment, ", or 0 for the default");
  }
  return made;
}

cl_int copy(cl_command_queue queue, cl_bool blocking, void* to, const void* from, std::size_t size,
            cl_uint waits, const cl_event* wait_list, cl_event* event) {
  constexpr Fn kFunction = Fn::clEnqueueSVMMemcpy;
  const auto target = reinterpret_cast<std::uintptr_t>(to);
  const auto source = reinterpret_cast<std::uintptr_t>(from);
  const std::uintptr_t distance = std::max(target, source) - std::min(target, source);
  if (distance < size) {
    refuse(CL_MEM_COPY_OVERLAP, kFunction, "the source and the destination overlap: they are ",
           distance, " bytes apart, and the size is ", size, ". Copy through other memory");
  }
  return plain<kFunction>()(queue, blocking, to, from, size, waits, wait_list, event);
}

cl_int fill(cl_command_queue queue, void* memory, const void* pattern, std::size_t pattern_size,
            std::size_t size, cl_uint waits, const cl_event* wait_list, cl_event* event) {
  constexpr Fn kFunction = Fn::clEnqueueSVMMemFill;
  const auto address = reinterpret_cast<std::uintptr_t>(memory);
  if (pattern_size != 0 && address % pattern_size != 0) {
    refuse(CL_INVALID_VALUE, kFunction, "the memory starts at ", hexadecimal(address),
           ", but must be aligned to the pattern's ", pattern_size, " bytes");
  }
  const auto fill_part = [&](std::size_t skipped, std::size_t part, auto... events) {
    return plain<kFunction>()(queue, static_cast<char*>(memory) + skipped, pattern, pattern_size,
                              part, events...);
  };
  return fill_in_parts(queue, size, waits, wait_list, event, std::cref(fill_part));
}

cl_int map(cl_command_queue queue, cl_bool blocking, cl_map_flags flags, void* memory,
           std::size_t size, cl_uint waits, const cl_event* wait_list, cl_event* event) {
  check_map_flags(flags, Fn::clEnqueueSVMMap);
  return plain<Fn::clEnqueueSVMMap>()(queue, blocking, flags, memory, size, waits, wait_list,
                                      event);
}

cl_int migrate(cl_command_queue queue, cl_uint count, const void** memories,
               const std::size_t* sizes, cl_mem_migration_flags flags, cl_uint waits,
               const cl_event* wait_list, cl_event* event) {
  check_migration_flags(flags, Fn::clEnqueueSVMMigrateMem);
  return plain<Fn::clEnqueueSVMMigrateMem>()(queue, count, memories, sizes, flags, waits, wait_list,
                                             event);
}

}  // namespace

std::string why_no_svm(cl_context context, std::uint64_t size) {
  if (size == 0) return "the size is 0, but SVM can't be empty: use at least 1 byte";
  return or_else<std::string>(
      {}, [&] { return why_no_room(CL_MEM_OBJECT_ALLOCATION_FAILURE, Devices(context), size); });
}

std::vector<Adapter> svm_adapters() {
  return {adapter<Fn::clSVMAlloc>(allocate), adapter<Fn::clEnqueueSVMMemcpy>(copy),
          adapter<Fn::clEnqueueSVMMemFill>(fill), adapter<Fn::clEnqueueSVMMap>(map),
          adapter<Fn::clEnqueueSVMMigrateMem>(migrate)};
}

}  // namespace clframe::checks
