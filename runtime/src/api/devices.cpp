// The flat functions that list and choose devices.
#include <clframe/operations.h>

#include <algorithm>
#include "call/call.hpp"
#include "driver/devices.hpp"
#include "driver/discovery.hpp"

using namespace clframe;

namespace {

/// Platforms and root devices always have the same ids, so these need no closing.
clf_list ids_of(Call& call, const std::vector<Object*>& permanent) {
  const std::span<clf_id> ids = call.scratch.allocate<clf_id>(permanent.size());
  std::ranges::transform(permanent, ids.begin(), &Object::id);
  return call.scratch.list_result(ids);
}

}  // namespace

int32_t clf_platform_all(clf_frame* frame, clf_list* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    std::vector<Object*> platforms;
    for (const Platform* each : all_platforms()) platforms.push_back(&each->object());
    return ids_of(call, platforms);
  });
}

int32_t clf_platform_devices(clf_frame* frame, clf_platform platform, clf_device_type device_type,
                             clf_list* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    Platform& owner = *call.objects.get(platform, Kind::Platform, "the receiver").platform;
    return ids_of(call, device_type == 0 ? owner.devices() : owner.devices(device_type));
  });
}

int32_t clf_device_preferred(clf_frame* frame, clf_device* result) {
  return compute(frame, __func__, result, [](Call& /*call*/) { return preferred_device().id; });
}

int32_t clf_device_has_extension(clf_frame* frame, clf_device device, const char* name,
                                 uint64_t name_size, clf_bool* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    const Object& receiver = call.objects.get(device, Kind::Device, "the receiver");
    return has_extension(receiver, call.scratch.text(name, name_size, "name")) ? 1U : 0U;
  });
}
