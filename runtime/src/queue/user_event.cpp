#include "queue/user_event.hpp"

#include <algorithm>
#include <thread>

#include "base/poll.hpp"
#include "driver/info.hpp"
#include "queue/queue.hpp"
#include "queue/watcher.hpp"

namespace clframe {
namespace {

/// Lets the short commands before the gated ones end. A longer one is unlikely to end in the few
/// microseconds that failing takes.
void await_short_commands(ContextState& context) {
  constexpr std::chrono::milliseconds kShort{50};
  Checkpoints all;
  each_queue(context, [&](QueueState& queue) {
    std::ranges::move(queue.work_before_gates(), std::back_inserter(all));
  });
  if (all.empty()) return;
  poll_until(kShort, [&] { return std::ranges::all_of(all, &Checkpoint::has_marker_ended); });
  // The driver gives a command its last status before it tells the commands that wait for it.
  std::this_thread::sleep_for(std::chrono::milliseconds(1));
}

/// Gives the driver's code. A failure is announced to the queues, since it can upset their order.
cl_int set_in_driver(ContextState& context, cl_event event, cl_int status) {
  const auto set = context.platform.function<Fn::clSetUserEventStatus>();
  if (status == CL_COMPLETE) return set(event, status);
  const auto announce = [](QueueState& queue) { queue.expect_failure(); };
  each_queue(context, announce);
  if (context.platform.quirks().failure_races_with_ends) await_short_commands(context);
  const cl_int code = set(event, status);
  // Again, since a clFinish that has started in between may not cover all that was upset.
  each_queue(context, [&](QueueState& queue) {
    announce(queue);
    attempt([&] { queue.restore_order(); });
  });
  return code;
}

class UserEvent : public GatedEvent {
 public:
  UserEvent(const Object& event, const std::shared_ptr<Gate>& gate)
      : GatedEvent(Gates(gate)),
        gate_(gate),
        context_(*event.context),
        handle_(native<cl_event>(&event)) {
    context_.unset_events.add();
  }

  /// Says whether the event was still unset.
  bool set(cl_int status) {
    cl_int code = CL_SUCCESS;
    const bool was_unset = gate_->set_by([&](const std::vector<Gate::Condition>& conditions) {
      if (status == CL_COMPLETE) {
        for (const Gate::Condition& require : conditions) require();
      }
      code = set_in_driver(context_, handle_, status);
      // This code means that another library has set it.
      if (code != CL_INVALID_OPERATION) check(code, Fn::clSetUserEventStatus);
    });
    if (was_unset) context_.unset_events.remove();
    return was_unset && code == CL_SUCCESS;
  }

  // No one could set the event any more, so its commands would wait for good.
  void closed(Object& last) override {
    const auto abandon = [this, kept = Ref(last)] {
      // Another thread may be setting it just now, and still be refused.
      return attempt([&] { set(CLF_ABANDONED_EVENT); }) && gate_->is_open();
    };
    if (!abandon()) watcher::retry(abandon);
  }

 private:
  std::shared_ptr<Gate> gate_;
  ContextState& context_;
  cl_event handle_;
};

}  // namespace

Ref new_user_event(Object& context) {
  Ref event = wrap_made(
      Kind::Event, context.platform->create<Fn::clCreateUserEvent>(native<cl_context>(&context)),
      context);
  event->state = share_state(event->native,
                             std::make_shared<UserEvent>(*event, std::make_shared<Gate>()), true);
  return event;
}

void set_user_event(const Object& event, cl_int status) {
  if (status > 0) fail(CLF_INVALID_ARGUMENT, "the status must be 0 or negative, not ", status);
  if (auto* own = dynamic_cast<UserEvent*>(event.state.get())) {
    if (!own->set(status)) fail(CL_INVALID_OPERATION, "this user event has already been set");
    return;
  }
  if (info<cl_command_type, Fn::clGetEventInfo>(event, CL_EVENT_COMMAND_TYPE) != CL_COMMAND_USER)
    fail(CL_INVALID_EVENT, "only a user event's status can be set, and this is a command's event");
  check(set_in_driver(*event.context, native<cl_event>(&event), status), Fn::clSetUserEventStatus);
}

}  // namespace clframe
