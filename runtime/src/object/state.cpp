#include "object/state.hpp"

#include <unordered_map>

#include "base/notifications.hpp"
#include "base/process.hpp"

namespace clframe {
namespace {

struct SharedStates {
  SpinLock mutex;
  std::unordered_map<const void*, std::weak_ptr<State>> by_native;
};

}  // namespace

State::~State() {
  if (subscription != 0) notifications::post(subscription, CLF_NOTIFY_LAST);
  if (shared_as == nullptr) return;
  auto& shared = immortal<SharedStates>();
  const std::lock_guard lock(shared.mutex);
  const auto entry = shared.by_native.find(shared_as);
  if (entry != shared.by_native.end() && entry->second.expired()) shared.by_native.erase(entry);
}

std::shared_ptr<State> find_state(const void* native) {
  auto& shared = immortal<SharedStates>();
  const std::lock_guard lock(shared.mutex);
  const auto entry = shared.by_native.find(native);
  return entry == shared.by_native.end() ? nullptr : entry->second.lock();
}

std::shared_ptr<State> share_state(const void* native, const std::shared_ptr<State>& state,
                                   bool is_new) {
  auto& shared = immortal<SharedStates>();
  const std::lock_guard lock(shared.mutex);
  std::weak_ptr<State>& entry = shared.by_native[native];
  if (!is_new) {
    if (std::shared_ptr<State> first = entry.lock()) return first;
  }
  entry = state;
  state->shared_as = native;
  return state;
}

}  // namespace clframe
