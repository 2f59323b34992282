#include "memory/pinned.hpp"

#include "base/process.hpp"
#include "driver/info.hpp"
#include "memory/own_queues.hpp"

namespace clframe {

PinnedMemory::PinnedMemory(ContextState& context, std::uint64_t size)
    : platform_(context.platform),
      queue_(context.part<OwnQueues>().get()),
      buffer_(own_handle(platform_, Kind::Buffer,
                         platform_.create<Fn::clCreateBuffer>(context.handle, CL_MEM_ALLOC_HOST_PTR,
                                                              size, nullptr))),
      data_(static_cast<char*>(platform_.create<Fn::clEnqueueMapBuffer>(
          AnyHandle{queue_.get()}, AnyHandle{buffer_.get()}, CL_TRUE, CL_MAP_READ | CL_MAP_WRITE,
          0U, size, 0U, nullptr, nullptr))) {}

PinnedMemory::~PinnedMemory() {
  if (process::is_inert()) return;
  attempt([&] {
    platform_.invoke<Fn::clEnqueueUnmapMemObject>(AnyHandle{queue_.get()}, AnyHandle{buffer_.get()},
                                                  data_, 0U, nullptr, nullptr);
    platform_.invoke<Fn::clFlush>(AnyHandle{queue_.get()});
  });
}

}  // namespace clframe
