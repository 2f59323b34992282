#include "memory/mapped_regions.hpp"

#include <algorithm>

#include "base/poll.hpp"
#include "driver/info.hpp"
#include "memory/svm.hpp"
#include "queue/status.hpp"
#include "queue/watcher.hpp"

namespace clframe {

struct MappedRegions::Region {
  /// Whether the region's memory is the other memory, a part of that, or a whole that holds it.
  [[nodiscard]] bool is_related_to(const MemoryState& memory) const {
    return std::ranges::count(lineage, memory.serial) != 0 ||
           std::ranges::count(memory.lineage(), lineage.front()) != 0;
  }

  [[nodiscard]] bool precedes_later_commands_of(const QueueState& queue) const {
    return queue.serial() == unmap.queue || std::ranges::count(ordered_queues, queue.serial()) != 0;
  }
  /// Whether a command that follows the unmap of a later region has no need to know of this one.
  /// An unmap that depends on an event may fail, and so end, before the commands in front of it.
  [[nodiscard]] bool is_covered_by(const Region& later) const {
    return unmap.queue != 0 && unmap.queue == later.unmap.queue && lineage == later.lineage &&
           (later.unmap.has_bytes || !writes) && !later.unmap.has_wait_list &&
           later.unmap.gates.is_empty();
  }

  Key key;
  /// The memory is known only by serials, as it may be gone before its unmap ends.
  std::vector<std::uint64_t> lineage;
  bool writes;
  Gates map_gates;
  bool is_mapped = true;
  bool is_awaited = false;
  Unmap unmap;
  /// The serials of the other queues whose later commands all come after the unmap.
  std::vector<std::uint64_t> ordered_queues;
};

/// Holds the lock for a change of the indexes, and then tells the context their new size.
class MappedRegions::Change {
 public:
  explicit Change(MappedRegions& regions) : regions_(regions), lock_(regions.mutex_) {}
  ~Change() {
    const std::size_t count = regions_.open_.size() + regions_.closing_.size();
    regions_.context_.mapped_regions.store(static_cast<std::uint32_t>(count),
                                           std::memory_order_release);
  }
  Change(const Change&) = delete;
  Change& operator=(const Change&) = delete;

 private:
  MappedRegions& regions_;
  std::lock_guard<std::mutex> lock_;
};

namespace {

std::pair<bool, std::uint64_t> key_of(const MemoryState& memory) {
  return {dynamic_cast<const SvmState*>(&memory) != nullptr, memory.whole().serial};
}

[[noreturn]] void refuse_lost_bytes(cl_int status) {
  Failure failure = command_failure(status);
  failure.detail = text_of("this memory could not be unmapped, so what was written to its mapping ",
                           "may be lost: ", failure.detail);
  raise(failure);
}

/// Waits for an unmap, and gives its status. What it waits for may stand behind a gate without the
/// runtime knowing: through a native handle, an out-of-order queue's marker, or another thread's
/// command. So the wait has a limit while a user event is unset.
cl_int await_unmap(ContextState& context, const MappedRegions::Unmap& unmap) {
  Platform& platform = context.platform;
  auto* event = static_cast<cl_event>(unmap.event.get());
  const auto has_ended = [&] { return execution_status(platform, event) <= CL_COMPLETE; };
  // A driver that runs commands inside a flush makes no progress without the wait.
  if (unmap.has_wait_list && context.unset_events.any() && !platform.quirks().flush_blocks &&
      !poll_until(kPatienceWithGates, has_ended)) {
    fail(CLF_STILL_MAPPED, "the unmap of memory that a command uses has not ended after ",
         kPatienceWithGates.count(), " seconds, and may be waiting for a user event that is not ",
         "set yet. If it is not, try again");
  }
  return wait_for_end(platform, event);
}

}  // namespace

std::shared_ptr<MappedRegions::Region> MappedRegions::open(const MemoryState& memory, bool writes,
                                                           bool is_exclusive, Gates gates) {
  auto region =
      std::make_shared<Region>(Region{key_of(memory), memory.lineage(), writes, std::move(gates)});
  if (!is_exclusive) return region;
  const Change change(*this);
  open_.emplace(region->key, region);
  return region;
}

MappedRegions::Index::node_type MappedRegions::extract_open(Region& region) {
  region.is_mapped = false;
  const auto [first, end] = open_.equal_range(region.key);
  const auto entry =
      std::find_if(first, end, [&](const auto& each) { return each.second.get() == &region; });
  return entry != end ? open_.extract(entry) : Index::node_type();
}

void MappedRegions::close(const std::shared_ptr<Region>& region, const Unmapper& unmap) {
  // With the lock held throughout, a command finds the region either open or with its unmap.
  const Change change(*this);
  if (!region->is_mapped) fail(CLF_CLOSED_OBJECT, "the Mapping has been unmapped");
  region->unmap = unmap(region->is_awaited);
  if (Index::node_type entry = extract_open(*region)) {
    closing_.insert(std::move(entry));
  } else {
    closing_.emplace(region->key, region);
  }
}

void MappedRegions::drop(const std::shared_ptr<Region>& region) {
  const Change change(*this);
  extract_open(*region);
}

MappedRegions::Regions MappedRegions::clashing(const MemoryState& memory, bool writes) {
  Regions found;
  for (auto [entry, end] = open_.equal_range(key_of(memory)); entry != end; ++entry) {
    const Region& region = *entry->second;
    if ((writes || region.writes) && region.is_related_to(memory)) found.push_back(entry->second);
  }
  return found;
}

void MappedRegions::require_unmapped(const Object& memory, bool writes, const Gates& gates,
                                     std::string_view name) {
  const auto& state = memory.as<MemoryState>();
  std::unique_lock lock(mutex_);
  if (clashing(state, writes).empty()) return;
  // A closed mapping stays while a command has its bytes, and that command may just have ended.
  lock.unlock();
  watcher::settle_all();
  lock.lock();
  const Regions regions = clashing(state, writes);
  if (regions.empty()) return;
  // A mapping that itself waits for a gate could not be closed before that gate opens.
  const bool can_close_first = std::ranges::none_of(
      regions, [](const auto& each) { return each->map_gates.is_any_unset(); });
  if (can_close_first &&
      gates.require_before_opening([this, regions] { require_closed(regions); })) {
    for (const auto& each : regions) each->is_awaited = true;
    return;
  }
  fail(CLF_STILL_MAPPED, name, " is ", with_article(memory.kind()), " that is mapped",
       writes ? "" : " for writing", ": close the mapping first");
}

/// The condition of a gate whose commands use these regions' memory.
void MappedRegions::require_closed(const Regions& regions) {
  watcher::settle_all();
  std::vector<Unmap> unmaps;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& each : regions) {
      if (each->is_mapped || each->unmap.gates.is_any_shut()) {
        fail(CLF_STILL_MAPPED, "a command that waits for this user event uses memory that is ",
             "still mapped: close the mapping first, with no wait for a user event");
      }
      if (each->unmap.event) unmaps.push_back(each->unmap);
    }
  }
  for (const Unmap& each : unmaps) {
    if (const cl_int status = await_unmap(context_, each); status < 0)
      raise(command_failure(status));
  }
}

