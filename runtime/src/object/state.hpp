// What the runtime knows of an object, beyond its handle.
#pragma once

#include <mutex>
#include <vector>

#include "object/object.hpp"

namespace clframe {

/// Its destructor runs before the last id's driver reference goes, and while its context lives.
struct State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  virtual ~State();

  /// The last of its open ids has just been closed, though pins may keep it alive. Must not wait.
  virtual void closed(Object& /*last*/) {}
  /// Its native handle is known to others, who may change it behind our back.
  virtual void exposed() {}

  std::atomic<std::uint32_t> open_ids{0};
  /// Its key among the shared states, if it is one of them.
  const void* shared_as = nullptr;
  /// The token of a callback that may be called for as long as it lives.
  clf_token subscription = 0;
  std::mutex kept_mutex;
  /// What the driver uses on its behalf without retaining it.
  std::vector<Ref> kept;
};

/// The live state of a native handle, if it has one.
std::shared_ptr<State> find_state(const void* native);
/// Makes it the handle's state. Unless the handle is new, one that got there first is given
/// instead.
std::shared_ptr<State> share_state(const void* native, const std::shared_ptr<State>& state,
                                   bool is_new);

}  // namespace clframe
