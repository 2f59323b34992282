// Queues, events, and when commands run.
#pragma once

#include <list>

#include "driver.hpp"

namespace fake {

struct Queue;

struct Event : Object {
  static constexpr Kind kKind = Kind::event;
  struct Callback {
    cl_int status;
    void(CL_CALLBACK* function)(cl_event, cl_int, void*);
    void* user_data;
  };
  [[nodiscard]] bool ended() const { return status <= CL_COMPLETE; }

  /// The queue of the event's command; null for a user event.
  std::shared_ptr<Queue> queue;
  cl_command_type type = CL_COMMAND_USER;
  cl_int status = CL_QUEUED;
  cl_ulong queued_at = 0;
  cl_ulong ended_at = 0;
  std::vector<Callback> callbacks;
};

struct Command {
  std::shared_ptr<Event> event;
  std::vector<std::shared_ptr<Event>> waits;
  Objects uses;
  std::function<void()> work;
  cl_int status;
};

struct Queue : Object {
  static constexpr Kind kKind = Kind::queue;
  std::shared_ptr<Device> device;
  cl_command_queue_properties flags = 0;
  std::vector<cl_queue_properties> properties;
  std::list<Command> pending;
  /// The commands that were queued up to this time have been flushed, or waited for.
  cl_ulong submitted_until = 0;
};

/// What the functions that enqueue have in common.
struct Request {
  cl_command_queue queue;
  cl_command_type type;
  cl_uint wait_count;
  const cl_event* wait_list;
  cl_event* event;
  cl_bool blocking = CL_FALSE;
};

/// `uses` are kept until the command ends. `work` runs under the lock, and may throw a Failure.
cl_int enqueue(const Request& request, Objects uses = {}, std::function<void()> work = {});
/// The work of a write from host memory, as `copy-writes-early` has it if that is set.
std::function<void()> write_work(const Request& request, void* to, const void* host,
                                 std::size_t size);
void end_event(Event& event, cl_int status);
void call_back(Event& event, const Event::Callback& callback);
void run_ready_commands();
void flush(Queue& queue);
void wait_for(Event& event);
void finish(Queue& queue);
std::size_t pending_commands();
/// The driver's clock, which gains a microsecond each time it is read.
cl_ulong tick();

}  // namespace fake
