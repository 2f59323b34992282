#include "memory/pool.hpp"

#include <clframe/memory.h>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "call/call.hpp"
#include "driver/info.hpp"
#include "memory/formulas.hpp"
#include "memory/mem_object.hpp"
#include "queue/queue.hpp"

namespace clframe {
namespace {

/// Eight sizes to each power of two, so that a block is at most an eighth too large.
std::uint64_t block_size(std::uint64_t size, std::uint64_t largest) {
  constexpr std::uint64_t kSmallestStep = 256;
  if (size > largest) return size;
  const std::uint64_t step = std::max(std::bit_floor(size) / 8, kSmallestStep);
  return std::min((size + step - 1) / step * step, largest);
}

class Pool;

struct AllPools {
  std::mutex mutex;
  std::set<Pool*> pools;
};

class Pool : public State {
 public:
  Pool(ContextState& context, cl_mem_flags flags) : context_(context), flags_(flags) {
    for (const Ref& device : context.devices) {
      largest_ = std::min(
          largest_, info<cl_ulong, Fn::clGetDeviceInfo>(*device, CL_DEVICE_MAX_MEM_ALLOC_SIZE));
    }
    context.needs_fences = true;
    auto& all = immortal<AllPools>();
    const std::lock_guard lock(all.mutex);
    all.pools.insert(this);
  }

  ~Pool() override {
    auto& all = immortal<AllPools>();
    const std::lock_guard lock(all.mutex);
    all.pools.erase(this);
  }

  void closed(Object& /*last*/) override { trim(); }

  Handle take(std::uint64_t size) {
    const std::uint64_t rounded = block_size(size, largest_);
    {
      const std::lock_guard lock(mutex_);
      // The oldest come first. Behind a few that are busy, the rest are too.
      auto [entry, end] = idle_.equal_range(rounded);
      for (int tried = 0; entry != end && tried < kMostTried; ++entry, ++tried) {
        if (entry->second.fence.has_passed()) return idle_.extract(entry).mapped().buffer;
      }
    }
    Platform& platform = context_.platform;
    return own_handle(
        platform, Kind::Buffer,
        platform.create<Fn::clCreateBuffer>(context_.handle, flags_, rounded, nullptr));
  }

  void give_back(const Handle& buffer, std::uint64_t size) {
    if (open_ids == 0) return;
    Block block{buffer, Fence(context_)};
    const std::lock_guard lock(mutex_);
    idle_.emplace(block_size(size, largest_), std::move(block));
  }

  /// Says whether there was anything to release. The driver keeps what queued work still uses.
  bool trim() {
    std::multimap<std::uint64_t, Block> released;
    const std::lock_guard lock(mutex_);
    released.swap(idle_);
    return !released.empty();
  }

  std::uint64_t idle_size() {
    const std::lock_guard lock(mutex_);
    std::uint64_t total = 0;
    for (const auto& [size, block] : idle_) total += size;
    return total;
  }

 private:
  struct Block {
    Handle buffer;
    Fence fence;
  };
  static constexpr int kMostTried = 8;

  ContextState& context_;
  cl_mem_flags flags_;
  cl_ulong largest_ = CLF_WHOLE;
  std::mutex mutex_;
  std::multimap<std::uint64_t, Block> idle_;
};

}  // namespace

bool trim_pools_after(const Failure& failure) {
  const bool is_full = failure.code == CL_MEM_OBJECT_ALLOCATION_FAILURE ||
                       failure.code == CL_OUT_OF_RESOURCES || failure.code == CL_OUT_OF_HOST_MEMORY;
  if (!is_full) return false;
  auto& all = immortal<AllPools>();
  const std::lock_guard lock(all.mutex);
  bool has_freed = false;
  for (Pool* pool : all.pools) has_freed |= pool->trim();
  // A command that was enqueued and then failed must not be enqueued again.
  // Nor may a second finish or flush hide the failure that the first has reported.
  const bool was_enqueued = failure.command_status != 0 ||
                            failure.call == info_of(Fn::clFinish).name ||
                            failure.call == info_of(Fn::clFlush).name;
  return has_freed && !was_enqueued;
}

}  // namespace clframe

using namespace clframe;

int32_t clf_context_create_buffer_pool(clf_frame* frame, clf_context context, clf_mem_flags flags,
                                       clf_buffer_pool* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    Object& owner = call.object(context, Kind::Context, "the receiver");
    const Ref pool = new_object(Kind::BufferPool, nullptr, &owner);
    pool->state = std::make_shared<Pool>(*owner.context, formula::host_flags(flags, 0));
    *result = call.give(pool);
  });
}

int32_t clf_buffer_pool_take(clf_frame* frame, clf_buffer_pool pool, clf_size size,
                             clf_buffer* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    Object& owner = call.object(pool, Kind::BufferPool, "the receiver");
    const Handle block = owner.as<Pool>().take(size);
    auto state = std::make_shared<MemoryState>();
    state->size = size;
    state->charge.emplace(size);
    // Another library may have retained a handle that it was shown.
    state->when_gone = [kept = Ref(owner), block, size](bool is_exposed) {
      if (!is_exposed) kept->as<Pool>().give_back(block, size);
    };
    const Ref buffer = new_object(Kind::Buffer, block.get(), &owner);
    buffer->state = share_state(block.get(), state, true);
    call.advise();
    *result = call.give(buffer);
  });
}

int32_t clf_buffer_pool_trim(clf_frame* frame, clf_buffer_pool pool) {
  return operation(frame, __func__, [&](Call& call) {
    call.object(pool, Kind::BufferPool, "the receiver").as<Pool>().trim();
  });
}

int32_t clf_buffer_pool_idle_size(clf_frame* frame, clf_buffer_pool pool, clf_size* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    *result = call.object(pool, Kind::BufferPool, "the receiver").as<Pool>().idle_size();
  });
}
