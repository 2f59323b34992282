#include "algorithms/device_traits.hpp"

#include <algorithm>
#include <bit>

#include "driver/info.hpp"
#include "os/os.hpp"

namespace clframe::algorithms {
namespace {

bool suits_long_runs(cl_device_type type, std::string_view name) {
  const std::string choice = os::environment("CLFRAME_ALGORITHMS_FOR");
  if (!choice.empty() && choice != "cpu" && choice != "gpu") {
    fail(CLF_INVALID_ARGUMENT, "CLFRAME_ALGORITHMS_FOR is \"", choice,
         "\", but must be cpu or gpu");
  }
  // Mesa's llvmpipe runs a work-group in the lanes of vectors, as a GPU does. It also limits the
  // rounds of a work-item's loops, and reports nothing when it ends them.
  if (name.starts_with("llvmpipe")) return false;
  if (!choice.empty()) return choice == "cpu";
  // Oclgrind says that it is of every type.
  return (type & CL_DEVICE_TYPE_CPU) != 0 && (type & CL_DEVICE_TYPE_GPU) == 0;
}

}  // namespace

DeviceTraits DeviceTraits::of(Platform& platform, cl_device_id device) {
  const auto ask = [&]<class T>(T /*type*/, cl_device_info query) {
    return info<T, Fn::clGetDeviceInfo>(platform, device, query);
  };
  std::size_t group = ask(std::size_t{}, CL_DEVICE_MAX_WORK_GROUP_SIZE);
  const auto sides =
      info_list<std::size_t, Fn::clGetDeviceInfo>(platform, device, CL_DEVICE_MAX_WORK_ITEM_SIZES);
  if (!sides.empty()) group = std::min(group, sides.front());

  DeviceTraits traits;
  traits.name = info_text<Fn::clGetDeviceInfo>(platform, device, CL_DEVICE_NAME);
  traits.is_cpu = suits_long_runs(ask(cl_device_type{}, CL_DEVICE_TYPE), traits.name);
  traits.masks_bounds_checks = traits.is_cpu && platform.name().starts_with("Intel");
  traits.has_double =
      or_else(false, [&] { return ask(cl_ulong{}, CL_DEVICE_DOUBLE_FP_CONFIG) != 0; });
  traits.has_exact_division =
      (ask(cl_ulong{}, CL_DEVICE_SINGLE_FP_CONFIG) & CL_FP_CORRECTLY_ROUNDED_DIVIDE_SQRT) != 0;
  traits.compute_units = std::max(ask(cl_uint{}, CL_DEVICE_MAX_COMPUTE_UNITS), 1U);
  traits.largest_group =
      std::bit_floor(static_cast<std::uint32_t>(std::clamp<std::size_t>(group, 1, UINT32_MAX)));
  traits.local_memory = ask(cl_ulong{}, CL_DEVICE_LOCAL_MEM_SIZE);
  traits.argument_bytes = ask(std::size_t{}, CL_DEVICE_MAX_PARAMETER_SIZE);
  return traits;
}

}  // namespace clframe::algorithms
