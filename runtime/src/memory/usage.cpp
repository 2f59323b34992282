// A collection is advised when the held memory has grown well above its recent low. That rule alone
// would also interrupt a loop that takes and frees a large working set in each iteration. So the
// policy learns how much memory the program gives back, and advises nothing up to that level.
#include "memory/usage.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>

#include "base/process.hpp"
#include "base/spin_lock.hpp"
#include "os/os.hpp"

namespace clframe::usage {
namespace {

constexpr std::uint64_t kMebibyte = std::uint64_t{1} << 20;
/// Less growth than this is never worth a collection.
constexpr std::uint64_t kLeastGrowth = 256 * kMebibyte;
/// How far an iteration of the program may exceed the working set of earlier ones.
constexpr std::uint64_t kSlack = 128 * kMebibyte;
/// A working set above this size counts only when it is seen a second time. One huge buffer may
/// never have been touched, so it does not prove that the machine has room for as much garbage.
constexpr std::uint64_t kBelievedAtOnce = 2048 * kMebibyte;

class Policy {
 public:
  void add(std::uint64_t size) {
    const std::lock_guard lock(mutex_);
    held_ += size;
    highest_ = std::max(highest_, held_);
    is_little_.store(held_ <= kLeastGrowth, std::memory_order_relaxed);
  }

  void remove(std::uint64_t size) {
    const std::lock_guard lock(mutex_);
    held_ -= size;
    lowest_ = std::min(lowest_, held_);
    if (!is_learning_) return;
    // Measured from the low point, so that memory which leaks meanwhile does not raise the level.
    const std::uint64_t level = lowest_ + (highest_ - held_);
    largest_level_ = std::max(largest_level_, level);
    working_set_ = std::max(working_set_, std::min(level, believable_level_));
  }

  bool wants_collection() {
    if (is_little_.load(std::memory_order_relaxed)) return false;
    const std::lock_guard lock(mutex_);
    const std::uint64_t growth_limit = lowest_ + std::max(kLeastGrowth, lowest_ / 2);
    const std::uint64_t learned_limit = working_set_ + kSlack;
    if (held_ <= std::max(growth_limit, learned_limit)) return false;
    // If the program relies on its collector and has outgrown the learned level, that level may
    // have been garbage. Learning from the coming collection would raise it again, without end.
    const bool was_misled = has_collected_.exchange(false) && learned_limit > growth_limit;
    if (was_misled) working_set_ = largest_level_ = 0;
    is_learning_ = !was_misled;
    believable_level_ = std::max(kBelievedAtOnce, largest_level_);
    lowest_ = highest_ = held_;
    return true;
  }

  void note_collected() { has_collected_.store(true, std::memory_order_relaxed); }

 private:
  SpinLock mutex_;
  std::uint64_t held_ = 0;
  /// The extremes of `held_` since the last advice.
  std::uint64_t lowest_ = 0;
  std::uint64_t highest_ = 0;
  /// The level from which the program is expected to come down without a collection.
  std::uint64_t working_set_ = 0;
  /// The highest level that it has come down from, and the cap that this puts on `working_set_`.
  std::uint64_t largest_level_ = 0;
  std::uint64_t believable_level_ = kBelievedAtOnce;
  bool is_learning_ = true;
  /// Whether `held_` was below every limit when it last grew, which spares taking the lock.
  std::atomic<bool> is_little_{true};
  /// Whether a collector has closed an object since the last advice.
  std::atomic<bool> has_collected_{false};
};

}  // namespace

Charge::Charge(std::uint64_t size) : size_(size) { immortal<Policy>().add(size); }

Charge::~Charge() { immortal<Policy>().remove(size_); }

bool wants_collection() {
  static const bool is_off = os::environment_switch("CLFRAME_COLLECT") == os::Switch::Off;
  return !is_off && immortal<Policy>().wants_collection();
}

void note_collected() noexcept { immortal<Policy>().note_collected(); }

}  // namespace clframe::usage
