#include "memory/unified_svm.hpp"

#include <algorithm>

#include "driver/platform.hpp"
#include "memory/svm.hpp"
#include "queue/context.hpp"

namespace clframe {
namespace {

// The runtime also builds with headers that lack the extension, so it can't use their names.
using GetPointerInfo = cl_int (*)(cl_context, cl_device_id, const void*, cl_uint, std::size_t,
                                  void*, std::size_t*);
constexpr cl_uint kCapabilitiesQuery = 0x2089;
constexpr cl_uint kAccessFlagsQuery = 0x208B;
constexpr cl_bitfield kSingleAddressSpace = 1U << 0U;
constexpr cl_bitfield kHostRead = 1U << 6U;
constexpr cl_bitfield kHostWrite = 1U << 7U;
constexpr cl_bitfield kHostMap = 1U << 8U;
constexpr cl_bitfield kConcurrentAccess = 1U << 12U;
constexpr cl_bitfield kHostNoRead = 1U << 0U;
constexpr cl_bitfield kHostNoWrite = 1U << 1U;

/// Returns `Fn::None` if the headers lack the function, since that follows the table's last entry.
Fn pointer_info_function() {
  const auto table = function_table();
  const auto found =
      std::ranges::find(table, std::string_view("clGetSVMPointerInfoKHR"), &FunctionInfo::name);
  return static_cast<Fn>(found - table.begin());
}

}  // namespace

std::optional<SvmHostAccess> unified_host_access(Object& svm, cl_map_flags flags) {
  static const Fn function = pointer_info_function();
  const auto& state = svm.as<SvmState>();
  if (function == Fn::None || !state.allocator->extension.empty() ||
      !svm.platform->has_extension(info_of(function).extension)) {
    return std::nullopt;
  }
  const auto ask = [&](cl_uint query) {
    const auto get = reinterpret_cast<GetPointerInfo>(svm.platform->address(function));
    cl_bitfield bits = 0;
    check(get(native<cl_context>(&context_object(svm)), nullptr, state.data, query, sizeof bits,
              &bits, nullptr),
          function);
    return bits;
  };
  const cl_bitfield capabilities = ask(kCapabilitiesQuery);
  if (capabilities == 0) return std::nullopt;

  const bool reads = flags == 0 || (flags & CL_MAP_READ) != 0;
  const bool writes = flags != CL_MAP_READ;
  const cl_bitfield direct = (reads ? kHostRead : 0) | (writes ? kHostWrite : 0);
  const bool is_mappable = (capabilities & kHostMap) != 0;
  if ((capabilities & kSingleAddressSpace) == 0 ||
      (!is_mappable && (capabilities & direct) != direct)) {
    fail(CL_INVALID_OPERATION, "the host can't ", writes ? "write" : "read",
         " this type of SVM in place: use svm_read and svm_write, or allocate a type that has "
         "SINGLE_ADDRESS_SPACE and HOST_MAP");
  }
  const cl_bitfield forbidden =
      ask(kAccessFlagsQuery) & ((reads ? kHostNoRead : 0) | (writes ? kHostNoWrite : 0));
  if (forbidden != 0) {
    const bool is_read = (forbidden & kHostNoRead) != 0;
    fail(CL_INVALID_OPERATION, "this memory was allocated with ",
         is_read ? "HOST_NOREAD" : "HOST_NOWRITE", ", so it can't be mapped for ",
         is_read ? "reading" : "writing");
  }
  return SvmHostAccess{is_mappable, (capabilities & kConcurrentAccess) != 0};
}

}  // namespace clframe
