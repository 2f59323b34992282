#include "driver/platform.hpp"

#include <algorithm>
#include <memory>

#include "base/process.hpp"
#include "driver/info.hpp"
#include "driver/loader.hpp"
#include "os/os.hpp"

namespace clframe {
namespace {

constexpr cl_int kPlatformNotFound = -1001;

std::vector<Platform*> list_platforms() {
  const os::SignalGuard guard;
  const auto list = loader::function<Fn::clGetPlatformIDs>();
  cl_uint count = 0;
  const cl_int status = list(0, nullptr, &count);
  if (status == kPlatformNotFound) return {};
  process::drivers_are_loaded();
  check(status, Fn::clGetPlatformIDs);
  std::vector<cl_platform_id> handles(count);
  if (count != 0) check(list(count, handles.data(), nullptr), Fn::clGetPlatformIDs);

  // One broken driver must not hide the others.
  std::vector<Platform*> platforms;
  std::optional<Failure> failure;
  for (cl_platform_id handle : handles) {
    try {
      platforms.push_back(new Platform(handle));
      platforms.back()->devices();
    } catch (const Failure& broken) {
      failure = broken;
    }
  }
  if (platforms.empty() && failure) raise(*failure);
  process::exit_before_drivers();
  return platforms;
}

}  // namespace

Platform::Platform(cl_platform_id handle) : handle_(handle) {
  const std::string version = info_text<Fn::clGetPlatformInfo>(*this, handle, CL_PLATFORM_VERSION);
  version_ = parse_platform_version(version).value_or(version_);
  name_ = info_text<Fn::clGetPlatformInfo>(*this, handle, CL_PLATFORM_NAME);
  quirks_ = Quirks::of(name_);
  object_ = make_permanent(Kind::Platform, handle);
}

const std::vector<Platform*>& Platform::all() {
  return immortal<Lazy<std::vector<Platform*>>>().get(list_platforms);
}

Platform& Platform::of(cl_platform_id handle) {
  const auto found = std::ranges::find(all(), handle, &Platform::handle);
  if (found == all().end())
    fail(CLF_FOREIGN_OBJECT, "the handle is of a platform that clframe's loader does not list");
  return **found;
}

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
    // "All" leaves out custom devices, though not on every driver.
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
