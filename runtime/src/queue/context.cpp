#include "queue/context.hpp"

#include <algorithm>

#include "driver/info.hpp"
#include "memory/mapped_regions.hpp"

namespace clframe {

ContextState::ContextState(Object& context)
    : platform(*context.platform),
      handle(native<cl_context>(&context)),
      regions(std::make_shared<MappedRegions>(*this)) {
  for (void* device :
       info_list<void*, Fn::clGetContextInfo>(platform, handle, CL_CONTEXT_DEVICES)) {
    devices.push_back(wrap_found(Kind::Device, device, platform.object()));
  }
  if (devices.empty()) fail(CLF_BAD_DRIVER_REPLY, "the driver says that the context has no device");
}

// Staging memory is unmapped on the context's own queue, so it goes first.
ContextState::~ContextState() { idle_staging.clear(); }

cl_command_queue ContextState::own_queue(cl_device_id device) {
  if (device == nullptr) device = native<cl_device_id>(devices.front().get());
  const std::lock_guard lock(mutex);
  Handle& queue = own_queues_[device];
  if (!queue) {
    queue = own_handle(platform, Kind::CommandQueue,
                       platform.create<Fn::clCreateCommandQueue>(handle, device, 0U));
  }
  return static_cast<cl_command_queue>(queue.get());
}

bool ContextState::is_discrete() {
  return is_discrete_.get([&] {
    return std::ranges::all_of(devices, [](const Ref& device) {
      // The query is deprecated, so a driver may lack it.
      return or_else(false, [&] {
        return info<cl_bool, Fn::clGetDeviceInfo>(*device, CL_DEVICE_HOST_UNIFIED_MEMORY) == 0 &&
               (info<cl_device_type, Fn::clGetDeviceInfo>(*device, CL_DEVICE_TYPE) &
                CL_DEVICE_TYPE_CPU) == 0;
      });
    });
  });
}

void ContextState::user_event_set() {
  std::vector<std::function<void()>> steps;
  {
    const std::lock_guard lock(mutex);
    if (--unset_user_events == 0) steps.swap(postponed_);
  }
  for (const auto& step : steps) attempt(step);
}

void ContextState::after_user_events(std::function<void()> step) {
  {
    const std::lock_guard lock(mutex);
    if (unset_user_events != 0) {
      postponed_.push_back(std::move(step));
      return;
    }
  }
  step();
}

void ContextState::flush(cl_command_queue queue) {
  if (unset_user_events == 0 || !platform.quirks().flush_blocks) {
    platform.invoke<Fn::clFlush>(queue);
    return;
  }
  after_user_events([this, kept = retained_handle(platform, Kind::CommandQueue, queue)] {
    platform.invoke<Fn::clFlush>(AnyHandle{kept.get()});
  });
}

Object& context_object(Object& object) {
  Object* above = &object;
  while (above->kind() != Kind::Context) above = above->parent;
  return *above;
}

}  // namespace clframe
