#pragma once

#include <algorithm>
#include <chrono>
#include <thread>

namespace clframe {

/// Tests the condition until it holds, and says whether it did before the timeout.
/// Sleeping adds at most an eighth to the wait.
template <class Condition>
bool poll_until(std::chrono::milliseconds timeout, const Condition& condition) {
  using Clock = std::chrono::steady_clock;
  constexpr std::chrono::microseconds kBusy{400};
  constexpr std::chrono::microseconds kLongestSleep{2000};
  const Clock::time_point start = Clock::now();
  while (!condition()) {
    const auto waited = std::chrono::duration_cast<std::chrono::microseconds>(Clock::now() - start);
    if (std::chrono::duration_cast<std::chrono::milliseconds>(waited) >= timeout) return false;
    if (waited < kBusy) {
      std::this_thread::yield();
    } else {
      std::this_thread::sleep_for(std::min(waited / 8, kLongestSleep));
    }
  }
  return true;
}

}  // namespace clframe
