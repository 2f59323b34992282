// Host memory that the runtime owns and counts.
#include <clframe/memory.h>

#include <algorithm>
#include <bit>

#include "call/call.hpp"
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
    // At exit, a driver's thread may still be at work on it.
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

clf_id give_memory(Call& call, std::unique_ptr<HostMemory> memory) {
  auto state = std::make_shared<ViewState>();
  state->memory = list_memory(std::move(memory), false);
  const Ref object = new_object(Kind::HostMemory, nullptr, nullptr);
  object->state = std::move(state);
  call.advise();
  return call.give(object);
}

}  // namespace
}  // namespace clframe

using namespace clframe;

int32_t clf_host_memory_allocate(clf_frame* frame, clf_size size, clf_size alignment,
                                 clf_host_memory* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    if (alignment != 0 && !std::has_single_bit(alignment)) {
      fail(CLF_INVALID_ARGUMENT, "the alignment must be a power of two, not ", alignment);
    }
    *result =
        give_memory(call, std::make_unique<HostMemory>(size, std::max(alignment, os::kPageSize)));
  });
}

int32_t clf_host_memory_allocate_pinned(clf_frame* frame, clf_context context, clf_size size,
                                        clf_host_memory* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    *result = give_memory(
        call, std::make_unique<HostMemory>(call.object(context, Kind::Context, "context"), size));
  });
}

int32_t clf_host_memory_total_size(clf_frame* frame, clf_size* result) {
  return guarded(frame, __func__, [&] {
    require_result(result);
    *result = total_size;
  });
}

int32_t clf_host_memory_size(clf_frame* frame, clf_host_memory memory, clf_size* result) {
  return read_property(frame, __func__, memory, Kind::HostMemory, result,
                       [](const Object& found) { return found.as<ViewState>().memory->view.size; });
}

int32_t clf_host_memory_pinned(clf_frame* frame, clf_host_memory memory, clf_bool* result) {
  return read_property(frame, __func__, memory, Kind::HostMemory, result, [](const Object& found) {
    return found.as<ViewState>().memory->is_pinned ? 1U : 0U;
  });
}
