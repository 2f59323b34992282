#include "memory/pool.hpp"

#include <algorithm>
#include <bit>
#include <map>
#include <set>

#include "base/process.hpp"
#include "driver/info.hpp"
#include "memory/formulas.hpp"
#include "memory/mem_object.hpp"
#include "queue/fence.hpp"

namespace clframe {
namespace {

/// Rounds a size up to one of eight steps for each power of two, so that a block is at most an
/// eighth too large.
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
      // The oldest blocks come first, so if the first few are still in use, the rest are too.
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

  /// Releases the idle blocks, and says whether there were any. The driver keeps those that queued
  /// work still uses.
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
  return has_freed && failure.may_retry && failure.command_status == 0;
}

Ref new_pool(Object& context, cl_mem_flags flags) {
  return new_object(Kind::BufferPool, &context,
                    std::make_shared<Pool>(*context.context, formula::host_flags(flags, 0)));
}

Ref take_from_pool(Object& pool, std::uint64_t size) {
  const Handle block = pool.as<Pool>().take(size);
  auto state = std::make_shared<MemoryState>();
  state->size = size;
  state->charge.emplace(size);
  // Another library may have retained a handle that it was shown, so such a block is not reused.
  state->when_gone = [kept = Ref(pool), block, size](bool is_exposed) {
    if (!is_exposed) kept->as<Pool>().give_back(block, size);
  };
  Ref buffer = new_object(Kind::Buffer, block.get(), &pool);
  buffer->state = share_state(block.get(), state, true);
  return buffer;
}

void trim_pool(const Object& pool) { pool.as<Pool>().trim(); }

std::uint64_t idle_size_of(const Object& pool) { return pool.as<Pool>().idle_size(); }

}  // namespace clframe