/// Waiting for an unmap costs little, unless a user event holds that back. So while one may, a
/// command waits only for bytes that were written to its own memory.
bool MappedRegions::must_follow(const Region& region, const MemoryState* memory) const {
  if (!context_.unset_events.any()) return true;
  if (!region.writes) return false;
  return memory != nullptr ? region.is_related_to(*memory) : !region.unmap.gates.is_any_unset();
}

/// Orders the next command after the region's unmap, and gives the unmap's status.
cl_int MappedRegions::follow(Region& region, QueueState* queue) {
  auto* event = static_cast<cl_event>(region.unmap.event.get());
  const cl_int status = assumed_status(context_.platform, event);
  if (status <= CL_COMPLETE) return status;
  const bool is_gated = region.unmap.gates.is_any_unset();
  if (queue == nullptr && is_gated)
    fail(CLF_STILL_MAPPED, "the memory's unmap still waits for a user event: set that first");
  if (flushes_unmaps_late(context_)) {
    // A queue that is not found has been closed, which flushed it.
    each_queue(context_, [&](QueueState& each) {
      if (each.serial() == region.unmap.queue) context_.flush(each.handle());
    });
  }
  if (queue == nullptr) return await_unmap(context_, region.unmap);
  if (is_gated) queue->expect_gated_command(region.unmap.gates);
  queue->wait_in_queue(region.unmap.event);
  region.ordered_queues.push_back(queue->serial());
  return status;
}

/// Looks at the next memory in turn, so that the unmaps of memory that is never used again go too.
void MappedRegions::forget_old_unmaps() {
  const Change change(*this);
  auto entry = closing_.upper_bound(last_visited_);
  if (entry == closing_.end()) entry = closing_.begin();
  if (entry == closing_.end()) return;
  last_visited_ = entry->first;
  const auto is_of_key = [&](auto each) {
    return each != closing_.end() && each->first == last_visited_;
  };
  while (is_of_key(entry)) {
    const Region& region = *entry->second;
    const auto next = std::next(entry);
    const bool is_covered = is_of_key(next) && region.is_covered_by(*next->second);
    if (!is_covered && assumed_status(context_.platform, region.unmap.event.get()) > CL_COMPLETE)
      return;
    entry = closing_.erase(entry);
  }
}

void MappedRegions::order_after_unmaps(const MemoryState* memory, QueueState* queue,
                                       std::span<const Ref> awaited) {
  const Change change(*this);
  auto [entry, end] = memory != nullptr
                          ? closing_.equal_range(key_of(*memory))
                          : std::pair(closing_.lower_bound({true, 0}), closing_.end());
  while (entry != end) {
    Region& region = *entry->second;
    const bool is_ordered =
        (queue != nullptr && region.precedes_later_commands_of(*queue)) ||
        std::ranges::count(awaited, region.unmap.event.get(), &Object::native) != 0;
    const cl_int status =
        is_ordered || !must_follow(region, memory) ? CL_QUEUED : follow(region, queue);
    if (status > CL_COMPLETE) {
      ++entry;
      continue;
    }
    const bool has_lost_bytes = status < 0 && region.unmap.has_bytes && memory != nullptr;
    entry = closing_.erase(entry);
    if (has_lost_bytes) refuse_lost_bytes(status);
  }
}

}  // namespace clframe
