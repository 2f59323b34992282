#include "queue/context.hpp"

#include <algorithm>

#include "driver/handles.hpp"
#include "driver/info.hpp"

namespace clframe {

ContextState::ContextState(const Object& context, std::vector<Ref> devices)
    : platform(*context.platform),
      handle(native<cl_context>(&context)),
      devices(std::move(devices)) {}

std::size_t ContextState::next_part_index() {
  static std::atomic<std::size_t> count{0};
  return count++;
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

void ContextState::flush(cl_command_queue queue) {
  if (!would_flush_hang()) {
    check_final(platform.function<Fn::clFlush>()(queue), Fn::clFlush);
    return;
  }
  unset_events.after_all([this, kept = retained_handle(platform, Kind::CommandQueue, queue)] {
    platform.invoke<Fn::clFlush>(AnyHandle{kept.get()});
  });
}

Object& context_object(Object& object) {
  Object* above = &object;
  while (above->kind() != Kind::Context) above = above->parent;
  return *above;
}

}  // namespace clframe
