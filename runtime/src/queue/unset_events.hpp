// Counting the user events of a context that have not been set. While there is one, a call that
// waits for commands could wait for good, since this thread may be the one that will set it.
#pragma once

#include <atomic>
#include <functional>
#include <mutex>
#include <vector>

#include "base/failure.hpp"

namespace clframe {

class UnsetEvents {
 public:
  [[nodiscard]] bool any() const { return count_ != 0; }
  void add() { ++count_; }

  void remove() {
    std::vector<std::function<void()>> steps;
    {
      const std::lock_guard lock(mutex_);
      if (--count_ == 0) steps.swap(postponed_);
    }
    for (const auto& step : steps) attempt(step);
  }

  /// Runs the step now, or once no user event is unset.
  void after_all(std::function<void()> step) {
    {
      const std::lock_guard lock(mutex_);
      if (any()) {
        postponed_.push_back(std::move(step));
        return;
      }
    }
    step();
  }

 private:
  std::atomic<std::uint32_t> count_{0};
  std::mutex mutex_;
  std::vector<std::function<void()>> postponed_;
};

}  // namespace clframe
