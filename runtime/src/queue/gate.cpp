#include "queue/gate.hpp"

#include <algorithm>

namespace clframe {

bool Gate::add_condition(Condition condition) {
  const std::lock_guard lock(mutex_);
  if (is_set_) return false;
  conditions_.push_back(std::move(condition));
  return true;
}

bool Gate::set_by(const std::function<void(const std::vector<Condition>&)>& set) {
  std::vector<Condition> conditions;
  {
    const std::lock_guard lock(mutex_);
    if (is_set_.exchange(true)) return false;
    conditions.swap(conditions_);
  }
  try {
    set(conditions);
  } catch (...) {
    const std::lock_guard lock(mutex_);
    conditions_.swap(conditions);
    is_set_ = false;
    throw;
  }
  is_open_ = true;
  return true;
}

bool Gates::add(const Gates& other) {
  // Without a limit, a queue behind thousands of gates would cost that much for each command.
  constexpr std::size_t kMostKept = 16;
  std::erase_if(gates_, [](const auto& each) { return each->is_open(); });
  bool has_new = false;
  for (const auto& each : other.gates_) {
    if (each->is_open() || std::ranges::find(gates_, each) != gates_.end()) continue;
    if (gates_.size() == kMostKept) gates_.erase(gates_.begin());
    gates_.push_back(each);
    has_new = true;
  }
  return has_new;
}

bool Gates::is_any_unset() const {
  return std::ranges::any_of(gates_, [](const auto& each) { return !each->is_set(); });
}

bool Gates::is_any_shut() const {
  return std::ranges::any_of(gates_, [](const auto& each) { return !each->is_open(); });
}

bool Gates::require_before_opening(const Gate::Condition& condition) const {
  // Each gate holds the others until it is set, which it is at the latest when it is closed.
  const auto if_last = [all = *this, condition] {
    if (!all.is_any_unset()) condition();
  };
  bool is_taken = false;
  for (const auto& each : gates_) is_taken |= each->add_condition(if_last);
  return is_taken;
}

Gates gates_of(const Object& event) { return event.state ? event.as<GatedEvent>().gates : Gates(); }

}  // namespace clframe
