#include "memory/pool.hpp"

#include <algorithm>
#include <bit>
#include <deque>
#include <map>
#include <set>
#include <thread>

#include "base/process.hpp"
#include "driver/info.hpp"
#include "memory/formulas.hpp"
#include "memory/lease.hpp"
#include "memory/mem_object.hpp"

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

struct Block {
  Handle buffer;
  /// The work that may still use the block.
  Backlog backlog;
  /// The thread that gave it back, and how many blocks the pool had got back before.
  std::thread::id thread{};
  std::uint64_t turn = 0;
};

using Blocks = std::vector<std::unique_ptr<Block>>;

/// The blocks of one size.
struct Shelf {
  /// The idle block to hand out; null if a new one is the better choice. With `needs_spares`, a
  /// block whose work is pending may hold up another queue, so there are twice as many as are used.
  std::unique_ptr<Block> take(bool needs_spares) {
    constexpr std::size_t kMostTried = 8;
    // The oldest blocks come first, so if the first few are still in use, the rest are too.
    const auto end = idle.begin() + static_cast<std::ptrdiff_t>(std::min(idle.size(), kMostTried));
    const auto first = [&](const auto& suits) {
      return std::find_if(idle.begin(), end, [&](const auto& each) { return suits(*each); });
    };
    auto found = first([](Block& each) { return each.backlog.has_ended(); });
    if (found == end && (!needs_spares || idle.size() + taken >= 2 * most_taken)) {
      // A thread tends to keep to one queue.
      found = first([](Block& each) {
        return each.thread == std::this_thread::get_id() && each.backlog.can_be_awaited();
      });
      if (found == end) found = first([](Block& each) { return each.backlog.can_be_awaited(); });
    }
    if (found == end) return nullptr;
    auto block = std::move(*found);
    idle.erase(found);
    return block;
  }

  std::deque<std::unique_ptr<Block>> idle;
  /// How many blocks are in use, and the most that have been at once.
  std::size_t taken = 0;
  std::size_t most_taken = 0;
};

