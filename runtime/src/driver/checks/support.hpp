// What all adapters use: the driver's own function, facts about native handles, and refusals.
#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "base/wording.hpp"
#include "driver/checks/checks.hpp"
#include "driver/loader.hpp"
#include "driver/platform.hpp"

namespace clframe::checks {

/// The loader's function, with no gate and no adapter.
template <Fn F>
auto plain() {
  static const auto function = loader::function<F>();
  return function;
}

template <class... Parts>
[[noreturn, gnu::cold]] void refuse(cl_int code, Fn function, const Parts&... parts) {
  raise(driver_failure(code, function, text_of(parts...)));
}

/// Throws if the driver has refused, with the driver's code and the text that `why` then gives. If
/// that is empty or can't be worked out, the code's usual cause is given.
template <class Why>
cl_int explain(cl_int status, Fn function, const Why& why) {
  if (status != CL_SUCCESS) raise(driver_failure(status, function, or_else<std::string>({}, why)));
  return status;
}

/// Whether the status blames the arguments, and not a lack of memory or an earlier command.
inline bool blames_arguments(cl_int status) {
  constexpr cl_int kLastCoreCode = -100;
  return status == CL_IMAGE_FORMAT_NOT_SUPPORTED || status == CL_DEVICE_PARTITION_FAILED ||
         (status <= CL_INVALID_VALUE && status > kLastCoreCode);
}

template <class T, Fn F, class Handle>
T ask(Handle handle, cl_uint query) {
  T value{};
  check(plain<F>()(handle, query, sizeof value, static_cast<void*>(&value), nullptr), F);
  return value;
}

template <class T, Fn F, class Handle>
std::vector<T> ask_list(Handle handle, cl_uint query) {
  std::size_t size = 0;
  check(plain<F>()(handle, query, 0, nullptr, &size), F);
  std::vector<T> values(size / sizeof(T));
  if (!values.empty()) {
    check(plain<F>()(handle, query, values.size() * sizeof(T), static_cast<void*>(values.data()),
                     nullptr),
          F);
  }
  return values;
}

/// A device's number or flags. It is 0 if the device is too old to know the query.
template <class T>
T of_device(cl_device_id device, cl_device_info query) {
  T value{};
  const cl_int status = plain<Fn::clGetDeviceInfo>()(device, query, sizeof value, &value, nullptr);
  if (status != CL_INVALID_VALUE) check(status, Fn::clGetDeviceInfo);
  return value;
}

template <class T>
T of_memory(cl_mem memory, cl_mem_info query) {
  return ask<T, Fn::clGetMemObjectInfo>(memory, query);
}

template <class T>
T of_image(cl_mem image, cl_image_info query) {
  return ask<T, Fn::clGetImageInfo>(image, query);
}

std::string device_name(cl_device_id device);

/// The devices of a context. OpenCL refuses to make an object only if none of them can use it.
class Devices {
 public:
  explicit Devices(cl_context context);
  /// Lists the devices of the memory object's context.
  explicit Devices(cl_mem memory) : Devices(of_memory<cl_context>(memory, CL_MEM_CONTEXT)) {}

  template <class T>
  [[nodiscard]] T largest(cl_device_info query) const {
    T most{};
    for (cl_device_id each : all) most = std::max(most, of_device<T>(each, query));
    return most;
  }
  [[nodiscard]] Platform& platform() const;
  /// The names for a message, such as "the device NAME" or "the devices NAME, NAME".
  [[nodiscard]] std::string names() const;
  /// Throws unless one of the devices answers the query with CL_TRUE.
  void require(cl_device_info query, const char* feature, Fn function) const;

  std::vector<cl_device_id> all;
};

/// Gives the size and the limit if either explains the status of an allocation, or is empty.
std::string why_no_room(cl_int status, const Devices& devices, std::uint64_t size);

/// Where a buffer or an image lies in the memory that it was made from, if it was.
struct Placement {
  explicit Placement(cl_mem memory);

  cl_mem root;
  std::uint64_t offset = 0;
};

}  // namespace clframe::checks
