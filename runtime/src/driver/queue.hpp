// What the runtime knows of a queue's commands, and fences over all the queues of a context.
#pragma once

#include <deque>
#include <functional>

#include "driver/context.hpp"

namespace clframe {

class alignas(64) QueueState : public State {
 public:
  explicit QueueState(Object& queue);
  ~QueueState() override;
  void exposed() override { is_exposed_ = true; }

  /// Call after each command. Says whether it is time to throttle.
  bool count_command() {
    progress_.store(kUnmarked, std::memory_order_release);
    // No locked instruction, on the path of every launch: a lost count only delays the throttle.
    const std::uint32_t count = commands_.load(std::memory_order_relaxed) + 1;
    commands_.store(count, std::memory_order_relaxed);
    return count % kStride == 0;
  }
  /// Waits while the device is thousands of commands behind, so that the driver's backlog can't
  /// fill the memory. It gives up on a queue that makes no progress.
  void throttle() noexcept;

  /// Call before clFinish, and give the result to `finished` if that succeeds. A fence then needs
  /// no marker, unless there has been a command meanwhile.
  std::uint64_t finishing() {
    const std::uint64_t ticket = ++last_ticket_;
    progress_ = ticket;
    return ticket;
  }
  void finished(std::uint64_t ticket) { progress_.compare_exchange_strong(ticket, kIdle); }

  /// A marker behind all the commands so far; empty if they are known to have ended. Needs the
  /// context's lock.
  Handle mark();
  [[nodiscard]] cl_command_queue handle() const { return handle_; }

 private:
  static constexpr std::uint32_t kStride = 2048;
  // The values of `progress_`. A higher one is the ticket of a clFinish that has not returned.
  static constexpr std::uint64_t kUnmarked = 0;
  static constexpr std::uint64_t kMarked = 1;
  static constexpr std::uint64_t kIdle = 2;

  [[nodiscard]] Handle enqueue_marker() const;
  void outlast(const Handle& last) const;

  std::atomic<std::uint32_t> commands_{0};
  std::atomic<std::uint64_t> progress_{kIdle};
  std::atomic<std::uint64_t> last_ticket_{kIdle};
  std::atomic<bool> is_exposed_{false};
  bool is_on_device_ = false;
  ContextState& context_;
  cl_command_queue handle_;
  Handle marker_;
  std::mutex throttle_mutex_;
  std::deque<Handle> milestones_;
  bool is_stuck_ = false;
};

/// For a command that went to queues that the runtime does not know, such as a command buffer.
void count_on_all_queues(ContextState& context);

/// The point behind all the commands that a context's queues have taken so far. It never waits. The
/// context must outlive it.
class Fence {
 public:
  explicit Fence(ContextState& context);
  bool has_passed();

 private:
  void place();

  ContextState* context_;
  std::vector<Handle> markers_;
  /// False if the driver refused a marker. The fence is then placed again, later.
  bool is_placed_ = false;
  int failures_ = 0;
};

/// Runs the step, at once or on the watcher's thread, when the context's queued work has ended.
void after_queued_work(Object& context, std::function<void()> step);

}  // namespace clframe
