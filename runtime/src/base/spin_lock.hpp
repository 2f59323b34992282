#pragma once

#include <atomic>
#include <thread>

namespace clframe {

/// A lock that costs one locked instruction, where a mutex costs two. A thread that waits for it
/// does not sleep, so it must never be held across a call of the driver.
class SpinLock {
 public:
  void lock() {
    if (is_locked_.exchange(true, std::memory_order_acquire)) [[unlikely]]
      wait();
  }
  void unlock() { is_locked_.store(false, std::memory_order_release); }

 private:
  [[gnu::cold, gnu::noinline]] void wait() {
    while (is_locked_.exchange(true, std::memory_order_acquire)) std::this_thread::yield();
  }

  std::atomic<bool> is_locked_{false};
};

}  // namespace clframe
