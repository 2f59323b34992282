#include "driver/devices.hpp"

#include <algorithm>

#include "driver/discovery.hpp"
#include "driver/info.hpp"
#include "os/os.hpp"

namespace clframe {
namespace {

struct Candidate {
  Object* device;
  cl_device_type type;
  std::string position;  ///< "platform:device".

  [[nodiscard]] std::string description() const {
    return text_of(device_text(*device, CL_DEVICE_NAME), " (", device->platform->name(), ")");
  }
};

constexpr std::array<std::pair<std::string_view, cl_device_type>, 3> kTypesByPreference{
    {{"gpu", CL_DEVICE_TYPE_GPU},
     {"accelerator", CL_DEVICE_TYPE_ACCELERATOR},
     {"cpu", CL_DEVICE_TYPE_CPU}}};

/// All the devices, with the preferred type first.
std::vector<Candidate> list_candidates() {
  std::vector<Candidate> candidates;
  std::optional<Failure> failure;
  for (std::size_t p = 0; p < all_platforms().size(); ++p) {
    try {
      const std::vector<Object*>& devices = all_platforms()[p]->devices();
      for (std::size_t d = 0; d < devices.size(); ++d) {
        const auto type = info<cl_device_type, Fn::clGetDeviceInfo>(*devices[d], CL_DEVICE_TYPE);
        candidates.push_back({devices[d], type, text_of(p, ":", d)});
      }
    } catch (const Failure& broken) {
      failure = broken;
    }
  }
  if (candidates.empty() && failure) raise(*failure);
  std::ranges::stable_sort(candidates, {}, [](const Candidate& each) {
    return std::ranges::find_if(kTypesByPreference,
                                [&](const auto& type) { return (each.type & type.second) != 0; });
  });
  return candidates;
}

bool matches(const Candidate& candidate, const std::string& choice) {
  for (const auto& [name, type] : kTypesByPreference) {
    if (choice == name) return (candidate.type & type) != 0;
  }
  return choice == candidate.position ||
         folded(candidate.description()).find(choice) != std::string::npos;
}

}  // namespace

Object& preferred_device() {
  const std::vector<Candidate> candidates = list_candidates();
  if (candidates.empty()) {
    fail(CLF_NO_DEVICE,
         all_platforms().empty() ? "the OpenCL loader found no driver"
                                 : "no OpenCL driver has a device",
         ". Install your GPU's OpenCL driver, or PoCL for the CPU (Debian and Ubuntu: "
         "pocl-opencl-icd; conda-forge: pocl)");
  }
  const std::string choice = os::environment("CLFRAME_DEVICE");
  std::string all;
  for (const Candidate& each : candidates) {
    if (choice.empty() || matches(each, folded(choice))) return *each.device;
    all += text_of(all.empty() ? "" : "; ", each.position, " ", each.description());
  }
  // CLFRAME_DEVICE may also give a position with a dot. That is tried last, since "3.0" can be part
  // of a device's name.
  std::string position = choice;
  std::ranges::replace(position, '.', ':');
  const auto dotted = std::ranges::find(candidates, position, &Candidate::position);
  if (dotted != candidates.end()) return *dotted->device;
  fail(CLF_NO_DEVICE, "CLFRAME_DEVICE is '", choice, "', which matches no device. Give gpu, cpu, ",
       "accelerator, or a position or part of a name from: ", all);
}

bool has_extension(const Object& device, std::string_view name) {
  const std::string all = device_text(device, CL_DEVICE_EXTENSIONS);
  return std::ranges::count(split_list(all, kBlanks), name) != 0;
}

}  // namespace clframe
