#include "memory/pinned.hpp"

#include "base/process.hpp"
#include "driver/info.hpp"
#include "memory/own_queues.hpp"
#include "queue/exit.hpp"
#include "queue/watcher.hpp"

namespace clframe {

PinnedMemory::PinnedMemory(ContextState& context, std::uint64_t size)
    : platform_(context.platform),
      queue_(context.part<OwnQueues>().get()),
      shared_queue_(std::make_shared<SharedQueue>(platform_, context.devices,
                                                  static_cast<cl_command_queue>(queue_.get()))),
      buffer_(own_handle(platform_, Kind::Buffer,
                         platform_.create<Fn::clCreateBuffer>(context.handle, CL_MEM_ALLOC_HOST_PTR,
                                                              size, nullptr))),
      data_(static_cast<char*>(platform_.create<Fn::clEnqueueMapBuffer>(
          AnyHandle{queue_.get()}, AnyHandle{buffer_.get()}, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
          0U, size, 0U, nullptr, nullptr))) {}

PinnedMemory::~PinnedMemory() {
  if (process::is_inert()) return;
  attempt([&] {
    cl_event event = nullptr;
    platform_.invoke<Fn::clEnqueueUnmapMemObject>(AnyHandle{queue_.get()}, AnyHandle{buffer_.get()},
                                                  data_, 0U, nullptr, &event);
    const auto unmapped = std::make_shared<Checkpoint>(
        shared_queue_, own_handle(platform_, Kind::Event, event), true);
    platform_.invoke<Fn::clFlush>(AnyHandle{queue_.get()});
    shared_queue_->retain();
    if (unmapped->has_passed()) return;
    // Intel's driver crashes if the process exits during the unmap.
    before_exit::add_work(unmapped);
    watcher::retry([unmapped] { return unmapped->has_passed(); });
  });
}

}  // namespace clframe
