#include "base/notifications.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>

#include "base/frame.hpp"
#include "base/process.hpp"

namespace clframe {
namespace {

using Clock = std::chrono::steady_clock;

struct Notification {
  clf_token token;
  std::uint32_t flags;
  std::int32_t status;
  std::string message;
};

struct Mailbox {
  std::mutex mutex;
  std::condition_variable filled;
  std::deque<Notification> waiting;
  /// Whether `waiting` has any, for a thread that polls and must not keep taking the mutex.
  std::atomic<bool> is_filled{false};
  std::atomic<bool> is_poll_wanted{false};
  std::atomic<unsigned> sleepers{0};

  /// Returns with the mutex locked, when there are notifications or the time has come.
  std::unique_lock<std::mutex> await(Clock::time_point deadline, notifications::Poll poll) {
    const auto is_over = [&] {
      return is_filled || process::is_inert() || Clock::now() >= deadline;
    };
    for (;;) {
      is_poll_wanted = false;
      while (poll() && !is_over()) {
      }
      std::unique_lock lock(mutex);
      ++sleepers;
      filled.wait_until(lock, deadline, [&] { return is_poll_wanted || is_over(); });
      --sleepers;
      if (is_over()) return lock;
    }
  }
};

}  // namespace

void notifications::post(clf_token token, std::uint32_t flags, std::int32_t status,
                         std::string_view message) noexcept {
  if (token == 0 || process::is_inert()) return;
  attempt([&] {
    auto& mailbox = immortal<Mailbox>();
    {
      const std::lock_guard lock(mailbox.mutex);
      mailbox.waiting.push_back({token, flags, status, std::string(message)});
      mailbox.is_filled = true;
    }
    mailbox.filled.notify_one();
  });
}

void notifications::ask_for_poll() {
  auto& mailbox = immortal<Mailbox>();
  mailbox.is_poll_wanted = true;
  if (mailbox.sleepers == 0) return;
  // Locking waits for a thread that has tested the flag, but is not asleep yet.
  std::unique_lock(mailbox.mutex).unlock();
  mailbox.filled.notify_one();
}

clf_list notifications::take(clf_frame& frame, std::uint64_t timeout_milliseconds, Poll poll) {
  constexpr std::uint64_t kLongest = std::uint64_t{1} << 40;
  process::refuse_if_forked();
  auto& mailbox = immortal<Mailbox>();
  const std::chrono::milliseconds timeout(std::min(timeout_milliseconds, kLongest));
  const std::unique_lock lock = mailbox.await(Clock::now() + timeout, poll);
  if (process::is_inert()) fail(CLF_EXITING, "the process is exiting");
  const std::size_t count = mailbox.waiting.size();
  auto* taken = static_cast<clf_notification*>(
      allocate_in(frame, count * sizeof(clf_notification), alignof(clf_notification)));
  for (std::size_t i = 0; i < count; ++i) {
    const Notification& each = mailbox.waiting[i];
    taken[i] = {each.token, each.flags, each.status, copy_in(frame, each.message)};
  }
  mailbox.waiting.clear();
  mailbox.is_filled = false;
  return {taken, count};
}

void notifications::stop() {
  auto& mailbox = immortal<Mailbox>();
  const std::lock_guard lock(mailbox.mutex);
  mailbox.filled.notify_all();
}

void notify_once(void* token) noexcept {
  notifications::post(reinterpret_cast<clf_token>(token), CLF_NOTIFY_CALL | CLF_NOTIFY_LAST);
}

void notify_message(void* token, const char* message) noexcept {
  notifications::post(reinterpret_cast<clf_token>(token), CLF_NOTIFY_CALL, 0,
                      message != nullptr ? message : "");
}

}  // namespace clframe
