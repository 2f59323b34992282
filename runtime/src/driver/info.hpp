// The info queries that the runtime asks for itself. The inputs end with the query's name.
#pragma once

#include <string>
#include <vector>

#include "base/strings.hpp"
#include "driver/platform.hpp"

namespace clframe {

template <class T, Fn F, class... Inputs>
T info(Platform& platform, Inputs... inputs) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers.
  platform.invoke<F>(inputs..., sizeof value, static_cast<void*>(&value), nullptr);
  return value;
}

/// Converts to whichever handle type a driver function takes.
struct AnyHandle {
  void* native;
  template <class Pointee>
  operator Pointee*() const {  // NOLINT(*-explicit-*)
    return static_cast<Pointee*>(native);
  }
};

template <class T, Fn F>
T info(const Object& object, cl_uint query) {
  return info<T, F>(*object.platform, AnyHandle{object.native}, query);
}

template <class T, Fn F, class... Inputs>
std::vector<T> info_list(Platform& platform, Inputs... inputs) {
  constexpr std::size_t kEach = sizeof(T);  // NOLINT(bugprone-sizeof-expression)
  std::size_t size = 0;
  platform.invoke<F>(inputs..., std::size_t{0}, nullptr, &size);
  // The extra element takes any bytes after the last whole one, and is dropped afterwards.
  std::vector<T> values((size / kEach) + 1);
  if (size != 0) platform.invoke<F>(inputs..., size, static_cast<void*>(values.data()), nullptr);
  values.pop_back();
  return values;
}

template <Fn F, class... Inputs>
std::string info_text(Platform& platform, Inputs... inputs) {
  const std::vector<char> text = info_list<char, F>(platform, inputs...);
  return std::string(until_nul({text.data(), text.size()}));
}

inline std::string device_text(const Object& device, cl_uint query) {
  return info_text<Fn::clGetDeviceInfo>(*device.platform, native<cl_device_id>(&device), query);
}

}  // namespace clframe