class Pool : public State {
 public:
  Pool(ContextState& context, cl_mem_flags flags) : context_(context), flags_(flags) {
    for (const Ref& device : context.devices) {
      const auto largest =
          info<cl_ulong, Fn::clGetDeviceInfo>(*device, CL_DEVICE_MAX_MEM_ALLOC_SIZE);
      const auto memory = info<cl_ulong, Fn::clGetDeviceInfo>(*device, CL_DEVICE_GLOBAL_MEM_SIZE);
      largest_ = std::min(largest_, largest);
      limit_ = std::min<std::uint64_t>(limit_, std::max(largest, memory / 4));
    }
    context.has_pools = true;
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

  /// Gives a block for a buffer of this size. `give_back` must follow.
  std::unique_ptr<Block> take(std::uint64_t size) {
    const std::uint64_t rounded = block_size(size, largest_);
    std::unique_lock lock(mutex_);
    const auto found = shelves_.find(rounded);
    auto block = found != shelves_.end() ? found->second.take(has_several_queues_) : nullptr;
    if (block) {
      idle_size_ -= rounded;
    } else {
      lock.unlock();
      Platform& platform = context_.platform;
      auto* made = platform.create<Fn::clCreateBuffer>(context_.handle, flags_, rounded, nullptr);
      Handle buffer = own_handle(platform, Kind::Buffer, made);
      block = std::make_unique<Block>();
      block->buffer = std::move(buffer);
      lock.lock();
    }
    Shelf& shelf = shelves_[rounded];
    shelf.most_taken = std::max(shelf.most_taken, ++shelf.taken);
    return block;
  }

  /// `lease` is null for a block that must not be reused.
  void give_back(std::unique_ptr<Block> block, std::uint64_t size, Lease* lease) {
    const bool is_kept = lease != nullptr && open_ids != 0 && attempt([&] {
                           const bool has_changed_queues = lease->has_changed_queues();
                           block->backlog = lease->end();
                           block->thread = std::this_thread::get_id();
                           if (has_changed_queues || block->backlog.is_fence())
                             has_several_queues_ = true;
                         });
    // A later marker would make another queue wait for more commands than it has to.
    if (is_kept && has_several_queues_) attempt([&] { block->backlog.place(); });
    const std::uint64_t rounded = block_size(size, largest_);
    Blocks released;
    const std::lock_guard lock(mutex_);
    const auto entry = shelves_.find(rounded);
    Shelf& shelf = entry->second;
    --shelf.taken;
    if (is_kept) {
      block->turn = turns_++;
      shelf.idle.push_back(std::move(block));
      idle_size_ += rounded;
    }
    drop_if_empty(entry);
    released = shrink_to(limit_);
  }

  /// Releases the idle blocks, and says whether there were any. The driver keeps those that queued
  /// work still uses.
  bool trim() {
    Blocks released;
    const std::lock_guard lock(mutex_);
    released = shrink_to(0);
    return !released.empty();
  }

  std::uint64_t idle_size() {
    const std::lock_guard lock(mutex_);
    return idle_size_;
  }

  std::uint64_t limit() {
    const std::lock_guard lock(mutex_);
    return limit_;
  }

  void set_limit(std::uint64_t size) {
    Blocks released;
    const std::lock_guard lock(mutex_);
    limit_ = size;
    released = shrink_to(size);
  }

 private:
  using Shelves = std::map<std::uint64_t, Shelf>;

  void drop_if_empty(Shelves::iterator entry) {
    if (entry->second.idle.empty() && entry->second.taken == 0) shelves_.erase(entry);
  }

  /// Takes out the blocks that have been idle longest, for the caller to release after unlocking.
  Blocks shrink_to(std::uint64_t size) {
    Blocks released;
    while (idle_size_ > size) {
      const auto oldest = std::ranges::min_element(shelves_, {}, [](const auto& each) {
        return each.second.idle.empty() ? UINT64_MAX : each.second.idle.front()->turn;
      });
      released.push_back(std::move(oldest->second.idle.front()));
      oldest->second.idle.pop_front();
      idle_size_ -= oldest->first;
      drop_if_empty(oldest);
    }
    return released;
  }

  ContextState& context_;
  cl_mem_flags flags_;
  cl_ulong largest_ = CLF_WHOLE;
  /// Whether the blocks have not all stayed on one in-order queue.
  std::atomic<bool> has_several_queues_{false};
  std::mutex mutex_;
  Shelves shelves_;
  std::uint64_t idle_size_ = 0;
  std::uint64_t limit_ = CLF_WHOLE;
  std::uint64_t turns_ = 0;
};

struct PooledState : MemoryState {
  PooledState(Object& pool, std::uint64_t wanted)
      : pool(pool),
        block(pool.as<Pool>().take(wanted)),
        own_lease(*pool.context, std::move(block->backlog)) {
    size = wanted;
    charge.emplace(wanted);
    lease = &own_lease;
  }
  // Another library may have retained a handle that it was shown, so such a block is not reused.
  ~PooledState() override {
    attempt(
        [&] { pool->as<Pool>().give_back(std::move(block), size, is_exposed ? nullptr : lease); });
  }

  Ref pool;
  std::unique_ptr<Block> block;
  Lease own_lease;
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
  auto state = std::make_shared<PooledState>(pool, size);
  Ref buffer = new_object(Kind::Buffer, state->block->buffer.get(), &pool);
  buffer->state = std::move(state);
  return buffer;
}

void trim_pool(const Object& pool) { pool.as<Pool>().trim(); }

std::uint64_t idle_size_of(const Object& pool) { return pool.as<Pool>().idle_size(); }

std::uint64_t limit_of(const Object& pool) { return pool.as<Pool>().limit(); }

void set_limit(const Object& pool, std::uint64_t size) { pool.as<Pool>().set_limit(size); }

}  // namespace clframe
