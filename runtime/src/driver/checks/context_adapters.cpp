// Making contexts and sub-devices, and reading a device's timers.
#include "driver/checks/support.hpp"
#include "os/signals.hpp"

namespace clframe::checks {
namespace {

cl_context create_context(const cl_context_properties* properties, cl_uint count,
                          const cl_device_id* devices,
                          void (*notify)(const char*, const void*, std::size_t, void*), void* token,
                          cl_int* status) {
  // OpenCL ignores a device that is listed twice, but Oclgrind refuses such a list.
  std::vector<cl_device_id> distinct;
  for (cl_device_id each : std::span(devices, count)) {
    if (std::ranges::find(distinct, each) == distinct.end()) distinct.push_back(each);
  }
  // Intel's driver starts when its first context is made.
  const os::SignalGuard guard(os::SignalGuard::Watch::Closely);
  return plain<Fn::clCreateContext>()(properties, static_cast<cl_uint>(distinct.size()),
                                      distinct.data(), notify, token, status);
}

cl_context create_context_from_type(const cl_context_properties* properties, cl_device_type type,
                                    void (*notify)(const char*, const void*, std::size_t, void*),
                                    void* token, cl_int* status) {
  const os::SignalGuard guard(os::SignalGuard::Watch::Closely);
  return plain<Fn::clCreateContextFromType>()(properties, type, notify, token, status);
}

std::string scheme_name(cl_device_partition_property scheme) {
  switch (scheme) {
    case CL_DEVICE_PARTITION_EQUALLY:
      return "equally";
    case CL_DEVICE_PARTITION_BY_COUNTS:
      return "by_counts";
    case CL_DEVICE_PARTITION_BY_AFFINITY_DOMAIN:
      return "by_affinity_domain";
    default:
      return hexadecimal(static_cast<std::uint64_t>(scheme));
  }
}

/// The partition for a message, such as "by_counts 2, 6".
std::string partition_text(const cl_device_partition_property* list) {
  if (list == nullptr) return "empty";
  std::vector<std::string> values{text_of(list[1])};
  if (list[0] == CL_DEVICE_PARTITION_BY_COUNTS && list[1] != 0) {
    for (const auto* count = list + 2; *count != 0; ++count) values.push_back(text_of(*count));
  }
  return text_of(scheme_name(list[0]), " ", joined(values));
}

cl_int create_sub_devices(cl_device_id device, const cl_device_partition_property* partition,
                          cl_uint capacity, cl_device_id* made, cl_uint* count) {
  constexpr Fn kFunction = Fn::clCreateSubDevices;
  auto schemes = ask_list<cl_device_partition_property, Fn::clGetDeviceInfo>(
      device, CL_DEVICE_PARTITION_PROPERTIES);
  std::erase(schemes, 0);
  // Rusticl can't split a device, and has a null pointer for this function.
  if (schemes.empty()) {
    refuse(CL_INVALID_VALUE, kFunction, "the device ", device_name(device),
           " can't be split (partition_properties is empty): use it whole");
  }
  const cl_int status = plain<kFunction>()(device, partition, capacity, made, count);
  return explain(status, kFunction, [&]() -> std::string {
    if (!blames_arguments(status)) return {};
    std::vector<std::string> names(schemes.size());
    std::ranges::transform(schemes, names.begin(), scheme_name);
    return text_of("the partition is ", partition_text(partition), ", but the device ",
                   device_name(device), " has ",
                   of_device<cl_uint>(device, CL_DEVICE_MAX_COMPUTE_UNITS),
                   " compute units, for at most ",
                   of_device<cl_uint>(device, CL_DEVICE_PARTITION_MAX_SUB_DEVICES),
                   " sub-devices, and takes exactly one of ", joined(names));
  });
}

template <Fn F, class... Times>
cl_int read_timers(cl_device_id device, Times... times) {
  const cl_int status = plain<F>()(device, times...);
  return explain(status, F, [&]() -> std::string {
    if (status != CL_INVALID_OPERATION) return {};
    return text_of("the host timer is not supported by the device ", device_name(device),
                   ": time commands with a profiling queue instead");
  });
}

}  // namespace

std::vector<Adapter> context_adapters() {
  return {adapter<Fn::clCreateContext>(create_context),
          adapter<Fn::clCreateContextFromType>(create_context_from_type),
          adapter<Fn::clCreateSubDevices>(create_sub_devices),
          adapter<Fn::clGetHostTimer>(read_timers<Fn::clGetHostTimer, cl_ulong*>),
          adapter<Fn::clGetDeviceAndHostTimer>(
              read_timers<Fn::clGetDeviceAndHostTimer, cl_ulong*, cl_ulong*>)};
}

}  // namespace clframe::checks
