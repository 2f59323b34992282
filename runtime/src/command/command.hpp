// One command on its way into a queue. It does what every command needs, before and after the
// driver's call: the wait list, the order with mappings, the event, the loan, the trace and the
// throttle.
#pragma once

#include <optional>
#include <string_view>

#include "memory/lending.hpp"
#include "object/pins.hpp"
#include "queue/queue.hpp"

namespace clframe {

/// What a command does to memory. The model gives it for each parameter.
enum class Access : std::uint8_t { Read, Write };

/// Use it in this order: `wait_list`; `uses`, `transfers` and `borrows`; the driver's call with
/// `event_out`; and `enqueued`.
class Command {
 public:
  /// The call's receiver is the queue, or a command buffer. The trace shows the function's name.
  Command(Pins& pins, Fn function);
  ~Command();
  Command(const Command&) = delete;
  Command& operator=(const Command&) = delete;

  /// Pins and checks the events, and gives their handles.
  cl_event* wait_list(const clf_event* ids, std::uint64_t count) {
    return count != 0 ? pin_wait_list(ids, count) : nullptr;
  }
  /// The events of the wait list. The result is valid until the next object is pinned.
  [[nodiscard]] std::span<const Ref> awaited() const {
    return pins_.all().subspan(first_awaited_, awaited_count_);
  }

  /// Whether the context has mappings. If it has none, `uses` does nothing.
  [[nodiscard]] bool may_clash() const { return context_.mapped_regions != 0; }
  /// Throws if the access clashes with a mapping of the memory. Every memory object of the call
  /// counts as read, even without this.
  void uses(const Object& memory, Access access, std::string_view name = "the memory") {
    if (may_clash()) require_unmapped(memory, access, name);
  }
  void uses_all(const clf_id* memories, std::uint64_t count, Access access);
  /// The command maps its memory, which does not clash with other mappings.
  void maps() { is_map_ = true; }
  /// The command moves host memory. Unless it `borrows` that, the driver's call blocks.
  void transfers() { has_host_memory_ = true; }
  /// The command goes on using the host memory until it ends.
  void borrows(const Memory& host, clf_token token, Access access);
  /// Names the command in the trace and in errors, in place of the constructor's function.
  void name(Fn function) { function_ = function; }
  /// Names the command in the trace alone. The text must outlive the command.
  void label(std::string_view text) { label_ = text; }

  /// Orders the command after the unmaps of its memory, the earlier users of its pooled blocks and
  /// the queues of its arrays, and tells the queue of its gates. `event_out` calls this, so it is
  /// only for work that is enqueued in another way.
  void prepare();
  /// The driver has been given the borrowed memory, so a failure must wait until it is done.
  void has_started() { is_loan_unreported_ = loan_.has_value(); }
  /// The last argument of the driver's function. Null if no one needs the event.
  cl_event* event_out(bool is_wanted);
  /// Call when the driver has taken the command. Gives its event, if that was wanted.
  Ref enqueued();

 private:
  [[nodiscard]] Gates gates() const;
  cl_event* pin_wait_list(const clf_event* ids, std::uint64_t count);
  void require_unmapped(const Object& memory, Access access, std::string_view name);
  /// The objects that a command buffer has recorded, which it uses besides those of the call.
  [[nodiscard]] std::vector<Ref> recorded() const;
  void order_after_earlier_uses(std::span<const Ref> used);
  void count();
  void hold(const Ref& event);

  Pins& pins_;
  Object& receiver_;
  ContextState& context_;
  QueueState* queue_;  ///< Null for a command buffer.
  Fn function_;
  std::string_view label_;
  std::int64_t started_ = 0;
  /// Where the wait list is among the pins.
  std::size_t first_awaited_ = 0;
  std::size_t awaited_count_ = 0;
  Gates gates_;
  std::optional<Loan> loan_;
  /// The borrowed memory, if `pending_reads` has to know that the command fills it.
  std::span<const char> filled_;
  cl_event event_ = nullptr;
  bool is_event_wanted_ = false;
  bool has_host_memory_ = false;
  bool is_map_ = false;
  bool passes_gates_ = false;
  bool is_prepared_ = false;
  bool is_loan_unreported_ = false;
};

}  // namespace clframe
