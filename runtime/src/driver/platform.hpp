// A platform: its root devices, and the functions that may be called on its objects.
#pragma once

#include <atomic>
#include <functional>
#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <vector>

#include "base/failure.hpp"
#include "base/lazy.hpp"
#include "driver/quirks.hpp"
#include "object/object.hpp"

namespace clframe {

/// A platform lives to the end of the process. gates.cpp defines how it finds its functions.
class Platform {
 public:
  Platform(cl_platform_id handle, std::string name, Version version);

  [[nodiscard]] Object& object() const { return *object_; }
  [[nodiscard]] cl_platform_id handle() const { return handle_; }
  [[nodiscard]] const std::string& name() const { return name_; }
  [[nodiscard]] const Quirks& quirks() const { return quirks_; }
  [[nodiscard]] Version version() const { return version_; }

  const std::vector<Object*>& devices();
  /// The root devices of one type.
  std::vector<Object*> devices(cl_device_type type);
  /// The object of a root device's handle; null for a sub-device.
  Object* root_device(const void* native);

  /// The function's address. Throws unless the platform has its version or its extension.
  void* address(Fn function) {
    void* known = addresses_[static_cast<std::size_t>(function)].load(std::memory_order_relaxed);
    return known != nullptr ? known : resolve(function);
  }
  template <Fn F>
  auto function() {
    return reinterpret_cast<typename Prototype<F>::Pointer>(address(F));
  }
  /// Calls a function that returns a status, and throws unless it succeeds.
  template <Fn F, class... Arguments>
  void invoke(Arguments... arguments) {
    check(function<F>()(arguments...), F);
  }
  /// Calls a function whose last parameter is errcode_ret, and throws unless it makes something.
  template <Fn F, class... Arguments>
  auto create(Arguments... arguments) {
    cl_int status = 0;
    const auto made = function<F>()(arguments..., &status);
    check(status, F);
    require_made(made, F);
    return made;
  }
  static void require_made(const void* made, Fn function);
  /// Whether the platform or any of its devices lists the extension.
  bool has_extension(std::string_view name);
  /// Whether the platform's version has a core function.
  [[nodiscard]] bool has(Fn function) const { return info_of(function).since <= version_; }

 private:
  /// The versions that the platform and its devices list for each extension; there may be none.
  using Extensions = std::map<std::string, std::vector<Version>, std::less<>>;

  void* resolve(Fn function);
  void require_version(Fn function) const;
  void require_extension(Fn function);
  Extensions list_extensions();
  std::vector<cl_device_id> list_devices(cl_device_type type);
  Object* make_permanent(Kind kind, void* native);

  std::array<std::atomic<void*>, static_cast<std::size_t>(Fn::None)> addresses_{};
  cl_platform_id handle_;
  Version version_;
  std::string name_;
  Quirks quirks_;
  Object* object_ = nullptr;
  Lazy<std::vector<Object*>> devices_;
  Lazy<Extensions> extensions_;
};

}  // namespace clframe
