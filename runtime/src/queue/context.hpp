// What the runtime knows of a context. It holds driver handles, never objects, which would pin the
// context and so keep it alive for ever.
#pragma once

#include <array>
#include <memory>
#include <mutex>
#include <vector>

#include "driver/platform.hpp"
#include "object/state.hpp"
#include "queue/unset_events.hpp"

namespace clframe {

class Checkpoint;
class QueueState;

/// The queues that a fence has to cover.
struct QueueList {
  std::mutex mutex;
  std::vector<QueueState*> open;
  /// The points behind the last commands of queues that were closed while they were busy.
  std::vector<std::shared_ptr<Checkpoint>> closed;
};

class ContextState : public State {
 public:
  ContextState(const Object& context, std::vector<Ref> devices);

  /// The state that a feature of a higher layer keeps for this context. It is made on first use,
  /// from the context, and is destroyed before the members below.
  template <class Part>
  Part& part() {
    static const std::size_t index = next_part_index();
    const auto make = [&]() -> std::shared_ptr<void> { return std::make_shared<Part>(*this); };
    return *static_cast<Part*>(parts_.at(index).get(make).get());
  }

  /// Whether no device shares the host's memory.
  bool is_discrete();
  /// Flushes a queue of this context, without ever waiting for a user event. If the driver
  /// refuses, this throws, and the watcher tries again.
  void flush(cl_command_queue queue);
  /// Whether a flush would now hang, so that `flush` has to put it off.
  [[nodiscard]] bool would_flush_hang() const {
    return unset_events.any() && platform.quirks().flush_blocks;
  }
  /// Whether the runtime must keep the event of a new command until that ends.
  [[nodiscard]] bool must_hold_events() const {
    return unset_events.any() && platform.quirks().needs_held_events;
  }
  /// Whether a repeated launch may skip the work that `Command` does.
  [[nodiscard]] bool allows_shortcut() const {
    return mapped_regions.load(std::memory_order_relaxed) == 0 && !unset_events.any();
  }

  Platform& platform;
  cl_context handle;
  std::vector<Ref> devices;
  /// The size of `MappedRegions`. It is here so that a command can test it with one load.
  std::atomic<std::uint32_t> mapped_regions{0};
  /// Whether it has ever had a pool, so that a command has to look for leases.
  std::atomic<bool> has_pools{false};
  UnsetEvents unset_events;
  QueueList queues;

 private:
  static constexpr std::size_t kMostParts = 8;
  static std::size_t next_part_index();

  Lazy<bool> is_discrete_;
  std::array<Lazy<std::shared_ptr<void>>, kMostParts> parts_;
};

/// The context among the object's parents, or the object itself.
Object& context_object(Object& object);

}  // namespace clframe
