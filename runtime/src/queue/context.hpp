// What the runtime knows of a context. It holds handles, never objects that would pin the context.
#pragma once

#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <vector>

#include "driver/handles.hpp"
#include "driver/platform.hpp"
#include "object/state.hpp"

namespace clframe {

class Checkpoint;
class MappedRegions;
class PinnedMemory;
class QueueState;

struct ContextState : State {
  explicit ContextState(Object& context);
  ~ContextState() override;

  /// A queue that only the runtime uses, so that no user's event gates it. The default is the
  /// context's first device.
  cl_command_queue own_queue(cl_device_id device = nullptr);
  /// Whether no device shares the host's memory.
  bool is_discrete();

  void user_event_made() { ++unset_user_events; }
  void user_event_set();
  /// Runs the step now, or once no user event is unset: for calls that could wait for one.
  void after_user_events(std::function<void()> step);
  /// Never waits for a user event.
  void flush(cl_command_queue queue);
  /// Whether the runtime must keep the event of a new command until that ends.
  [[nodiscard]] bool must_hold_events() const {
    return unset_user_events != 0 && platform.quirks().needs_held_events;
  }
  /// Whether a launch needs more care than its fast path takes.
  [[nodiscard]] bool needs_care() const {
    return mappings.load(std::memory_order_relaxed) != 0 || must_hold_events();
  }

  Platform& platform;
  cl_context handle;
  std::vector<Ref> devices;
  std::atomic<std::uint32_t> unset_user_events{0};
  std::atomic<std::uint32_t> mappings{0};
  std::shared_ptr<MappedRegions> regions;
  /// Set before anything is used that may need a fence later.
  std::atomic<bool> needs_fences{false};

  /// For the members below.
  std::mutex mutex;
  std::vector<QueueState*> queues;
  /// The points behind the last commands of queues that were closed while they were busy.
  std::vector<std::shared_ptr<Checkpoint>> closed_queues;
  std::vector<std::shared_ptr<PinnedMemory>> idle_staging;

 private:
  std::vector<std::function<void()>> postponed_;
  std::map<cl_device_id, Handle> own_queues_;
  Lazy<bool> is_discrete_;
};

/// The context among the object's parents, or the object itself.
Object& context_object(Object& object);

}  // namespace clframe
