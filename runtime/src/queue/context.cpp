#include "queue/context.hpp"

#include <algorithm>

#include "driver/handles.hpp"
#include "driver/info.hpp"
#include "queue/watcher.hpp"

namespace clframe {
namespace {

/// Other queues may come to wait for the commands, which might never start without a flush. The
/// tries are limited, since a driver that has lost its device refuses for good.
void flush_again_later(Platform& platform, cl_command_queue queue) {
  constexpr int kMostTries = 10;
  watcher::retry([&platform, kept = retained_handle(platform, Kind::CommandQueue, queue),
                  tries = 0]() mutable {
    return attempt([&] { platform.invoke<Fn::clFlush>(AnyHandle{kept.get()}); }) ||
           ++tries == kMostTries;
  });
}

}  // namespace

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
    const cl_int status = platform.function<Fn::clFlush>()(queue);
    if (status != CL_SUCCESS && !platform.quirks().flush_blocks)
      attempt([&] { flush_again_later(platform, queue); });
    check_final(status, Fn::clFlush);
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
