#include "kernel/bindings.hpp"

#include <set>

#include "base/failure.hpp"
#include "base/process.hpp"
#include "object/state.hpp"
#include "queue/watcher.hpp"

namespace clframe {
namespace {

/// The closed ids that kernels still hold because their native object has another open id. Their
/// bindings pin them for as long as they are here. This class's lock is taken after an object's.
class Lingering {
 public:
  void add(Object& object) {
    const std::lock_guard lock(mutex_);
    by_state_.emplace(object.state.get(), &object);
    count_ = by_state_.size();
  }
  [[gnu::cold, gnu::noinline]] static void remove(Object& object) {
    auto& all = immortal<Lingering>();
    const std::lock_guard lock(all.mutex_);
    all.by_state_.erase({object.state.get(), &object});
    all.count_ = all.by_state_.size();
  }
  std::vector<Ref> of(State* state) {
    std::vector<Ref> found;
    if (count_ == 0) return found;
    const std::lock_guard lock(mutex_);
    for (auto each = by_state_.lower_bound({state, nullptr});
         each != by_state_.end() && each->first == state; ++each) {
      found.emplace_back(*each->second);
    }
    return found;
  }

 private:
  std::mutex mutex_;
  std::set<std::pair<State*, Object*>> by_state_;
  std::atomic<std::size_t> count_{0};
};

}  // namespace

void Binding::hold(Ref pin, BindingHolder& holder) {
  Object& object = *pin;
  object_ = pin.release();
  holder_ = &holder;
  {
    const std::lock_guard lock(object.bindings.lock);
    previous_ = nullptr;
    next_ = std::exchange(object.bindings.first, this);
    if (next_ != nullptr) next_->previous_ = this;
  }
  // A thread that closed the object may have read its list before this binding was added.
  if (!object.is_open()) after_close(object);
}

Ref Binding::let_go() {
  if (object_ == nullptr) return {};
  Ref pin = Ref::take(std::exchange(object_, nullptr));
  const std::lock_guard lock(pin->bindings.lock);
  Object::Bindings& list = pin->bindings;
  (previous_ != nullptr ? previous_->next_ : list.first) = next_;
  if (next_ != nullptr) next_->previous_ = previous_;
  if (list.first == nullptr && std::exchange(list.is_lingering, false)) Lingering::remove(*pin);
  return pin;
}

bool Binding::try_release_all(Object& closed) {
  std::vector<BindingHolder*> holders;
  {
    const std::lock_guard lock(closed.bindings.lock);
    for (const Binding* each = closed.bindings.first; each != nullptr; each = each->next_)
      holders.push_back(each->holder_);
  }
  bool is_done = true;
  for (BindingHolder* holder : holders) is_done = holder->try_unbind(closed) && is_done;
  return is_done;
}

void Binding::after_close(Object& closed) {
  State* state = closed.state.get();
  if (state == nullptr) return;
  const auto release = [](Object& object) {
    // A launch may hold the kernel's lock while it blocks in the driver, and closing must not wait.
    if (!try_release_all(object))
      watcher::retry([kept = Ref(object)] { return try_release_all(*kept); });
  };
  if (state->open_ids != 0) {
    const std::lock_guard lock(closed.bindings.lock);
    if (closed.bindings.first == nullptr) return;
    immortal<Lingering>().add(closed);
    closed.bindings.is_lingering = true;
    // The count is read again, since the last other id may have been closed meanwhile.
    if (state->open_ids != 0) return;
  }
  release(closed);
  for (const Ref& each : immortal<Lingering>().of(state)) release(*each);
}

}  // namespace clframe
