#include "queue/watcher.hpp"

#include <condition_variable>
#include <map>
#include <thread>

#include "base/poll.hpp"
#include "base/process.hpp"
#include "queue/status.hpp"

namespace clframe::watcher {
namespace {

using Clock = std::chrono::steady_clock;
using Key = std::uint64_t;
using Step = std::function<bool()>;

constexpr Clock::duration kShortestPause = std::chrono::milliseconds(1);
constexpr Clock::duration kLongestPause = std::chrono::milliseconds(20);
constexpr Clock::duration kLongestRest = std::chrono::milliseconds(200);
/// With more steps than this waiting for their first try, a thread that adds one tries them itself.
constexpr std::size_t kMostUntried = 1024;

/// Whether this thread is trying steps. A step can end an object whose destructor asks for that
/// again.
thread_local bool is_settling = false;

class Watcher {
 public:
  Key add(Step step) {
    const std::lock_guard lock(mutex_);
    if (!has_thread_) std::thread([this] { run(); }).detach();
    has_thread_ = true;
    untried_.emplace(++last_key_, std::move(step));
    if (std::exchange(is_drowsy_, false)) wake_.notify_one();
    return last_key_;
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
  void try_step(std::map<Key, Step>::iterator entry) {
    if (entry == steps_.end() || process::is_inert()) return;
    bool is_done = true;
    attempt([&] { is_done = entry->second(); });
    if (is_done) steps_.erase(entry);
  }

  void run() {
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
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::map<Key, Step> untried_;
  std::vector<Key> hinted_;
  Key last_key_ = 0;
  /// How many steps were left after the last round.
  std::size_t kept_ = 0;
  bool has_thread_ = false;
  /// Whether the thread has slowed to its longest pause, so that a new step has to wake it.
  bool is_drowsy_ = false;

  std::mutex settle_mutex_;
  std::map<Key, Step> steps_;
};

Key watch(const Ref& event, cl_int wanted, Handler handler) {
  auto& watcher = immortal<Watcher>();
  watcher.help_if_behind();
  return watcher.add([event, wanted, handler = std::move(handler)] {
    const cl_int status = assumed_status(*event->platform, event->native);
    if (status > wanted) return false;
    handler(*event, status);
    return true;
  });
}

void take_hint(cl_event /*event*/, cl_int /*status*/, void* key) {
  if (!process::is_inert()) attempt([&] { immortal<Watcher>().hint(reinterpret_cast<Key>(key)); });
}

}  // namespace

void retry(std::function<bool()> step) { immortal<Watcher>().add(std::move(step)); }

void on_end(const Ref& event, Handler handler) { watch(event, CL_COMPLETE, std::move(handler)); }

void promptly_on(const Ref& event, cl_int status, Handler handler) {
  const Key key = watch(event, status, std::move(handler));
  attempt([&] {
    if (execution_status(*event) <= status) {
      immortal<Watcher>().hint(key);
    } else if (event->platform->has(Fn::clSetEventCallback)) {
      event->platform->invoke<Fn::clSetEventCallback>(native<cl_event>(event.get()), status,
                                                      take_hint, reinterpret_cast<void*>(key));
    }
  });
}

void settle_all() { immortal<Watcher>().settle(true); }

void stop() { immortal<Watcher>().stop(); }

}  // namespace clframe::watcher
