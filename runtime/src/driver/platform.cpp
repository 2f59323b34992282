#include "driver/platform.hpp"

#include <algorithm>
#include <memory>

#include "os/signals.hpp"

namespace clframe {

Platform::Platform(cl_platform_id handle, std::string name, Version version)
    : handle_(handle),
      version_(version),
      name_(std::move(name)),
      quirks_(Quirks::of(name_, version)),
      object_(make_permanent(Kind::Platform, handle)) {}

Object* Platform::make_permanent(Kind kind, void* native) {
  Ref made = new_object(kind, native, nullptr);
  made->platform = this;
  made->is_permanent = true;
  publish(made);
  return made.release();
}

std::vector<cl_device_id> Platform::list_devices(cl_device_type type) {
  cl_uint count = 0;
  const cl_int status = function<Fn::clGetDeviceIDs>()(handle_, type, 0, nullptr, &count);
  if (status == CL_DEVICE_NOT_FOUND) return {};
  check(status, Fn::clGetDeviceIDs);
  std::vector<cl_device_id> handles(count);
  if (count != 0) invoke<Fn::clGetDeviceIDs>(handle_, type, count, handles.data(), nullptr);
  return handles;
}

const std::vector<Object*>& Platform::devices() {
  return devices_.get([&] {
    const os::SignalGuard guard(os::SignalGuard::Watch::Closely);
    std::vector<cl_device_id> handles = list_devices(CL_DEVICE_TYPE_ALL);
    // CL_DEVICE_TYPE_ALL leaves out custom devices, though not on every driver.
    if (has(Fn::clCreateSubDevices)) {
      for (cl_device_id custom : or_else<std::vector<cl_device_id>>(
               {}, [&] { return list_devices(CL_DEVICE_TYPE_CUSTOM); })) {
        if (std::ranges::find(handles, custom) == handles.end()) handles.push_back(custom);
      }
    }
    std::vector<Object*> roots;
    roots.reserve(handles.size());
    for (cl_device_id each : handles) roots.push_back(make_permanent(Kind::Device, each));
    return roots;
  });
}

std::vector<Object*> Platform::devices(cl_device_type type) {
  std::vector<Object*> chosen;
  for (cl_device_id each : list_devices(type)) {
    if (Object* root = root_device(each)) chosen.push_back(root);
  }
  return chosen;
}

Object* Platform::root_device(const void* native) {
  const auto found = std::ranges::find(devices(), native, &Object::native);
  return found != devices().end() ? *found : nullptr;
}

void Platform::require_made(const void* made, Fn function) {
  if (made != nullptr) return;
  raise(driver_failure(CLF_BAD_DRIVER_REPLY, function,
                       "the driver reported success, but gave no object"));
}

}  // namespace clframe
