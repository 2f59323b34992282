#include "base/notifications.hpp"

#include <algorithm>
#include <condition_variable>
#include <deque>

#include "base/frame.hpp"
#include "base/process.hpp"

namespace clframe {
namespace {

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
};

}  // namespace

void notifications::post(clf_token token, std::uint32_t flags, std::int32_t status,
                         std::string_view message) noexcept {
  if (token == 0 || process::is_inert()) return;
  attempt([&] {
    auto& mailbox = immortal<Mailbox>();
    const std::lock_guard lock(mailbox.mutex);
    mailbox.waiting.push_back({token, flags, status, std::string(message)});
    mailbox.filled.notify_one();
  });
}

clf_list notifications::take(clf_frame& frame, std::uint64_t timeout_milliseconds) {
  constexpr std::uint64_t kLongest = std::uint64_t{1} << 40;
  process::refuse_if_forked();
  auto& mailbox = immortal<Mailbox>();
  std::unique_lock lock(mailbox.mutex);
  mailbox.filled.wait_for(lock, std::chrono::milliseconds(std::min(timeout_milliseconds, kLongest)),
                          [&] { return !mailbox.waiting.empty() || process::is_inert(); });
  if (process::is_inert()) fail(CLF_EXITING, "the process is exiting");
  const std::size_t count = mailbox.waiting.size();
  auto* taken = static_cast<clf_notification*>(
      allocate_in(frame, count * sizeof(clf_notification), alignof(clf_notification)));
  for (std::size_t i = 0; i < count; ++i) {
    const Notification& each = mailbox.waiting[i];
    taken[i] = {each.token, each.flags, each.status, copy_in(frame, each.message)};
  }
  mailbox.waiting.clear();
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
