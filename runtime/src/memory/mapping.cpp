#include "memory/mapping.hpp"

#include "driver/queue.hpp"
#include "events/status.hpp"
#include "events/watcher.hpp"
#include "memory/mem_object.hpp"

namespace clframe {
namespace {

Mapping& mapping_of(const Object& object) {
  return static_cast<Mapping&>(*object.as<ViewState>().memory);
}

}  // namespace

Mapping::Mapping(Object& queue, Object& memory, Fn unmap, clf_view region, bool is_exclusive)
    : queue_(queue), memory_(memory), unmap_(unmap), is_exclusive_(is_exclusive) {
  view = region;
  count(1);
}

Mapping::~Mapping() {
  if (process::is_inert() || !is_mapped_) return;
  attempt([&] {
    ContextState& context = *queue_->context;
    cl_event unmapped = nullptr;
    check(unmap({}, context.must_hold_events() ? &unmapped : nullptr), unmap_);
    queue_->as<QueueState>().count_command();
    if (unmapped != nullptr) watcher::hold(wrap_new(Kind::Event, unmapped, *queue_));
    context.flush(native<cl_command_queue>(queue_.get()));
  });
  if (is_mapped_) count(-1);
}

void Mapping::count(int change) {
  if (!is_exclusive_) return;
  memory_->as<MemoryState>().count_mapping(change, view.writable != 0);
  memory_->context->mappings += static_cast<std::uint32_t>(change);
}

void Mapping::make_ready() {
  if (!is_mapped_) fail(CLF_CLOSED_OBJECT, "the Mapping has been unmapped");
  if (is_ready_) return;
  wait_for_success(*event->platform, native<cl_event>(event.get()));
  is_ready_ = true;
}

cl_int Mapping::unmap(std::vector<cl_event> wait_list, cl_event* unmapped) {
  // On an out-of-order queue, the unmapping could overtake the mapping.
  if (!is_ready_ && event &&
      or_else(CL_COMPLETE, [&] { return execution_status(*event); }) > CL_COMPLETE) {
    wait_list.push_back(native<cl_event>(event.get()));
  }
  Platform& platform = *queue_->platform;
  auto* queue = native<cl_command_queue>(queue_.get());
  const auto waits = static_cast<cl_uint>(wait_list.size());
  const cl_event* events = wait_list.empty() ? nullptr : wait_list.data();
  if (!is_mapped_.exchange(false)) fail(CLF_CLOSED_OBJECT, "the Mapping has been unmapped");
  cl_int status = 0;
  if (unmap_ == Fn::None) {
    status = platform.function<Fn::clEnqueueMarkerWithWaitList>()(queue, waits, events, unmapped);
  } else if (memory_->kind() == Kind::SvmMemory) {
    const auto function =
        reinterpret_cast<Prototype<Fn::clEnqueueSVMUnmap>::Pointer>(platform.address(unmap_));
    status = function(queue, view.data, waits, events, unmapped);
  } else {
    status = platform.function<Fn::clEnqueueUnmapMemObject>()(queue, native<cl_mem>(memory_.get()),
                                                              view.data, waits, events, unmapped);
  }
  is_mapped_ = status != 0;
  if (status == 0) count(-1);
  return status;
}

}  // namespace clframe

using namespace clframe;

int32_t clf_mapping_size(clf_frame* frame, clf_mapping mapping, clf_size* result) {
  return read_property(frame, __func__, mapping, Kind::Mapping, result,
                       [](const Object& found) { return mapping_of(found).view.size; });
}

int32_t clf_mapping_row_pitch(clf_frame* frame, clf_mapping mapping, clf_size* result) {
  return read_property(frame, __func__, mapping, Kind::Mapping, result,
                       [](const Object& found) { return mapping_of(found).row_pitch; });
}

int32_t clf_mapping_slice_pitch(clf_frame* frame, clf_mapping mapping, clf_size* result) {
  return read_property(frame, __func__, mapping, Kind::Mapping, result,
                       [](const Object& found) { return mapping_of(found).slice_pitch; });
}

int32_t clf_mapping_event(clf_frame* frame, clf_mapping mapping, clf_event* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    *result =
        call.give(new_twin(*mapping_of(call.object(mapping, Kind::Mapping, "the receiver")).event));
  });
}

int32_t clf_mapping_unmap(clf_frame* frame, clf_mapping mapping, const clf_event* wait_for,
                          uint64_t wait_for_count, clf_event* result) {
  return operation(frame, __func__, [&](Call& call) {
    const Ref object = require_object(mapping, Kind::Mapping, "the receiver");
    const auto& state = object->as<ViewState>();
    if (state.open_ids > 1)
      fail(CLF_STILL_MAPPED, "the Mapping's bytes are still in view: let go of them first");
    if (state.memory.use_count() > 1) watcher::settle_all();
    if (state.memory.use_count() > 1)
      fail(CLF_STILL_MAPPED, "a command or a buffer still uses the Mapping's bytes");
    Mapping& region = mapping_of(*object);
    call.pin(Ref(region.queue()));
    const cl_event* events = call.wait_list(wait_for, wait_for_count);
    call.driver(region.unmap_function() == Fn::None ? Fn::clEnqueueMarkerWithWaitList
                                                    : region.unmap_function());
    call.check(region.unmap({events, events + wait_for_count}, call.event_out(result != nullptr)));
    close_object(mapping);
    const clf_event unmapped = call.enqueued();
    region.queue().context->flush(native<cl_command_queue>(&region.queue()));
    if (result != nullptr) *result = unmapped;
  });
}
