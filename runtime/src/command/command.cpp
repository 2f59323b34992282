#include "command/command.hpp"

#include "base/process.hpp"
#include "memory/array_order.hpp"
#include "memory/lease.hpp"
#include "memory/mapped_regions.hpp"
#include "memory/pending_reads.hpp"
#include "queue/status.hpp"
#include "queue/trace.hpp"
#include "queue/waits.hpp"
#include "queue/watcher.hpp"

namespace clframe {

Command::Command(Pins& pins, Fn function)
    : pins_(pins),
      receiver_(pins.receiver()),
      context_(*receiver_.context),
      queue_(receiver_.kind() == Kind::CommandQueue ? &receiver_.as<QueueState>() : nullptr),
      function_(function) {
  if (process::is(process::kTracing)) started_ = trace::now();
}

Command::~Command() {
  // The caller of a failed call lets go of its memory at once, so the driver must be done with it.
  if (is_loan_unreported_ && queue_ != nullptr) attempt([&] { queue_->finish(); });
}

cl_event* Command::pin_wait_list(const clf_event* ids, std::uint64_t count) {
  const std::size_t first = pins_.all().size();
  const std::span<const Ref> events = pins_.get_all(ids, count, Kind::Event, "wait_for");
  first_awaited_ = first;
  awaited_count_ = count;
  for (std::size_t i = 0; i < count; ++i) check_awaited(*events[i], i, receiver_);
  return static_cast<cl_event*>(pins_.handles_of(events));
}

Gates Command::gates() const {
  if (!context_.unset_events.any()) return {};
  Gates all = queue_ != nullptr ? queue_->gates() : Gates();
  for (const Ref& each : awaited()) all.add(gates_of(*each));
  return all;
}

void Command::require_unmapped(const Object& memory, Access access, std::string_view name) {
  context_.part<MappedRegions>().require_unmapped(memory, access == Access::Write, gates(), name);
}

void Command::uses_all(const clf_id* memories, std::uint64_t count, Access access) {
  if (!may_clash()) return;
  for (const clf_id id : std::span(memories, count)) {
    const Kind kind = kind_of(id) == Kind::DeviceArray ? Kind::Buffer : Kind::None;
    uses(*require_object(id, kind, "the memory"), access);
  }
}

void Command::borrows(const Memory& host, clf_token token, Access access) {
  transfers();
  // Pinned memory counts too, since it may be another driver's.
  if (access == Access::Write && context_.platform.quirks().copies_small_writes_early)
    filled_ = {static_cast<const char*>(host.data), host.size};
  loan_ = Loan{host.owner, token};
}

std::vector<Ref> Command::recorded() const {
  const std::lock_guard lock(receiver_.state->kept_mutex);
  return receiver_.state->kept;
}

void Command::order_after_earlier_uses(std::span<const Ref> used) {
  MappedRegions* regions = may_clash() ? &context_.part<MappedRegions>() : nullptr;
  for (const Ref& each : used) {
    // A kernel can reach SVM memory through pointers that are not among its arguments.
    if (regions != nullptr && each->kind() == Kind::Kernel)
      regions->order_after_unmaps(nullptr, queue_, awaited());
    if (!is_memory(each->kind())) continue;
    const auto& memory = each->as<MemoryState>();
    if (regions != nullptr) {
      if (!is_map_) uses(*each, Access::Read);
      regions->order_after_unmaps(&memory, queue_, awaited());
    }
    Lease* lease = memory.whole().lease;
    if (lease == nullptr) continue;
    queue_ != nullptr ? lease->use_on(*queue_) : lease->use_unseen();
    // The unmap may go to another queue.
    if (is_map_) lease->use_on_any_queue();
  }
}

void Command::prepare() {
  if (std::exchange(is_prepared_, true)) return;
  if (may_clash() || context_.has_pools.load(std::memory_order_relaxed)) {
    if (queue_ == nullptr) order_after_earlier_uses(recorded());
    order_after_earlier_uses(pins_.all());
  }
  if (!pins_.arrays().empty() && queue_ != nullptr) follow_arrays(pins_.arrays(), *queue_);
  if (!context_.unset_events.any()) return;
  gates_ = gates();
  if (queue_ == nullptr) return;
  if (awaited_count_ != 0) queue_->note_wait_list();
  if (gates_.is_any_unset()) {
    queue_->expect_gated_command(gates_);
  } else {
    passes_gates_ = queue_->lets_commands_pass_gates();
  }
}

cl_event* Command::event_out(bool is_wanted) {
  prepare();
  is_event_wanted_ = is_wanted;
  const bool may_fail_unseen =
      has_host_memory_ && (awaited_count_ != 0 || context_.unset_events.any() ||
                           context_.platform.quirks().hides_failures);
  const bool is_needed = may_fail_unseen || passes_gates_ || context_.must_hold_events() ||
                         process::is(process::kTracing);
  return is_wanted || is_needed ? &event_ : nullptr;
}

void Command::count() {
  if (queue_ == nullptr) {
    // The runtime does not know which queues a command buffer has gone to.
    each_queue(context_, [](QueueState& each) { each.count_command(); });
  } else if (queue_->count_command()) {
    queue_->throttle();
  }
}

void Command::hold(const Ref& event) {
  if (queue_ == nullptr) {
    watcher::on_end(event, [](const Object& /*event*/, cl_int /*status*/) {});
    return;
  }
  queue_->hold(retained_handle(context_.platform, Kind::Event, event->native),
               retained_events(awaited()));
}

Ref Command::enqueued() {
  has_started();
  count();
  // This asks the driver, so it comes after the enqueue, when the device may already be at work.
  if (may_clash()) context_.part<MappedRegions>().forget_old_unmaps();
  if (!pins_.arrays().empty() && queue_ != nullptr) precede_arrays(pins_.arrays(), *queue_);
  if (event_ == nullptr) {
    if (is_event_wanted_) Platform::require_made(event_, function_);
    return {};
  }
  Ref event = wrap_made(Kind::Event, std::exchange(event_, nullptr), receiver_);
  if (gates_.is_any_unset()) event->state = std::make_shared<GatedEvent>(gates_);
  if (process::is(process::kTracing))
    trace::command(event, label_.empty() ? info_of(function_).name : label_, started_);
  if (has_host_memory_ && !is_event_wanted_) {
    // The blocking call may have reported success for a command that failed.
    if (const cl_int status = execution_status(*event); status < 0) raise(command_failure(status));
  } else if (context_.must_hold_events()) {
    hold(event);
  }
  if (passes_gates_)
    queue_->add_ungated_command(retained_handle(context_.platform, Kind::Event, event->native));
  if (loan_ && !filled_.empty())
    loan_->listing = pending_reads::add(event, filled_.data(), filled_.size());
  if (loan_) lend_to_command(event, *std::exchange(loan_, std::nullopt));
  is_loan_unreported_ = false;
  if (!is_event_wanted_) return {};
  return event;
}

}  // namespace clframe
