#include "commands.hpp"

#include <algorithm>
#include <utility>

#include "memory.hpp"

namespace fake {
namespace {

/// The queues that have pending commands.
std::vector<std::shared_ptr<Queue>>& busy_queues() {
  static auto* const queues = new std::vector<std::shared_ptr<Queue>>;
  return *queues;
}

bool in_order(const Queue& queue) {
  return (queue.flags & CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE) == 0;
}

/// Marks the event's queue as flushed up to that event, and says whether it was not so already.
bool submit(const Event& event) {
  if (!event.queue || event.queue->submitted_until >= event.queued_at) return false;
  event.queue->submitted_until = event.queued_at;
  return true;
}

void execute(Command& command) {
  for (const auto& event : command.waits) {
    if (event->status < 0) command.status = event->status;
  }
  try {
    if (command.status == CL_COMPLETE && command.work) command.work();
  } catch (const Failure& failure) {
    command.status = failure.code;
  }
  end_event(*command.event, command.status);
}

/// Runs the queue's commands that are ready, and says whether any command ran or was submitted.
bool advance(Queue& queue) {
  bool changed = false;
  for (auto command = queue.pending.begin(); command != queue.pending.end();) {
    const Run run = driver().behaviour.run;
    if (run != Run::at_once && command->event->queued_at > queue.submitted_until) break;
    bool ready = true;
    for (const auto& event : command->waits) {
      if (event->ended()) continue;
      ready = false;
      if (run == Run::on_wait && submit(*event)) changed = true;
    }
    if (ready) {
      execute(*command);
      command = queue.pending.erase(command);
      changed = true;
    } else if (in_order(queue)) {
      break;
    } else {
      ++command;
    }
  }
  return changed;
}

std::vector<std::shared_ptr<Event>> dependencies(const Request& request, const Queue& queue) {
  require((request.wait_count == 0) == (request.wait_list == nullptr), CL_INVALID_EVENT_WAIT_LIST);
  std::vector<std::shared_ptr<Event>> waits;
  for (cl_uint i = 0; i < request.wait_count; ++i) {
    auto& event = get<Event>(request.wait_list[i]);
    require(event.permanent || event.context == queue.context, CL_INVALID_CONTEXT);
    waits.push_back(share(event));
  }
  if (in_order(queue)) return waits;
  const bool awaits_all = request.wait_count == 0 &&
                          (request.type == CL_COMMAND_MARKER || request.type == CL_COMMAND_BARRIER);
  for (const Command& earlier : queue.pending) {
    if (awaits_all || earlier.event->type == CL_COMMAND_BARRIER) waits.push_back(earlier.event);
  }
  return waits;
}

}  // namespace

cl_ulong tick() {
  static cl_ulong nanoseconds = 0;
  return nanoseconds += 1000;
}

cl_int enqueue(const Request& request, Objects uses, std::function<void()> work) {
  auto& queue = get<Queue>(request.queue);
  auto waits = dependencies(request, queue);
  for (const auto& object : uses) require(object->context == queue.context, CL_INVALID_CONTEXT);
  const auto event = make_in<Event>(*queue.context);
  event->queue = share(queue);
  event->type = request.type;
  event->queued_at = tick();
  // The command is submitted now, so that it still runs if the `run` mode changes while it waits.
  if (driver().behaviour.run == Run::at_once) submit(*event);
  if (queue.pending.empty()) busy_queues().push_back(event->queue);
  queue.pending.push_back({event, std::move(waits), std::move(uses), std::move(work),
                           std::exchange(driver().behaviour.next_command_status, CL_COMPLETE)});
  run_ready_commands();
  if (request.blocking != CL_FALSE) {
    wait_for(*event);
    require(event->status == CL_COMPLETE, CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST);
  }
  if (request.event != nullptr) *request.event = hand_out<cl_event>(*event);
  return CL_SUCCESS;
}

std::function<void()> write_work(const Request& request, void* to, const void* host,
                                 std::size_t size) {
  const auto is_unset = [](const auto& each) {
    return each->type == CL_COMMAND_USER && !each->ended();
  };
  if (!driver().behaviour.copies_writes_early ||
      (request.type == CL_COMMAND_WRITE_BUFFER && request.blocking != CL_FALSE) ||
      std::ranges::any_of(dependencies(request, get<Queue>(request.queue)), is_unset)) {
    return [=] { copy_bytes(to, host, size); };
  }
  return [to, bytes = std::string(static_cast<const char*>(host), size)] {
    copy_bytes(to, bytes.data(), bytes.size());
  };
}

void call_back(Event& event, const Event::Callback& callback) {
  const Callbacks mode = driver().behaviour.callbacks;
  if (mode == Callbacks::never) return;
  const bool tells_failure = event.status < 0 && mode != Callbacks::wrong_status;
  const cl_int status = tells_failure ? event.status : callback.status;
  (mode == Callbacks::late ? on_driver_thread
                           : after_unlocking)([kept = share(event), callback, status] {
    callback.function(kept->as<cl_event>(), status, callback.user_data);
  });
}

void end_event(Event& event, cl_int status) {
  event.status = status;
  event.ended_at = tick();
  for (const auto& callback : std::exchange(event.callbacks, {})) call_back(event, callback);
  wake_waiters();
}

void run_ready_commands() {
  for (bool changed = !driver().behaviour.held; changed;) {
    changed = false;
    for (const auto& queue : busy_queues()) changed = advance(*queue) || changed;
  }
  std::erase_if(busy_queues(), [](const auto& queue) { return queue->pending.empty(); });
}

void flush(Queue& queue) {
  if (driver().behaviour.run == Run::on_wait || queue.pending.empty()) return;
  submit(*queue.pending.back().event);
  run_ready_commands();
}

void wait_for(Event& event) {
  const auto kept = share(event);
  submit(event);
  run_ready_commands();
  wait_until([&] { return kept->ended(); });
}

void finish(Queue& queue) {
  std::vector<std::shared_ptr<Event>> events;
  events.reserve(queue.pending.size());
  for (const Command& command : queue.pending) events.push_back(command.event);
  for (auto event = events.rbegin(); event != events.rend(); ++event) wait_for(**event);
}

std::size_t pending_commands() {
  std::size_t count = 0;
  for (const auto& queue : busy_queues()) count += queue->pending.size();
  return count;
}

}  // namespace fake
