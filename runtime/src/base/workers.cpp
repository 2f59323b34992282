#include "base/workers.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>

#include "base/process.hpp"

namespace clframe::workers {
namespace {

class Workers {
 public:
  void start(std::function<void()> job) {
    const std::lock_guard lock(mutex_);
    if (idle_ == jobs_.size()) {
      std::thread([this] { work(); }).detach();
      ++idle_;
    }
    jobs_.push_back(std::move(job));
    wake_.notify_one();
  }

 private:
  std::function<void()> take() {
    std::unique_lock lock(mutex_);
    wake_.wait(lock, [&] { return !jobs_.empty(); });
    std::function<void()> job = std::move(jobs_.front());
    jobs_.pop_front();
    --idle_;
    return job;
  }

  [[noreturn]] void work() {
    for (;;) {
      take()();
      const std::lock_guard lock(mutex_);
      ++idle_;
    }
  }

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<std::function<void()>> jobs_;
  /// The threads that have no job yet. There are never fewer than `jobs_` holds.
  std::size_t idle_ = 0;
};

}  // namespace

void start(std::function<void()> job) { immortal<Workers>().start(std::move(job)); }

}  // namespace clframe::workers
