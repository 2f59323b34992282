#include "queue/exit.hpp"

#include <algorithm>
#include <ctime>
#include <map>
#include <thread>

#include "base/poll.hpp"
#include "base/process.hpp"
#include "os/os.hpp"

namespace clframe::before_exit {
namespace {

struct Work {
  std::mutex mutex;
  std::map<const void*, Submit> queues;
  std::vector<std::weak_ptr<Checkpoint>> of_closed_queues;
  std::atomic<bool> has_had_queues{false};
  std::atomic<bool> has_given_up{false};
};

Checkpoints submit(Work& work) {
  Checkpoints all;
  const std::lock_guard lock(work.mutex);
  for (const auto& queue : work.queues) {
    attempt([&] { std::ranges::move(queue.second(), std::back_inserter(all)); });
  }
  for (const auto& each : work.of_closed_queues) {
    if (auto checkpoint = each.lock()) all.push_back(std::move(checkpoint));
  }
  return all;
}

/// Says whether the work ended in time. The limit is five seconds. On a busy machine a driver's
/// threads get less than that, so it is extended while they work, to five seconds of processor
/// time.
bool await_passing(Checkpoints& all) {
  constexpr int kSeconds = 5;
  constexpr std::clock_t kLeastWorkInASecond = CLOCKS_PER_SEC / 25;
  const std::clock_t start = std::clock();
  for (int second = 1;; ++second) {
    const std::clock_t before = std::clock();
    if (poll_until(std::chrono::seconds(1), [&] { return drop_passed(all); })) return true;
    const std::clock_t now = std::clock();
    const bool is_starved =
        now - before > kLeastWorkInASecond && now - start < kSeconds * CLOCKS_PER_SEC;
    if (second >= kSeconds && !is_starved) return false;
  }
}

/// Exit handlers run newest first, and a driver's compiler adds them as it works. The main thread's
/// thread-local objects are destroyed before any of them.
struct MainThreadsEnd {
  MainThreadsEnd() = default;
  MainThreadsEnd(const MainThreadsEnd&) = delete;
  MainThreadsEnd& operator=(const MainThreadsEnd&) = delete;
  ~MainThreadsEnd() { await_work(); }
};

bool watch_main_thread() noexcept {
  if (!os::is_main_thread()) return false;
  thread_local const MainThreadsEnd end;
  return true;
}

[[maybe_unused]] const bool is_main_thread_watched = watch_main_thread();

}  // namespace

void add_queue(const void* key, Submit submit) {
  auto& work = immortal<Work>();
  const std::lock_guard lock(work.mutex);
  work.has_had_queues = true;
  work.queues.emplace(key, std::move(submit));
}

void remove_queue(const void* key) {
  auto& work = immortal<Work>();
  const std::lock_guard lock(work.mutex);
  work.queues.erase(key);
}

void add_work(const std::shared_ptr<Checkpoint>& checkpoint) {
  auto& work = immortal<Work>();
  const std::lock_guard lock(work.mutex);
  work.has_had_queues = true;
  std::erase_if(work.of_closed_queues, [](const auto& each) { return each.expired(); });
  work.of_closed_queues.push_back(checkpoint);
}

void run_on_new_thread(void (*body)()) noexcept {
  if (process::is_inert() || os::other_threads_were_killed()) return;
  attempt([body] { std::thread([body] { attempt(body); }).join(); });
}

void await_work() noexcept {
  if (!immortal<Work>().has_had_queues) return;
  run_on_new_thread([] {
    auto& work = immortal<Work>();
    if (work.has_given_up) return;
    Checkpoints all = submit(work);
    if (!await_passing(all)) work.has_given_up = true;
  });
}

}  // namespace clframe::before_exit
