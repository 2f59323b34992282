// Which unset user events hold a command back. A user event in that role is called a gate.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "object/state.hpp"

namespace clframe {

/// How long the runtime waits, on its own account, for commands that a gate may hold back unseen.
inline constexpr std::chrono::seconds kPatienceWithGates{5};

/// The part of a user event that the commands behind it refer to.
class Gate {
 public:
  /// Runs before the gate lets its commands start. It may wait, and it throws to keep the gate
  /// shut.
  using Condition = std::function<void()>;

  /// This is true from the moment that a thread starts to set the gate.
  [[nodiscard]] bool is_set() const { return is_set_; }
  /// Whether the driver has been told, so that the gate's commands can start.
  [[nodiscard]] bool is_open() const { return is_open_; }
  /// Says whether the gate was still unset, and so has taken the condition.
  bool add_condition(Condition condition);

  /// Says whether the gate was still unset. If so, it now counts as set, unless `set` throws.
  /// `set` is given the conditions.
  bool set_by(const std::function<void(const std::vector<Condition>&)>& set);

 private:
  std::atomic<bool> is_set_{false};
  std::atomic<bool> is_open_{false};
  std::mutex mutex_;
  std::vector<Condition> conditions_;
};

/// Gates that must all be set before some command can start. The command may have others too.
class Gates {
 public:
  Gates() = default;
  explicit Gates(std::shared_ptr<Gate> gate) : gates_{std::move(gate)} {}

  /// Adds the other's gates, and says whether any was new. It forgets those that are open, but not
  /// one that is being set, which may still be refused.
  bool add(const Gates& other);
  [[nodiscard]] bool is_empty() const { return gates_.empty(); }
  [[nodiscard]] bool is_any_unset() const;
  /// As above, but a gate also counts while it is being set.
  [[nodiscard]] bool is_any_shut() const;
  /// Has the condition run when the last of these gates is set. Says whether any was still unset.
  [[nodiscard]] bool require_before_opening(const Gate::Condition& condition) const;

 private:
  std::vector<std::shared_ptr<Gate>> gates_;
};

/// The state of a user event, or of the event of a command that was enqueued behind a gate.
struct GatedEvent : State {
  explicit GatedEvent(Gates gates) : gates(std::move(gates)) {}

  const Gates gates;
};

/// The gates that the event is known to wait for.
Gates gates_of(const Object& event);

}  // namespace clframe
