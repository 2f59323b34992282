// Finding out, without waiting, that all the commands of a queue up to some point have ended.
//
// A marker that completes proves it. A marker that fails proves nothing: PoCL fails one at once
// when any earlier command fails, while others still run, and starts later commands without them.
// After a failure only clFinish is proof, so a thread of the runtime's own calls that.
#pragma once

#include <atomic>
#include <chrono>
#include <memory>
#include <mutex>
#include <vector>

#include "driver/handles.hpp"
#include "driver/platform.hpp"

namespace clframe {

/// Puts a marker behind all the commands that the queue has now.
Handle enqueue_marker(Platform& platform, cl_command_queue queue);

/// A queue as its checkpoints know it. Once it is retained, it may outlive the queue's object.
class SharedQueue : public std::enable_shared_from_this<SharedQueue> {
 public:
  SharedQueue(Platform& platform, std::vector<Ref> devices, cl_command_queue queue)
      : platform_(platform), devices_(std::move(devices)), handle_(queue) {}

  [[nodiscard]] Platform& platform() const { return platform_; }
  [[nodiscard]] cl_command_queue handle() const { return handle_; }
  /// Takes a driver reference, unless it has one. It is not thread-safe.
  void retain();

  /// Returns when all the commands that the queue has now have ended. `wait` is the call of the
  /// driver that should see to that, such as `finish_in_driver`.
  template <class Wait>
  void finish_by(const Wait& wait) {
    const std::uint64_t ticket = last_ticket_;
    if (platform_.quirks().finish_skips_flushed_work) wait_for_marker();
    wait();
    note_finished(ticket);
  }
  void finish_in_driver() const {
    check_final(platform_.function<Fn::clFinish>()(handle_), Fn::clFinish);
  }
  /// A ticket that stands for the next finish to start.
  std::uint64_t next_finish() { return ++last_ticket_; }
  [[nodiscard]] bool has_finished(std::uint64_t ticket) const { return finished_ >= ticket; }
  /// Finishes the queue on another thread, unless one is at it already.
  void start_finishing();

 private:
  void wait_for_marker() const;
  void note_finished(std::uint64_t ticket);

  Platform& platform_;
  /// PoCL does not retain a sub-device, yet reads it when a queue goes, so these are released last.
  std::vector<Ref> devices_;
  cl_command_queue handle_;
  Handle reference_;
  std::atomic<std::uint64_t> last_ticket_{0};
  std::atomic<std::uint64_t> finished_{0};
  std::atomic<bool> has_thread_{false};
  /// After the driver has refused a clFinish, the next thread starts no sooner than this.
  std::chrono::steady_clock::time_point next_try_;
};

/// The point behind the commands that one queue had when this was made.
class Checkpoint {
 public:
  /// The queue must be retained. `is_proof` is false for a marker that may overtake commands.
  Checkpoint(std::shared_ptr<SharedQueue> queue, Handle marker, bool is_proof)
      : queue_(std::move(queue)), marker_(std::move(marker)), is_proof_(is_proof) {}

  /// Never waits. Once the answer is yes, the checkpoint holds nothing of the driver's any more.
  bool has_passed();
  /// Whether the marker has completed or failed, which may prove nothing.
  bool has_marker_ended();
  /// The marker, if its completion would show that the checkpoint has passed; otherwise null.
  Handle proving_marker();

 private:
  std::mutex mutex_;
  std::shared_ptr<SharedQueue> queue_;
  Handle marker_;
  bool is_proof_;
  /// The clFinish that has to return, if the marker has ended without proving anything.
  std::uint64_t finish_ticket_ = 0;
};

/// The checkpoint that a queue will make next. It covers the commands that the queue has now, and
/// costs nothing until someone needs it.
struct LateCheckpoint {
  std::uint64_t serial = 0;  ///< Of the queue.
  std::weak_ptr<SharedQueue> queue;
  std::atomic<bool> is_placed{false};
  /// This may be read once it is placed. It is then null if the commands are known to have ended.
  std::shared_ptr<Checkpoint> checkpoint;
};

using Checkpoints = std::vector<std::shared_ptr<Checkpoint>>;

/// Removes the checkpoints that have passed, and says whether that was all of them.
bool drop_passed(Checkpoints& checkpoints);

}  // namespace clframe
