#include "memory/mapping.hpp"

#include "base/process.hpp"
#include "memory/mem_object.hpp"
#include "queue/queue.hpp"
#include "queue/status.hpp"
#include "queue/trace.hpp"
#include "queue/waits.hpp"

namespace clframe {
namespace {

struct UnmapEvent : GatedEvent {
  UnmapEvent(Gates gates, Handle handle)
      : GatedEvent(std::move(gates)), handle(std::move(handle)) {}

  Handle handle;
};

}  // namespace

Mapping::Mapping(Object& queue, Object& memory, Ref mapped, Fn unmap, clf_view region,
                 bool is_exclusive)
    : event(std::move(mapped)),
      queue_(queue),
      memory_(memory),
      unmap_(unmap),
      region_(queue.context->part<MappedRegions>().open(
          memory.as<MemoryState>(), region.writable != 0, is_exclusive, gates_of(*event))) {
  view = region;
}

Mapping::~Mapping() {
  if (process::is_inert() || !is_mapped_) return;
  attempt([&] {
    // Only the trace needs an object for the event.
    const Ref queue = process::is(process::kTracing) ? Ref(*unmap({}, false)->parent)
                                                     : close_region({}, false).queue;
    if (queue.get() != queue_.get() || !queue->as<QueueState>().is_in_order() ||
        !flushes_unmaps_late(*queue->context))
      queue->context->flush(native<cl_command_queue>(queue.get()));
  });
  if (is_mapped_) queue_->context->part<MappedRegions>().drop(region_);
}

void Mapping::make_ready() {
  if (!is_mapped_) fail(CLF_CLOSED_OBJECT, "the Mapping has been unmapped");
  if (is_ready_) return;
  wait_for_success(*event);
  is_ready_ = true;
}

Ref Mapping::unmap(std::span<const Ref> wait_for, bool is_event_wanted) {
  const std::int64_t start = process::is(process::kTracing) ? trace::now() : 0;
  Unmapped done = close_region(wait_for, is_event_wanted);
  // The region keeps the handle and not the object, which would pin the context.
  Ref object = new_object(Kind::Event, done.event.get(), done.queue.get());
  object->state = std::make_shared<UnmapEvent>(std::move(done.gates), std::move(done.event));
  if (process::is(process::kTracing) && unmap_ != Fn::None)
    trace::command(object, info_of(unmap_).name, start);
  return object;
}

Mapping::Unmapped Mapping::close_region(std::span<const Ref> wait_for, bool is_event_wanted) {
  ContextState& context = *queue_->context;
  Unmapped done;
  const auto enqueue = [&](bool is_awaited) {
    auto& own = queue_->as<QueueState>();
    // Commands of other queues will wait for the unmap, so it gets a queue of its own rather than
    // stand behind a gate that it doesn't need. An event of the user's keeps its place if it can.
    const bool steps_aside = is_awaited || (!is_event_wanted && wait_for.empty() &&
                                            own.may_be_gated() && !gates_of(*event).is_any_unset());
    done.queue = steps_aside ? new_queue(context_object(*queue_), own.device()) : queue_;
    const bool has_wait_list = !is_ready_ || !wait_for.empty();
    if (steps_aside && has_wait_list) attempt([&] { context.flush(own.handle()); });
    auto& state = done.queue->as<QueueState>();
    Gates& gates = done.gates = state.gates();
    gates.add(gates_of(*event));
    for (const Ref& each : wait_for) gates.add(gates_of(*each));
    if (!wait_for.empty() && context.unset_events.any()) state.note_wait_list();
    if (gates.is_any_unset()) state.expect_gated_command(gates);
    done.event = enqueue_unmap(*done.queue, wait_for);
    is_mapped_ = false;
    if (context.must_hold_events()) state.hold(done.event, retained_events(wait_for));
    return MappedRegions::Unmap{done.event, state.is_in_order() ? state.serial() : 0, gates,
                                is_ready_ && view.writable != 0, has_wait_list};
  };
  context.part<MappedRegions>().close(region_, std::cref(enqueue));
  return done;
}

Handle Mapping::enqueue_unmap(Object& queue, std::span<const Ref> wait_for) const {
  std::vector<cl_event> wait_list;
  wait_list.reserve(wait_for.size());
  for (const Ref& each : wait_for) wait_list.push_back(native<cl_event>(each.get()));
  // On another queue or an out-of-order one, the unmap could overtake the map.
  if (!is_ready_ && or_else(CL_COMPLETE, [&] { return execution_status(*event); }) > CL_COMPLETE)
    wait_list.push_back(native<cl_event>(event.get()));
  Platform& platform = *queue.platform;
  auto* handle = native<cl_command_queue>(&queue);
  const auto waits = static_cast<cl_uint>(wait_list.size());
  const cl_event* events = wait_list.empty() ? nullptr : wait_list.data();
  cl_event unmapped = nullptr;
  if (unmap_ == Fn::None) {
    platform.invoke<Fn::clEnqueueMarkerWithWaitList>(handle, waits, events, &unmapped);
  } else if (memory_->kind() == Kind::SvmMemory) {
    const auto function =
        reinterpret_cast<Prototype<Fn::clEnqueueSVMUnmap>::Pointer>(platform.address(unmap_));
    check(function(handle, view.data, waits, events, &unmapped), unmap_);
  } else {
    platform.invoke<Fn::clEnqueueUnmapMemObject>(handle, native<cl_mem>(memory_.get()), view.data,
                                                 waits, events, &unmapped);
  }
  queue.as<QueueState>().count_command();
  return own_handle(platform, Kind::Event, unmapped);
}

}  // namespace clframe
