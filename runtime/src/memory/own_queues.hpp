#pragma once

#include <map>
#include <mutex>

#include "driver/handles.hpp"
#include "queue/context.hpp"

namespace clframe {

/// A queue for each device of a context that only the runtime uses, so that no user event holds
/// its commands back.
class OwnQueues {
 public:
  explicit OwnQueues(ContextState& context) : context_(context) {}

  /// The runtime's queue for the device, which by default is the context's first.
  Handle get(cl_device_id device = nullptr) {
    if (device == nullptr) device = native<cl_device_id>(context_.devices.front().get());
    const std::lock_guard lock(mutex_);
    Handle& queue = queues_[device];
    if (!queue) {
      Platform& platform = context_.platform;
      queue = own_handle(platform, Kind::CommandQueue,
                         platform.create<Fn::clCreateCommandQueue>(context_.handle, device, 0U));
    }
    return queue;
  }

 private:
  ContextState& context_;
  std::mutex mutex_;
  std::map<cl_device_id, Handle> queues_;
};

}  // namespace clframe
