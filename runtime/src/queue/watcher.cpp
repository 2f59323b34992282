#include "queue/watcher.hpp"

#include <condition_variable>
#include <map>
#include <thread>

#include "base/notifications.hpp"
#include "base/poll.hpp"
#include "base/process.hpp"
#include "os/os.hpp"
#include "queue/status.hpp"

namespace clframe::watcher {
namespace {

using Clock = std::chrono::steady_clock;
using Key = std::uint64_t;
using Step = std::function<bool()>;

constexpr Clock::duration kShortestPause = std::chrono::milliseconds(1);
constexpr Clock::duration kLongestPause = std::chrono::milliseconds(20);
constexpr Clock::duration kLongestRest = std::chrono::milliseconds(200);
/// How long an urgent step is polled. The polling goes on as long after the step is done, since the
/// next one usually comes sooner than a sleeping thread could wake.
constexpr Clock::duration kPollingTime = std::chrono::microseconds(200);
constexpr std::size_t kMostUrgent = 16;
/// With more steps than this waiting for their first try, a thread that adds one tries them itself.
constexpr std::size_t kMostUntried = 1024;

/// Whether this thread is trying steps. A step can end an object whose destructor asks for that
/// again.
thread_local bool is_settling = false;

class Watcher {
 public:
  Watcher() { unpolled_.reserve(kMostUrgent); }

  Key new_key() { return last_key_.fetch_add(1, std::memory_order_relaxed) + 1; }

  void add(Key key, Step step) {
    const std::lock_guard lock(mutex_);
    if (!has_thread_) std::thread([this] { run(); }).detach();
    has_thread_ = true;
    untried_.emplace_hint(untried_.end(), key, std::move(step));
    if (std::exchange(is_drowsy_, false)) wake_.notify_one();
  }

  /// Has a step polled until the given time, and once after it. Says no if too many are polled.
  bool urge(Key key, Clock::time_point until) {
    const std::lock_guard lock(mutex_);
    if (urgent_count_ >= kMostUrgent) return false;
    unpolled_.push_back({key, until});
    ++urgent_count_;
    polls_until_ = until;
    return true;
  }

  /// Says whether it is worth calling again.
  bool poll() {
    const Clock::time_point now = Clock::now();
    if (urgent_count_ == 0) return now < polls_until_.load();
    const std::unique_lock settling(settle_mutex_, std::try_to_lock);
    if (!settling) return true;
    if (urgent_count_ != polled_.size()) {
      const std::lock_guard lock(mutex_);
      steps_.merge(untried_);
      kept_ = steps_.size();
      polled_.insert(polled_.end(), unpolled_.begin(), unpolled_.end());
      unpolled_.clear();
    }
    is_settling = true;
    urgent_count_ -= std::erase_if(polled_, [&](const Urgent& each) {
      return try_step(steps_.find(each.key)) || now >= each.until;
    });
    is_settling = false;
    return true;
  }

  void hint(Key key) {
    const std::lock_guard lock(mutex_);
    hinted_.push_back(key);
    wake_.notify_one();
  }

  void help_if_behind() {
    std::unique_lock lock(mutex_);
    if (untried_.size() < kMostUntried + (kept_ / 2)) return;
    lock.unlock();
    settle(true);
  }

  /// Tries the hinted steps, or all of them.
  void settle(bool all) {
    if (is_settling) return;
    const std::lock_guard settling(settle_mutex_);
    std::vector<Key> hinted;
    {
      const std::lock_guard lock(mutex_);
      steps_.merge(untried_);
      hinted.swap(hinted_);
    }
    is_settling = true;
    if (all) {
      for (auto entry = steps_.begin(); entry != steps_.end();) try_step(entry++);
    } else {
      for (const Key key : hinted) try_step(steps_.find(key));
    }
    is_settling = false;
    const std::lock_guard lock(mutex_);
    kept_ = steps_.size();
  }

  void stop() {
    // The thread may be stuck in a driver, which must not hold up the exit.
    const bool is_idle = poll_until(std::chrono::seconds(1),
                                    [&] { return is_settling || settle_mutex_.try_lock(); });
    if (is_idle && !is_settling) settle_mutex_.unlock();
  }

 private:
  struct Urgent {
    Key key;
    Clock::time_point until;
  };

  /// Says whether the step needs no further try.
  bool try_step(std::map<Key, Step>::iterator entry) {
    if (entry == steps_.end() || process::is_inert()) return true;
    bool is_done = true;
    attempt([&] { is_done = entry->second(); });
    if (is_done) steps_.erase(entry);
    return is_done;
  }

