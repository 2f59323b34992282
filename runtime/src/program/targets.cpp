#include "program/targets.hpp"

#include <algorithm>

#include "driver/info.hpp"
#include "program/program.hpp"
#include "queue/context.hpp"

namespace clframe {

cl_device_id root_of(Platform& platform, cl_device_id device) {
  while (platform.root_device(device) == nullptr) {
    auto* parent =
        info<cl_device_id, Fn::clGetDeviceInfo>(platform, device, CL_DEVICE_PARENT_DEVICE);
    if (parent == nullptr || parent == device) break;
    device = parent;
  }
  return device;
}

void note_built_for(const Object& program, std::span<const cl_device_id> devices) {
  if (program.context->devices.size() == 1) return;
  Platform& platform = *program.platform;
  const std::vector<cl_device_id> all = devices_of(*program.context);
  auto& state = program.as<ProgramState>();
  const std::lock_guard lock(state.mutex);
  if (platform.quirks().build_drops_other_devices) state.built_for.clear();
  for (cl_device_id each : devices.empty() ? std::span(all) : devices) {
    cl_device_id root = root_of(platform, each);
    if (std::ranges::count(state.built_for, root) == 0) state.built_for.push_back(root);
  }
}

bool may_have_code_for(const Object& program, cl_device_id device) {
  if (program.context->devices.size() == 1) return true;
  Platform& platform = *program.platform;
  cl_device_id root = root_of(platform, device);
  const auto has_root = [&](cl_device_id each) { return root_of(platform, each) == root; };
  if (std::ranges::none_of(info_list<cl_device_id, Fn::clGetProgramInfo>(
                               platform, native<cl_program>(&program), CL_PROGRAM_DEVICES),
                           has_root)) {
    return false;
  }
  auto& state = program.as<ProgramState>();
  const std::lock_guard lock(state.mutex);
  // Another library may have built the program for more devices.
  return state.built_for.empty() || std::ranges::any_of(state.built_for, has_root) ||
         (state.is_exposed && !platform.quirks().build_drops_other_devices);
}

std::vector<cl_device_id> devices_to_link_for(const std::vector<Object*>& inputs,
                                              std::span<const cl_device_id> wanted) {
  const std::vector<cl_device_id> all = devices_of(*inputs.front()->context);
  const std::span<const cl_device_id> candidates = wanted.empty() ? std::span(all) : wanted;
  std::vector<cl_device_id> chosen;
  bool is_uneven = false;
  for (cl_device_id device : candidates) {
    const auto has_code = [&](const Object* input) { return may_have_code_for(*input, device); };
    if (std::ranges::all_of(inputs, has_code)) {
      chosen.push_back(device);
    } else {
      is_uneven = is_uneven || std::ranges::any_of(inputs, has_code);
    }
  }
  if (is_uneven || chosen.empty()) {
    raise(driver_failure(CL_INVALID_OPERATION, Fn::clLinkProgram,
                         "not all of the programs were compiled for the devices to link for: "
                         "compile and link them for the same devices"));
  }
  if (wanted.empty() && chosen.size() == all.size()) chosen.clear();
  return chosen;
}

}  // namespace clframe
