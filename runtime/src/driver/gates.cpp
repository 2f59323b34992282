// Which functions a platform has. A loader jumps through a missing slot without looking, so a
// function is refused unless the platform's version or extension list vouches for it.
#include <algorithm>

#include "driver/adapters.hpp"
#include "driver/blocking_transfers.hpp"
#include "driver/info.hpp"
#include "driver/loader.hpp"
#include "driver/platform.hpp"
#include "driver/polled_waits.hpp"
#include "driver/serial_calls.hpp"

namespace clframe {
namespace {

constexpr Version kNoLimit{};
constexpr Version kVersionedLists{3, 0, 0};
// OpenCL 3.0 and cl_khr_extended_versioning give these queries the same numbers.
constexpr cl_uint kPlatformVersions = CL_PLATFORM_EXTENSIONS_WITH_VERSION;
constexpr cl_uint kDeviceVersions = CL_DEVICE_EXTENSIONS_WITH_VERSION;

struct NamedVersion {
  std::uint32_t version;
  std::array<char, 64> name;
};

template <class... Parts>
[[noreturn]] void refuse(Fn function, const Parts&... parts) {
  raise(driver_failure(CLF_UNSUPPORTED, function, text_of(info_of(function).name, parts...)));
}

/// macOS has the functions of cl_khr_gl_sharing under a name of its own, all but one.
bool is_in_apple_gl_sharing(Fn function) {
  const FunctionInfo& facts = info_of(function);
  return facts.extension == "cl_khr_gl_sharing" &&
         std::string_view(facts.name) != "clGetGLContextInfoKHR";
}

}  // namespace

Platform::Extensions Platform::list_extensions() {
  Extensions all;
  const auto add = [&](const std::string& names, const auto& list_versions) {
    const auto listed = split_list(names, kBlanks);
    for (const std::string_view each : listed) all.try_emplace(std::string(each));
    if (version_ < kVersionedLists && std::ranges::count(listed, "cl_khr_extended_versioning") == 0)
      return;
    try {
      for (const NamedVersion& each : list_versions()) {
        const auto entry = all.find(until_nul({each.name.data(), each.name.size()}));
        if (entry != all.end()) entry->second.push_back(unpack_version(each.version));
      }
    } catch (const Failure& failure) {
      // A device that is older than its platform does not know this query, which is no error.
      if (failure.code != CL_INVALID_VALUE) throw;
    }
  };
  add(info_text<Fn::clGetPlatformInfo>(*this, handle_, CL_PLATFORM_EXTENSIONS), [&] {
    return info_list<NamedVersion, Fn::clGetPlatformInfo>(*this, handle_, kPlatformVersions);
  });
  for (const Object* device : devices()) {
    add(device_text(*device, CL_DEVICE_EXTENSIONS), [&] {
      return info_list<NamedVersion, Fn::clGetDeviceInfo>(*this, native<cl_device_id>(device),
                                                          kDeviceVersions);
    });
  }
  return all;
}

bool Platform::has_extension(std::string_view name) {
  return extensions_.get([&] { return list_extensions(); }).contains(name);
}

void Platform::require_version(Fn function) const {
  const FunctionInfo& facts = info_of(function);
  const std::string actual = text_of(", but the platform ", name_, " has ", version_);
  if (version_ < facts.since) refuse(function, " needs OpenCL ", facts.since, actual);
  if (facts.until != kNoLimit && version_ > facts.until) {
    refuse(function, " was removed after OpenCL ", facts.until, actual, ". Use ", facts.instead);
  }
}

void Platform::require_extension(Fn function) {
  const FunctionInfo& facts = info_of(function);
  const Extensions& all = extensions_.get([&] { return list_extensions(); });
  auto entry = all.find(facts.extension);
  if (entry == all.end() && is_in_apple_gl_sharing(function))
    entry = all.find("cl_APPLE_gl_sharing");
  if (entry == all.end()) {
    refuse(function, " needs the extension ", facts.extension, ", which the platform ", name_,
           " does not have");
  }
  if (facts.oldest == kNoLimit && facts.next_break == kNoLimit) return;

  const std::string needed =
      text_of(" needs ", facts.extension,
              facts.oldest == kNoLimit ? "" : text_of(" ", facts.oldest, " or later"),
              facts.next_break == kNoLimit ? "" : text_of(" before ", facts.next_break),
              ", as other versions have other signatures, but the platform ", name_);
  if (entry->second.empty()) refuse(function, needed, " does not tell its version");
  for (const Version& each : entry->second) {
    if (each < facts.oldest || (facts.next_break != kNoLimit && each >= facts.next_break)) {
      refuse(function, needed, " has ", each);
    }
  }
}

void* Platform::resolve(Fn function) {
  const FunctionInfo& facts = info_of(function);
  require_version(function);
  void* found = nullptr;
  if (facts.extension.empty()) {
    found = adapted(function);
  } else {
    require_extension(function);
    found =
        has(Fn::clGetExtensionFunctionAddressForPlatform)
            ? this->function<Fn::clGetExtensionFunctionAddressForPlatform>()(handle_, facts.name)
            : this->function<Fn::clGetExtensionFunctionAddress>()(facts.name);
    // ocl-icd and macOS export the OpenGL functions, yet do not find them by name.
    if (found == nullptr) found = loader::find(function);
    if (found == nullptr)
      refuse(function, " is missing from the platform ", name_, ", though it lists ",
             facts.extension);
  }
  if (quirks_.writes_return_early) found = with_waiting_write(function, found);
  if (quirks_.out_of_order_waits_deadlock)
    found = with_polled_read(function, with_polled_wait(function, found));
  if (quirks_.needs_serial_calls) found = serialized(function, found);
  addresses_.at(static_cast<std::size_t>(function)).store(found, std::memory_order_relaxed);
  return found;
}

}  // namespace clframe
