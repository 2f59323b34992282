#include "driver/serial_calls.hpp"

#include <mutex>
#include <optional>
#include <utility>

#include "base/poll.hpp"
#include "base/process.hpp"

namespace clframe {
namespace {

constexpr std::size_t kFunctionCount = static_cast<std::size_t>(Fn::None);

/// A thread's turn in the driver. A turn that lasts long no longer keeps other threads out, since
/// its call may be waiting for a user event that one of them is about to set.
class DriverTurn {
 public:
  DriverTurn() : lock_(immortal<std::mutex>(), std::defer_lock) {
    if (depth++ != 0) return;
    poll_until(std::chrono::milliseconds::max(),
               [&] { return lock_.try_lock() || Clock::now() > overdue_at.load(); });
    if (lock_) restart_clock();
  }
  DriverTurn(const DriverTurn&) = delete;
  DriverTurn& operator=(const DriverTurn&) = delete;
  ~DriverTurn() {
    --depth;
    if (lock_) overdue_at = Clock::time_point::max();
  }

  static void restart_clock() { overdue_at = Clock::now() + kLongestTurn; }

 private:
  using Clock = std::chrono::steady_clock;
  static constexpr std::chrono::milliseconds kLongestTurn{500};
  /// Adapters and drivers' callbacks make calls inside a call.
  static inline thread_local int depth = 0;
  static inline std::atomic<Clock::time_point> overdue_at{Clock::time_point::max()};

  std::unique_lock<std::mutex> lock_;
};

std::array<std::atomic<void*>, kFunctionCount> unserialized{};

template <std::size_t kIndex, class Result, class... Arguments>
void* in_turn(Result (* /*prototype*/)(Arguments...)) {
  Result (*const wrapper)(Arguments...) = [](Arguments... arguments) {
    std::optional<DriverTurn> turn;
    if constexpr (static_cast<Fn>(kIndex) == Fn::clSetUserEventStatus) {
      // The thread whose turn it is may be waiting for this event, and then needs time to go on.
      DriverTurn::restart_clock();
    } else {
      turn.emplace();
    }
    return reinterpret_cast<Result (*)(Arguments...)>(unserialized[kIndex].load())(arguments...);
  };
  return reinterpret_cast<void*>(wrapper);
}

template <std::size_t... kIndices>
std::array<void*, kFunctionCount> all_in_turn(std::index_sequence<kIndices...> /*indices*/) {
  return {in_turn<kIndices>(typename Prototype<static_cast<Fn>(kIndices)>::Pointer{})...};
}

}  // namespace

void* serialized(Fn function, void* address) {
  const auto index = static_cast<std::size_t>(function);
  unserialized.at(index) = address;
  return all_in_turn(std::make_index_sequence<kFunctionCount>()).at(index);
}

}  // namespace clframe
