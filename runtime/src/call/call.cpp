#include "call/call.hpp"

#include <algorithm>

#include "driver/handles.hpp"
#include "memory/lending.hpp"
#include "memory/mapped_regions.hpp"
#include "memory/pool.hpp"
#include "memory/usage.hpp"
#include "object/state.hpp"
#include "queue/context.hpp"
#include "queue/queue.hpp"
#include "queue/status.hpp"
#include "queue/trace.hpp"
#include "queue/watcher.hpp"

namespace clframe {

void Memory::require(std::uint64_t needed) const {
  if (needed <= size) return;
  fail(CLF_OUT_OF_BOUNDS, "the ", owner != nullptr ? "SVM" : "host", " memory has ", size,
       " bytes, but this needs ", needed);
}

Call::Call(clf_frame& frame) : frame_(&frame), cursor_(frame.cursor) {
  if (process::is(process::kForked | process::kTracing)) {
    process::refuse_if_forked();
    started_ = trace::now();
  }
}

Call::~Call() {
  // The caller of a failed call lets go of its memory at once.
  if (is_loan_unreported_ && queue() != nullptr) {
    attempt([&] { queue()->finish(); });
  }
  for (const clf_id id : given_) close_object(id);
  if (!keeps_frame_ && frame_->cursor != cursor_) rewind_to(*frame_, cursor_);
}

Object& Call::pin(Ref object) {
  constexpr std::size_t kUsualPins = 8;
  if (pinned_.empty()) pinned_.reserve(kUsualPins);
  if (anchor_ == nullptr) anchor_ = object.get();
  return *pinned_.emplace_back(std::move(object));
}

Object& Call::object(clf_id id, Kind kind, const char* name) {
  Object& found = pin(require_object(id, kind, name));
  require_related(found, *anchor_, name);
  return found;
}

void* Call::objects(const clf_id* ids, std::uint64_t count, Kind kind, const char* name) {
  if (values(ids, count, name) == nullptr) return nullptr;
  if (count > std::numeric_limits<cl_uint>::max())
    fail(CLF_INVALID_ARGUMENT, name, " is too long: ", count);
  const std::span<void*> natives = allocate<void*>(count);
  for (std::uint64_t i = 0; i < count; ++i) {
    try {
      natives[i] = object(ids[i], kind, name).native;
    } catch (Failure& failure) {
      failure.detail = text_of(name, "[", i, "]", failure.detail.substr(std::strlen(name)));
      throw;
    }
  }
  return static_cast<void*>(natives.data());
}

cl_event* Call::wait_list(const clf_id* ids, std::uint64_t count) {
  auto* events = static_cast<cl_event*>(objects(ids, count, Kind::Event, "wait_for"));
  awaited_.assign(pinned_.end() - static_cast<std::ptrdiff_t>(count), pinned_.end());
  for (std::uint64_t i = 0; i < count; ++i) {
    const Object& event = *awaited_[i];
    const cl_int status = execution_status(event);
    // Nothing else would ever start a command that was left in another queue.
    if (status == CL_QUEUED && event.parent->native != anchor_->native) flush_queue_of(event);
    if (status >= 0) continue;
    raise({.code = CL_EXEC_STATUS_ERROR_FOR_EVENTS_IN_WAIT_LIST,
           .detail = text_of("wait_for[", i, "] has failed, with status ", status,
                             ", so nothing was enqueued"),
           .command_status = status});
  }
  return events;
}

void Call::resolve_field(void* record, std::size_t offset, Kind kind, const char* name) {
  char* field = static_cast<char*>(record) + offset;
  clf_id id = 0;
  std::memcpy(&id, field, sizeof id);
  if (id != 0)
    std::memcpy(field, static_cast<const void*>(&object(id, kind, name).native), sizeof id);
}

void Call::require_some(std::uint64_t count, const char* name) {
  if (count == 0) fail(CLF_INVALID_ARGUMENT, name, " must not be empty");
}

void* Call::values(const void* data, std::uint64_t count, const char* name) {
  if (count == 0) return nullptr;
  if (data == nullptr) fail(CLF_INVALID_ARGUMENT, name, " is null");
  // Some of OpenCL's input arrays lack their const.
  return const_cast<void*>(data);  // NOLINT(cppcoreguidelines-pro-type-const-cast)
}

Sizes Call::sizes(const std::uint64_t* data, std::uint64_t count, std::uint64_t length,
                  std::uint64_t fill, const char* name) {
  if (count > length)
    fail(CLF_INVALID_ARGUMENT, name, " has ", count, " elements, but takes at most ", length);
  Sizes result{.is_given = values(data, count, name) != nullptr};
  for (std::uint64_t i = 0; i < length; ++i) result.values.at(i) = i < count ? data[i] : fill;
  return result;
}

const char* Call::text(const char* data, std::uint64_t size, const char* name) {
  const std::string_view given(static_cast<const char*>(values(data, size, name)), size);
  if (const std::size_t at = given.find('\0'); at != std::string_view::npos) {
    fail(CLF_INVALID_ARGUMENT, name, " has a NUL character at byte ", at,
         ", where the driver would cut it off");
  }
  return static_cast<const char*>(copy_in(*frame_, given).data);
}

void* Call::exact_bytes(const void* data, std::uint64_t size, std::uint64_t needed,
                        const char* name) {
  constexpr std::uint64_t kPadding = 16;
  if (size < needed || size > std::max(needed, kPadding)) {
    fail(CLF_OUT_OF_BOUNDS, name, " has ", size, " bytes, but this needs ", needed);
  }
  void* copy = allocate_zeroed(checked_sum(size, kPadding));
  if (size != 0) std::memcpy(copy, values(data, size, name), size);
  return copy;
}

std::uint64_t Call::common_count(std::initializer_list<Run> runs, std::uint64_t scale,
                                 std::uint64_t most) {
  const auto* required = std::ranges::find(runs, false, &Run::is_optional);
  const Run& lead =
      required != runs.end() ? *required : *std::ranges::max_element(runs, {}, &Run::count);
  for (const Run& run : runs) {
    if (run.count == lead.count || (run.count == 0 && run.is_optional)) continue;
    fail(CLF_INVALID_ARGUMENT, run.name, " has ", run.count, " elements, but ", lead.name, " has ",
         lead.count);
  }
  if (lead.count > most / scale)
    fail(CLF_INVALID_ARGUMENT, lead.name, " is too long: ", lead.count);
  return lead.count * scale;
}

void* Call::allocate_zeroed(std::uint64_t size) {
  return std::memset(allocate_in(*frame_, size, alignof(std::max_align_t)), 0, size);
}

Memory Call::host(const void* data, std::uint64_t size, const char* name) {
  // Drivers refuse a null pointer even for no bytes.
  static char nothing = 0;
  has_host_memory_ = true;
  if (size == 0) return {&nothing, 0};
  void* start = values(data, size, name);
  host_owner_ = owner_of_memory(start);
  return {start, size};
}

void Call::lend(clf_token token) {
  is_lending_ = true;
  lent_token_ = token;
}

bool Call::is_host_pinned() const { return host_owner_ && host_owner_->is_pinned; }

void* Call::driver(Fn function) {
  const auto nothing_left = +[](cl_command_queue /*queue*/) { return CL_SUCCESS; };
  if (function == Fn::clFinish) {
    queue()->finish();
    return reinterpret_cast<void*>(nothing_left);
  }
  if (function == Fn::clFlush) {
    anchor_->context->flush(queue()->handle());
    return reinterpret_cast<void*>(nothing_left);
  }
  if (function == Fn::clCreateContext || function == Fn::clCreateContextFromType)
    signals_.emplace(os::SignalGuard::Watch::Closely);
  return platform().address(function_ = function);
}

void Call::succeed() {
  given_.clear();
  is_loan_unreported_ = false;
}

QueueState* Call::queue() const {
  return anchor_->kind() == Kind::CommandQueue ? &anchor_->as<QueueState>() : nullptr;
}

Gates Call::gates() const {
  if (anchor_->context->unset_user_events == 0) return {};
  Gates all = queue() != nullptr ? queue()->gates() : Gates();
  for (const Ref& each : awaited_) all.add(gates_of(*each));
  return all;
}

bool Call::has_mappings() const { return anchor_->context->mappings != 0; }

void Call::uses(const Object& memory, bool writes, std::string_view name) {
  if (has_mappings()) anchor_->context->regions->require_unmapped(memory, writes, gates(), name);
}

void Call::prepare_command() {
  if (std::exchange(is_prepared_, true)) return;
  if (has_mappings()) {
    MappedRegions& regions = *anchor_->context->regions;
    // A command buffer also uses the objects that it has recorded.
    std::unique_lock lock(anchor_->state->kept_mutex);
    std::vector<Ref> used = anchor_->state->kept;
    lock.unlock();
    used.insert(used.end(), pinned_.begin(), pinned_.end());
    for (const Ref& each : used) {
      // A kernel can reach SVM memory through pointers that are not among its arguments.
      if (each->kind() == Kind::Kernel) regions.order_after_unmaps(nullptr, queue());
      if (!is_memory(each->kind())) continue;
      if (!is_map_) uses(*each, false);
      regions.order_after_unmaps(&each->as<MemoryState>(), queue());
    }
  }
  gates_ = gates();
  if (queue() != nullptr && gates_.is_any_unset()) queue()->expect_gated_command(gates_);
}

cl_event* Call::event_out(bool is_wanted) {
  prepare_command();
  is_event_wanted_ = is_wanted;
  const ContextState& context = *anchor_->context;
  const bool may_fail_unseen =
      has_host_memory_ &&
      (!awaited_.empty() || context.unset_user_events != 0 || platform().quirks().hides_failures);
  const bool is_needed =
      may_fail_unseen || context.must_hold_events() || process::is(process::kTracing);
  return is_wanted || is_needed ? &event_ : nullptr;
}

Ref Call::enqueued_quietly() {
  is_loan_unreported_ = is_lending_;
  ContextState& context = *anchor_->context;
  if (queue() == nullptr) {
    // The runtime does not know which queues a command buffer has gone to.
    each_queue(context, [](QueueState& each) { each.count_command(); });
  } else if (queue()->count_command()) {
    queue()->throttle();
  }
  if (event_ == nullptr) {
    if (is_event_wanted_) Platform::require_made(event_, function_);
    return {};
  }
  Ref event = wrap_new(Kind::Event, std::exchange(event_, nullptr), *anchor_);
  if (gates_.is_any_unset()) event->state = std::make_shared<GatedEvent>(gates_);
  if (process::is(process::kTracing)) {
    trace::command(event, label_.empty() ? info_of(function_).name : label_, started_);
  }
  if (is_lending_) lend_to_command(event, std::move(host_owner_), lent_token_);
  if (has_host_memory_ && !is_event_wanted_) {
    // The blocking call may have reported success for a command that failed.
    if (const cl_int status = execution_status(*event); status < 0) raise(command_failure(status));
  } else if (context.must_hold_events() && queue() != nullptr) {
    queue()->hold(retained_handle(platform(), Kind::Event, event->native),
                  retained_events(awaited_));
  } else if (context.must_hold_events()) {
    watcher::on_end(event, [](const Object& /*event*/, cl_int /*status*/) {});
  }
  return event;
}

clf_id Call::enqueued() {
  const Ref event = enqueued_quietly();
  return is_event_wanted_ ? give(event) : 0;
}

clf_id Call::give(const Ref& object) {
  given_.push_back(object->id);
  return publish(object);
}

clf_id Call::adopt(Kind kind, void* native) {
  Platform::require_made(native, function_);
  // An image that is made from a buffer is that buffer's child.
  const bool is_view =
      is_kind(kind, Kind::MemObject) && is_kind(pinned_.back()->kind(), Kind::MemObject);
  const Ref object = wrap_new(kind, native, is_view ? *pinned_.back() : *anchor_);
  if (kind == Kind::Context && anchor_->kind() == Kind::Device) {
    // Asked for a context's devices, PoCL gives the roots of sub-devices.
    std::vector<Ref>& devices = object->context->devices;
    devices.clear();
    for (const Ref& each : pinned_) {
      const bool is_new =
          std::ranges::find(devices, each->native, &Object::native) == devices.end();
      if (each->kind() == Kind::Device && is_new) devices.push_back(each);
    }
  }
  if (subscription_ != 0 && object->state) object->state->subscription = subscription_;
  if (is_kind(object->kind(), Kind::MemObject)) {
    if (is_lending_) lend_to_object(*object, std::move(host_owner_), lent_token_);
    advise();
  }
  return give(object);
}

clf_list Call::adopt_handles(Kind kind, char* natives, std::uint64_t count) {
  const auto handle = [&](std::uint64_t i) {
    void* each = nullptr;
    std::memcpy(static_cast<void*>(&each), natives + (i * sizeof each), sizeof each);
    return each;
  };
  const std::span<clf_id> ids(reinterpret_cast<clf_id*>(natives), count);
  for (std::uint64_t i = 0; i < count; ++i) {
    try {
      ids[i] = adopt(kind, handle(i));
    } catch (...) {
      for (++i; i < count; ++i) release_handle(platform(), kind, handle(i));
      throw;
    }
  }
  return list(ids);
}

clf_text Call::text_result(std::string_view text) {
  keeps_frame_ = true;
  return copy_in(*frame_, text);
}

void Call::keep_arguments_in(clf_id keeper) {
  const Ref found = Ref::find(keeper);
  State* state = found ? found->state.get() : anchor_->state.get();
  if (state == nullptr) return;
  const std::lock_guard lock(state->kept_mutex);
  for (const Ref& each : pinned_) {
    if (each->state.get() != state) state->kept.push_back(each);
  }
}

void Call::advise() {
  if (usage::wants_collection()) frame_->advice |= CLF_ADVICE_COLLECT;
}

std::int32_t run_operation(clf_frame* frame, const char* name, void (*body)(const void*, Call&),
                           const void* closure) noexcept {
  const bool is_tracing = process::is(process::kTracing);
  const std::int64_t start = is_tracing ? trace::now() : 0;
  const auto run = [&] {
    Call call(*frame);
    body(closure, call);
    call.succeed();
  };
  const std::int32_t status = guarded(frame, name, [&] { retry_after_trim(run); });
  if (is_tracing) trace::host_call(name, start, status);
  return status;
}

}  // namespace clframe
