#include "memory/host_memory.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/process.hpp"
#include "memory/lending.hpp"
#include "memory/pinned.hpp"
#include "memory/usage.hpp"
#include "os/os.hpp"

namespace clframe {
namespace {

std::atomic<std::uint64_t> total_size{0};

class HostMemory : public Lendable {
 public:
  HostMemory(std::uint64_t size, std::uint64_t alignment)
      : pages_size_(checked_sum(std::max<std::uint64_t>(size, 1),
                                alignment > os::kPageSize ? alignment : 0)),
        pages_(os::allocate_pages(pages_size_)) {
    if (pages_ == nullptr) fail(CL_OUT_OF_HOST_MEMORY, "the host has no room for ", size, " bytes");
    const std::uint64_t start =
        (reinterpret_cast<std::uint64_t>(pages_) + alignment - 1) & ~(alignment - 1);
    hold(reinterpret_cast<void*>(start), size);
  }

  HostMemory(Object& context, std::uint64_t size) : context_(context) {
    is_pinned = true;
    hold(std::memset(pinned_.emplace(*context.context, std::max<std::uint64_t>(size, 1)).data(), 0,
                     size),
         size);
  }

  ~HostMemory() override {
    total_size -= view.size;
    // The pages are not freed at exit, when a driver's thread may still be using them.
    if (pages_ != nullptr && !process::is_inert()) os::free_pages(pages_, pages_size_);
  }

 private:
  void hold(void* data, std::uint64_t size) {
    view = {data, size, 1};
    total_size += size;
    charge_.emplace(size);
  }

  std::uint64_t pages_size_ = 0;
  void* pages_ = nullptr;
  Ref context_;
  std::optional<PinnedMemory> pinned_;
  std::optional<usage::Charge> charge_;
};

Ref object_of(std::unique_ptr<HostMemory> memory) {
  auto state = std::make_shared<ViewState>();
  state->memory = list_memory(std::move(memory), false);
  return new_object(Kind::HostMemory, nullptr, std::move(state));
}

}  // namespace

Ref new_host_memory(std::uint64_t size, std::uint64_t alignment) {
  if (alignment != 0 && !std::has_single_bit(alignment))
    fail(CLF_INVALID_ARGUMENT, "the alignment must be a power of two, not ", alignment);
  return object_of(std::make_unique<HostMemory>(size, std::max(alignment, os::kPageSize)));
}

Ref new_pinned_memory(Object& context, std::uint64_t size) {
  return object_of(std::make_unique<HostMemory>(context, size));
}

std::uint64_t total_host_memory() { return total_size; }

}  // namespace clframe
