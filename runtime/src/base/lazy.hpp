#pragma once

#include <atomic>
#include <mutex>

namespace clframe {

/// A value that is worked out on first use, by one thread. If that throws, the next use tries
/// again.
template <class T>
class Lazy {
 public:
  template <class Learn>
  const T& get(const Learn& learn) {
    if (!is_known_.load(std::memory_order_acquire)) {
      const std::lock_guard lock(mutex_);
      if (!is_known_.load(std::memory_order_relaxed)) value_ = learn();
      is_known_.store(true, std::memory_order_release);
    }
    return value_;
  }

 private:
  std::atomic<bool> is_known_{false};
  std::mutex mutex_;
  T value_{};
};

}  // namespace clframe