  [[noreturn]] void run() {
    Clock::duration pause = kShortestPause;
    Clock::time_point due = Clock::now() + pause;
    while (!process::is_inert()) {
      std::unique_lock lock(mutex_);
      const bool is_busy = !untried_.empty();
      is_drowsy_ = pause == kLongestPause && !is_busy;
      const bool was_drowsy = is_drowsy_;
      const auto is_woken = [&] { return !hinted_.empty() || is_drowsy_ != was_drowsy; };
      if (was_drowsy && kept_ == 0) {
        wake_.wait(lock, is_woken);
      } else {
        wake_.wait_until(lock, due, is_woken);
      }
      is_drowsy_ = false;
      if (!untried_.empty()) pause = kShortestPause;
      lock.unlock();

      const Clock::time_point start = Clock::now();
      const bool is_due = start >= due;
      settle(is_due);
      if (is_due) {
        // Resting ten times as long as the round took limits the thread to a tenth of a core. The
        // upper bound keeps one slow step from delaying the next round.
        const Clock::time_point end = Clock::now();
        due = end + std::clamp(10 * (end - start), pause, kLongestRest);
        pause = std::min(2 * pause, kLongestPause);
      }
    }
    // The thread must not end. That would run the destructors of the thread-local objects that
    // drivers have given it, just while the exit tears those drivers down.
    while (true) std::this_thread::sleep_for(std::chrono::hours(1));
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::map<Key, Step> untried_;
  std::vector<Key> hinted_;
  std::vector<Urgent> unpolled_;
  /// How many steps were left after the last round.
  std::size_t kept_ = 0;
  bool has_thread_ = false;
  /// Whether the thread has slowed to its longest pause, so that a new step has to wake it.
  bool is_drowsy_ = false;

  std::mutex settle_mutex_;
  std::map<Key, Step> steps_;
  std::vector<Urgent> polled_;

  std::atomic<Key> last_key_{0};
  /// The number of steps in `unpolled_` and `polled_`.
  std::atomic<std::size_t> urgent_count_{0};
  std::atomic<Clock::time_point> polls_until_{Clock::time_point()};
};

/// Calls the handler if the command has reached the status or failed, and says whether it did.
bool handle_if_reached(const Object& event, cl_int wanted, const Handler& handler) {
  const cl_int status = assumed_status(event);
  if (status <= wanted) handler(event, status);
  return status <= wanted;
}

void take_hint(cl_event /*event*/, cl_int /*status*/, void* key) {
  if (!process::is_inert()) attempt([&] { immortal<Watcher>().hint(reinterpret_cast<Key>(key)); });
}

void ask_for_hint(const Object& event, cl_int status, Key key) {
  if (!event.platform->has(Fn::clSetEventCallback)) return;
  attempt([&] {
    event.platform->invoke<Fn::clSetEventCallback>(native<cl_event>(&event), status, take_hint,
                                                   reinterpret_cast<void*>(key));
  });
}

}  // namespace

void retry(std::function<bool()> step) {
  auto& watcher = immortal<Watcher>();
  watcher.add(watcher.new_key(), std::move(step));
}

void on_end(const Ref& event, Handler handler) {
  immortal<Watcher>().help_if_behind();
  retry([event, handler = std::move(handler)] {
    return handle_if_reached(*event, CL_COMPLETE, handler);
  });
}

void promptly_on(const Ref& event, cl_int status, Handler handler) {
  if (handle_if_reached(*event, status, handler)) return;
  auto& watcher = immortal<Watcher>();
  watcher.help_if_behind();
  const Key key = watcher.new_key();
  const Clock::time_point until = Clock::now() + kPollingTime;
  // Whoever finds first that the step is no longer polled asks the driver for a callback.
  const auto has_asked = std::make_shared<std::atomic<bool>>(false);
  watcher.add(key, [=, handler = std::move(handler)] {
    if (handle_if_reached(*event, status, handler)) return true;
    if (Clock::now() >= until && !has_asked->exchange(true)) ask_for_hint(*event, status, key);
    return false;
  });
  if (watcher.urge(key, until)) {
    notifications::ask_for_poll();
  } else if (!has_asked->exchange(true)) {
    ask_for_hint(*event, status, key);
  }
}

bool poll_urgent_steps() {
  static const bool has_spare_cores = os::usable_cores() >= 4;
  if (!immortal<Watcher>().poll()) return false;
  has_spare_cores ? os::relax() : std::this_thread::yield();
  return true;
}

void settle_all() { immortal<Watcher>().settle(true); }

void stop() { immortal<Watcher>().stop(); }

}  // namespace clframe::watcher
