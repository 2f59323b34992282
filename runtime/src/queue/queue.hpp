// What the runtime knows of a queue's commands.
#pragma once

#include <deque>

#include "queue/checkpoint.hpp"
#include "queue/context.hpp"
#include "queue/gate.hpp"
#include "queue/throttle.hpp"

namespace clframe {

class alignas(64) QueueState : public State {
 public:
  explicit QueueState(Object& queue);
  ~QueueState() override;
  void exposed() override { is_exposed_ = true; }

  [[nodiscard]] cl_command_queue handle() const { return handle_; }
  /// A number that no other queue of the process has had, as a handle can be reused.
  [[nodiscard]] std::uint64_t serial() const { return serial_; }
  [[nodiscard]] bool has_any(cl_command_queue_properties properties) const {
    return (properties_ & properties) != 0;
  }
  [[nodiscard]] bool is_in_order() const {
    return !has_any(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  }
  cl_device_id device();

  /// Call after each command. Says whether it is time to call `throttle`.
  bool count_command() {
    progress_.store(kUnmarked, std::memory_order_release);
    // No locked instruction, on the path of every launch: a lost count only delays the throttle.
    const std::uint32_t count = commands_.load(std::memory_order_relaxed) + 1;
    commands_.store(count, std::memory_order_relaxed);
    return count % Throttle::kStride == 0;
  }
  void throttle() noexcept { throttle_.pace(context_, handle_); }

  /// Waits for all commands so far. A fence then needs no marker, unless there is a new command.
  void finish();
  /// As `finish`, with a call of the driver that has that effect, and that throws if it fails.
  template <class Wait>
  void finish_by(const Wait& wait) {
    std::uint64_t ticket = ++last_ticket_;
    progress_ = ticket;
    shared_->finish_by(wait);
    if (progress_.compare_exchange_strong(ticket, kIdle)) has_wait_list_ = false;
  }
  /// Holds all later commands until the event has ended.
  void wait_in_queue(const Handle& event);

  /// The point behind all the commands so far; null if they are known to have ended.
  std::shared_ptr<Checkpoint> checkpoint();
  /// The same point, with no marker yet. It is placed before any command that a gate holds back.
  /// Null unless the queue's later commands are sure to come after it.
  std::shared_ptr<LateCheckpoint> late_checkpoint();
  /// Whether all the commands that the runtime has enqueued are known to have ended.
  [[nodiscard]] bool is_idle() const { return progress_ == kIdle; }
  [[nodiscard]] const std::shared_ptr<SharedQueue>& shared() const { return shared_; }

  /// The gates that hold back every new command of this queue.
  Gates gates();
  /// Call before a command that these gates hold back.
  void expect_gated_command(const Gates& gates);
  /// Call for a command that has a wait list while the context has an unset user event.
  /// Its events may stand behind that one without the runtime knowing.
  void note_wait_list();
  /// Whether a gate may hold back a new command. Unlike `gates`, this errs towards yes.
  [[nodiscard]] bool may_be_gated() const { return has_wait_list_ && context_.unset_events.any(); }
  /// Whether a command with no gate can overtake gated ones, so that no marker could cover it.
  [[nodiscard]] bool lets_commands_pass_gates() const { return !is_in_order() && may_be_gated(); }
  /// The gates that hold back a new marker, which waits for all commands, in order or not.
  Gates gates_before_marker();
  /// Makes the exit wait for a command that overtakes gated ones.
  void add_ungated_command(const Handle& event);

  /// Keeps the event of a new command until that ends, where `must_hold_events` asks for it.
  /// `awaited` is the command's wait list.
  void hold(const Handle& event, std::vector<Handle> awaited = {});
  /// The points behind the commands that may still run while gates hold back the others. None if
  /// no gate holds back a command. A gate that is being set counts.
  Checkpoints work_before_gates();
  /// Call before a user event of the context fails.
  void expect_failure();
  /// Call after that, to keep later commands from overtaking those that have not failed.
  void restore_order();

 private:
  // The values of `progress_`. A higher one is the ticket of a clFinish that has not returned.
  static constexpr std::uint64_t kUnmarked = 0;
  static constexpr std::uint64_t kMarked = 1;
  static constexpr std::uint64_t kIdle = 2;

  std::shared_ptr<Checkpoint> new_checkpoint();
  /// The points behind the commands that no gate holds back. `last` is behind all the commands.
  Checkpoints ungated_work(const std::function<std::shared_ptr<Checkpoint>()>& last);
  /// Flushes, and gives the ungated work.
  Checkpoints submit_ungated_work();
  void remember(const Handle& event);
  void outlast(const std::shared_ptr<Checkpoint>& last);

  std::atomic<std::uint32_t> commands_{0};
  std::atomic<std::uint64_t> progress_{kIdle};
  std::atomic<std::uint64_t> last_ticket_{kIdle};
  std::atomic<bool> is_exposed_{false};
  std::atomic<bool> has_wait_list_{false};
  ContextState& context_;
  cl_command_queue handle_;
  cl_command_queue_properties properties_;
  std::uint64_t serial_;
  Lazy<cl_device_id> device_;
  Throttle throttle_;
  std::shared_ptr<SharedQueue> shared_;
  /// After a user event has failed, markers are no proof until the finish with this ticket.
  std::atomic<std::uint64_t> finish_after_failure_{0};

  /// Guards the members below. The lock of the context's `QueueList` comes before it.
  std::recursive_mutex mutex_;
  std::shared_ptr<Checkpoint> newest_;
  /// Null unless a late checkpoint waits to be placed.
  std::shared_ptr<LateCheckpoint> late_;
  /// The gates that any of its commands wait for.
  Gates gates_;
  /// For each command that brought a new gate, oldest first: its gates, and the point before it.
  std::deque<std::pair<Gates, std::shared_ptr<Checkpoint>>> before_gates_;
  /// The ends of the commands that `add_ungated_command` was given, oldest first.
  std::deque<std::shared_ptr<Checkpoint>> ungated_;
  /// The markers and held events that may not have ended, oldest first.
  std::deque<std::weak_ptr<void>> held_;
};

/// Makes an in-order queue for the runtime's own use.
Ref new_queue(Object& context, cl_device_id device);

/// Calls the function for each open queue of the context, under the lock of their list.
template <class Visit>
void each_queue(ContextState& context, const Visit& visit) {
  const std::lock_guard lock(context.queues.mutex);
  for (QueueState* queue : context.queues.open) visit(*queue);
}

}  // namespace clframe
