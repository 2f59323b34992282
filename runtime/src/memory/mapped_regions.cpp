#include "memory/mapped_regions.hpp"

#include <algorithm>

#include "driver/info.hpp"
#include "memory/svm.hpp"
#include "queue/status.hpp"
#include "queue/watcher.hpp"

namespace clframe {

struct MappedRegions::Region {
  /// Null once the region is no longer mapped.
  const MemoryState* memory;
  /// Only compared, as the memory may be gone before its unmap ends.
  const MemoryState* whole;
  bool is_svm;
  bool writes;
  Gates map_gates;
  bool is_awaited = false;
  Unmap unmap;
  /// The serials of the queues whose later commands all come after the unmap.
  std::vector<std::uint64_t> ordered_queues;
};

namespace {

[[noreturn]] void refuse_lost_bytes(cl_int status) {
  Failure failure = command_failure(status);
  failure.detail = text_of("this memory could not be unmapped, so what was written to its mapping ",
                           "may be lost: ", failure.detail);
  raise(failure);
}

}  // namespace

std::shared_ptr<MappedRegions::Region> MappedRegions::open(const MemoryState& memory, bool writes,
                                                           bool is_exclusive, Gates gates) {
  const bool is_svm = dynamic_cast<const SvmState*>(&memory) != nullptr;
  auto region =
      std::make_shared<Region>(Region{&memory, &memory.whole(), is_svm, writes, std::move(gates)});
  if (!is_exclusive) return region;
  const std::lock_guard lock(mutex_);
  open_.emplace(region->whole, region);
  ++context_.mapped_regions;
  return region;
}

void MappedRegions::erase_open(Region& region) {
  region.memory = nullptr;
  const auto [first, end] = open_.equal_range(region.whole);
  const auto entry =
      std::find_if(first, end, [&](const auto& each) { return each.second.get() == &region; });
  if (entry == end) return;
  open_.erase(entry);
  --context_.mapped_regions;
}

void MappedRegions::close(const std::shared_ptr<Region>& region, const Unmapper& unmap) {
  // With the lock held throughout, a command finds the region either open or with its unmap.
  const std::lock_guard lock(mutex_);
  if (region->memory == nullptr) fail(CLF_CLOSED_OBJECT, "the Mapping has been unmapped");
  region->unmap = unmap(region->is_awaited);
  region->ordered_queues = {region->unmap.queue};
  closing_.push_back(region);
  ++context_.mapped_regions;
  erase_open(*region);
}

void MappedRegions::drop(const std::shared_ptr<Region>& region) {
  const std::lock_guard lock(mutex_);
  erase_open(*region);
}

MappedRegions::Regions MappedRegions::clashing(const MemoryState& memory, bool writes) {
  Regions found;
  for (auto [entry, end] = open_.equal_range(&memory.whole()); entry != end; ++entry) {
    const Region& region = *entry->second;
    if ((writes || region.writes) &&
        (memory.is_within(*region.memory) || region.memory->is_within(memory))) {
      found.push_back(entry->second);
    }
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
  std::vector<Handle> unmaps;
  {
    const std::lock_guard lock(mutex_);
    for (const auto& each : regions) {
      if (each->memory != nullptr || each->unmap.gates.is_any_unset()) {
        fail(CLF_STILL_MAPPED, "a command that waits for this user event uses memory that is ",
             "still mapped: close the mapping first");
      }
      if (each->unmap.event) unmaps.push_back(each->unmap.event);
    }
  }
  for (const Handle& each : unmaps) wait_for_success(context_.platform, AnyHandle{each.get()});
}

void MappedRegions::order_after_unmaps(const MemoryState* memory, QueueState* queue) {
  const std::lock_guard lock(mutex_);
  // Behind an unmap that has not ended, the later ones are asked about only if they matter now.
  bool is_oldest = true;
  for (auto entry = closing_.begin(); entry != closing_.end();) {
    Region& region = **entry;
    const bool is_same = memory != nullptr ? region.whole == &memory->whole()
                                           : region.is_svm && !region.unmap.gates.is_any_unset();
    const bool matters = is_same && (queue == nullptr || std::ranges::count(region.ordered_queues,
                                                                            queue->serial()) == 0);
    auto* event = static_cast<cl_event>(region.unmap.event.get());
    cl_int status = is_oldest || matters ? assumed_status(context_.platform, event) : CL_QUEUED;
    if (status > CL_COMPLETE && matters && queue != nullptr) {
      if (region.unmap.gates.is_any_unset()) queue->expect_gated_command(region.unmap.gates);
      queue->wait_in_queue(region.unmap.event);
      region.ordered_queues.push_back(queue->serial());
    } else if (status > CL_COMPLETE && matters) {
      if (region.unmap.gates.is_any_unset())
        fail(CLF_STILL_MAPPED, "the memory's unmap still waits for a user event: set that first");
      status = wait_for_end(context_.platform, event);
    }
    if (status > CL_COMPLETE) {
      is_oldest = false;
      ++entry;
      continue;
    }
    const bool has_lost_bytes = status < 0 && region.writes && is_same;
    entry = closing_.erase(entry);
    --context_.mapped_regions;
    if (has_lost_bytes) refuse_lost_bytes(status);
  }
}

}  // namespace clframe
