#include "driver/discovery.hpp"

#include <algorithm>

#include "base/process.hpp"
#include "base/strings.hpp"
#include "driver/loader.hpp"
#include "os/os.hpp"
#include "os/signals.hpp"

namespace clframe {
namespace {

constexpr cl_int kPlatformNotFound = -1001;

/// Asks the loader, since the platform's own table of functions depends on the answers.
std::string platform_text(cl_platform_id handle, cl_platform_info query) {
  const auto ask = loader::function<Fn::clGetPlatformInfo>();
  std::size_t size = 0;
  check(ask(handle, query, 0, nullptr, &size), Fn::clGetPlatformInfo);
  std::string text(size, '\0');
  if (size != 0) check(ask(handle, query, size, text.data(), nullptr), Fn::clGetPlatformInfo);
  return std::string(until_nul(text));
}

Platform* new_platform(cl_platform_id handle) {
  const std::string version_text = platform_text(handle, CL_PLATFORM_VERSION);
  // PoCL 7 would read a value again after a barrier, when another work-item may have changed it.
  if (version_text.find("PoCL 7.") != std::string::npos)
    os::set_environment_default("POCL_PREGION_VALUE_REMAT", "0");
  const auto version = parse_platform_version(version_text);
  return new Platform(handle, platform_text(handle, CL_PLATFORM_NAME),
                      version.value_or(Version{1, 0, 0}));
}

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
      platforms.push_back(new_platform(handle));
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

const std::vector<Platform*>& all_platforms() {
  return immortal<Lazy<std::vector<Platform*>>>().get(list_platforms);
}

Platform& platform_of(cl_platform_id handle) {
  const auto found = std::ranges::find(all_platforms(), handle, &Platform::handle);
  if (found == all_platforms().end())
    fail(CLF_FOREIGN_OBJECT, "the handle is of a platform that clframe's loader does not list");
  return **found;
}

}  // namespace clframe
