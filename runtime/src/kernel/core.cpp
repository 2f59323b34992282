#include "kernel/core.hpp"

#include <algorithm>

#include "base/poll.hpp"
#include "base/process.hpp"
#include "command/command.hpp"
#include "kernel/array_arguments.hpp"
#include "kernel/sampler.hpp"
#include "memory/array.hpp"
#include "memory/lease.hpp"
#include "memory/svm.hpp"

namespace clframe {
namespace {

struct Cores {
  std::mutex mutex;
  std::vector<KernelCore*> free;
};

/// Null unless the argument is a block of a pool, or a part of one.
Lease* lease_of(const Object* argument) {
  if (argument != nullptr && argument->kind() == Kind::DeviceArray)
    argument = array_state(*argument).buffer.get();
  if (argument == nullptr || !is_memory(argument->kind())) return nullptr;
  return argument->as<MemoryState>().whole().lease;
}

}  // namespace

KernelCore& KernelCore::acquire(const Object& kernel) {
  const auto set_argument = kernel.platform->function<Fn::clSetKernelArg>();
  auto& cores = immortal<Cores>();
  const std::lock_guard lock(cores.mutex);
  if (cores.free.empty()) cores.free.push_back(new KernelCore);
  KernelCore& core = *cores.free.back();
  cores.free.pop_back();
  core.is_exposed_ = false;
  core.handle_ = native<cl_kernel>(&kernel);
  core.platform_ = kernel.platform;
  core.program_ = &program_of(kernel).as<ProgramState>();
  core.set_argument_ = set_argument;
  return core;
}

template <class Visit>
void KernelCore::each_binding(const Visit& visit) {
  visit(self_);
  for (Binding& queue : queues_) visit(queue);
  for (Slot& slot : slots_) {
    for (Held& held : slot.held) visit(held.binding);
  }
}

void KernelCore::recycle() {
  std::vector<Ref> pins;
  {
    const std::lock_guard lock(*this);
    each_binding([&](Binding& binding) { pins.push_back(binding.let_go()); });
    slots_.clear();
    has_signature_ = false;
    was_launched_ = false;
    had_ordered_argument_ = false;
    local_arguments_ = 0;
    last_shape_ = {};
  }
  auto& cores = immortal<Cores>();
  const std::lock_guard lock(cores.mutex);
  cores.free.push_back(this);
}

void KernelCore::wait_for_lock() {
  poll_until(std::chrono::milliseconds::max(),
             [&] { return !is_locked_.load(std::memory_order_relaxed) && try_lock(); });
}

inline void KernelCore::bind(Binding& binding, Ref object) {
  if (binding.object() == object.get()) return;
  const Ref before = binding.let_go();
  if (object) binding.hold(std::move(object), *this);
}

bool KernelCore::try_unbind(const Object& closed) {
  // The pins are declared before the lock, since a kernel's last pin must not be dropped under it.
  std::vector<Ref> pins;
  const std::unique_lock lock(*this, std::try_to_lock);
  if (!lock) return false;
  for (Slot& slot : slots_) {
    if (slot.object != &closed) continue;
    slot.object = nullptr;
    slot.type = kUnset;
    slot.is_closed = true;
  }
  each_binding([&](Binding& binding) {
    if (binding.object() == &closed) pins.push_back(binding.let_go());
  });
  return true;
}

void KernelCore::use_queue(Binding& queue) {
  queue_ = &queue;
  may_need_order_ = had_ordered_argument_;
  // With one device, what has been checked for one queue holds for all.
  if (limits_.size() == 1) return;
  last_shape_.shape = 0;
  last_shape_.limits = nullptr;
}

bool KernelCore::switch_to(clf_id queue) {
  for (Binding& each : queues_) {
    if (!holds(each, queue)) continue;
    use_queue(each);
    return true;
  }
  return false;
}

void KernelCore::bind_to(Object& kernel, Object& queue) {
  bind(self_, Ref(kernel));
  kernel.binder.store(this, std::memory_order_release);
  if (queue_->object() == &queue) return;
  auto found = std::ranges::find(queues_, &queue, &Binding::object);
  if (found == queues_.end()) found = std::ranges::find(queues_, nullptr, &Binding::object);
  Binding& binding = found != queues_.end() ? *found : *queue_;
  bind(binding, Ref(queue));
  use_queue(binding);
}

bool KernelCore::order_arguments() {
  for (const Slot& slot : slots_) {
    if (slot.object == nullptr) continue;
    if (slot.object->kind() == Kind::DeviceArray &&
        array_state(*slot.object).queue->native != queue().native) {
      return false;
    }
    if (Lease* lease = lease_of(slot.object)) lease->use_on(queue().as<QueueState>());
  }
  may_need_order_ = false;
  return true;
}

void KernelCore::expose() {
  const std::lock_guard lock(*this);
  is_exposed_ = true;
  for (const Slot& slot : slots_) {
    if (Lease* lease = lease_of(slot.object)) lease->use_unseen();
  }
}

const Signature& KernelCore::signature(const Object& kernel) {
  if (has_signature_) return signature_;
  signature_ = Signature(kernel);
  limits_ = KernelLimits::of(kernel, is_exposed_ && signature_.may_take_local());
  slots_.resize(signature_.parameters.size());
  bytes_.assign(slots_.size(), {});
  for (std::size_t i = 0; i < slots_.size(); ++i)
    slots_[i].note_type(signature_.parameters[i].number_type);
  has_signature_ = true;
  return signature_;
}

void KernelCore::refuse_passing(std::size_t index, cl_int status, Fn function, std::size_t size) {
  slots_[index].type = kUnset;
  bytes_[index].clear();
  Failure failure = driver_failure(status, function);
  failure.detail =
      text_of(signature_.label(index), ": ",
              status == CL_INVALID_ARG_SIZE ? text_of("got ", size, " bytes, but ") : "",
              status == CL_INVALID_ARG_SIZE && size == 0 ? "local memory needs at least 1"
                                                         : failure.detail);
  raise(failure);
}

inline void KernelCore::note_argument(Slot& slot, Object& object) {
  slot.object = &object;
  Lease* lease = lease_of(&object);
  if (lease != nullptr || object.kind() == Kind::DeviceArray)
    had_ordered_argument_ = may_need_order_ = true;
  if (lease != nullptr && is_exposed_) lease->use_unseen();
}

void KernelCore::hold(Slot& slot, Ref object, void* handle) {
  Object& argument = *object;
  const Object* first = slot.held[0].binding.object();
  const bool takes_second = first != &argument && (slot.held[1].binding.object() == &argument ||
                                                   (first != nullptr && first == slot.object));
  Held& held = slot.held[takes_second ? 1 : 0];
  slot.object = nullptr;
  held.handle = handle;
  bind(held.binding, std::move(object));
  note_argument(slot, argument);
}

inline bool KernelCore::set_held_object(std::size_t index, clf_id id) {
  Slot& slot = slots_[index];
  const Held& held = slot.held[holds(slot.held[0].binding, id) ? 0 : 1];
  if (held.handle == nullptr || !holds(held.binding, id)) return false;
  pass(index, sizeof held.handle, static_cast<const void*>(&held.handle));
  slot.type = CLF_ARG_OBJECT;
  slot.value = id;
  note_argument(slot, *held.binding.object());
  return true;
}

void KernelCore::set_object(const Object& kernel, std::size_t index, clf_id id) {
  Ref object = Ref::find(id);
  if (!object) refuse_object(id, Kind::None, signature_.label(index));
  const bool is_array = object->kind() == Kind::DeviceArray;
  if (!is_array) signature_.check_object(kernel, index, *object);
  if (object->context != kernel.context) require_related(*object, kernel, signature_.label(index));
  void* handle = nullptr;
  if (is_array) {
    handle = native<void*>(check_array(signature_, kernel, index, *object));
    pass(index, sizeof handle, static_cast<const void*>(&handle));
  } else if (object->kind() == Kind::SvmMemory) {
    const auto& state = object->as<SvmState>();
    const Fn function = state.allocator->set_argument;
    const auto set_pointer = reinterpret_cast<Prototype<Fn::clSetKernelArgSVMPointer>::Pointer>(
        platform_->address(function));
    const cl_int status = set_pointer(handle_, static_cast<cl_uint>(index), state.data);
    if (status != 0) refuse_passing(index, status, function, sizeof(void*));
  } else {
    if (object->kind() == Kind::Sampler) note_sampler_use(*object);
    pass(index, sizeof(void*), static_cast<const void*>(&object->native));
    if (is_memory(object->kind())) handle = object->native;
  }
  // If holding the object fails, the next launch must not take the last one to be set.
  slots_[index].type = kUnset;
  hold(slots_[index], std::move(object), handle);
}

inline bool KernelCore::set_scalar(std::size_t index, std::uint32_t type, std::uint64_t value) {
  Slot& slot = slots_[index];
  std::uint64_t bits = value;
  if (type != slot.scalar_code) {
    if (!numbers::is_bare(type) && !numbers::is_typed(type)) return false;
    const auto converted = numbers::convert(type, value, slot.scalar_code);
    if (!converted) return false;
    bits = *converted;
  }
  pass(index, slot.scalar_size, &bits);
  slot.type = type;
  slot.value = value;
  slot.was_set = true;
  return true;
}

void KernelCore::change(const Object& kernel, Slot& slot, std::uint32_t type, std::uint64_t value) {
  const auto index = static_cast<std::size_t>(&slot - slots_.data());
  const bool is_done = slot.scalar_size != 0 ? set_scalar(index, type, value)
                                             : type == CLF_ARG_OBJECT && slot.object != nullptr &&
                                                   set_held_object(index, value);
  if (!is_done) set_other(kernel, index, type, value);
}

void KernelCore::set_local_size(Slot& slot, std::uint64_t size) {
  if (size == slot.local_size) return;
  local_arguments_ = local_arguments_ - slot.local_size + size;
  slot.local_size = static_cast<std::uint32_t>(size);
  last_shape_.shape = 0;
}

void KernelCore::set_other(const Object& kernel, std::size_t index, std::uint32_t type,
                           std::uint64_t value) {
  std::string bytes;
  if (type == CLF_ARG_OBJECT) {
    set_object(kernel, index, value);
  } else if (type == CLF_ARG_NULL) {
    signature_.check_null(index);
    const void* none = nullptr;
    pass(index, sizeof none, static_cast<const void*>(&none));
  } else if (is_local(type)) {
    const std::uint64_t size = signature_.local_size(kernel, index, type, value);
    pass(index, size, nullptr);
    set_local_size(slots_[index], size);
  } else {
    bytes = signature_.encode(kernel, index, type, value);
    slots_[index].note_type(signature_.resolved(kernel, index).number_type);
    if (bytes != bytes_[index]) pass(index, bytes.size(), bytes.data());
  }
  Slot& slot = slots_[index];
  // For a vector or a struct, `value` is only an address, so it can't show that nothing changed.
  slot.type = numbers::count_of(type) == 0 || is_local(type) ? type : kUnset;
  slot.value = value;
  slot.is_closed = false;
  slot.was_set = true;
  if (!is_local(type)) set_local_size(slot, 0);
  if (slot.scalar_size == 0) bytes_[index] = std::move(bytes);
  if (type != CLF_ARG_OBJECT) slot.object = nullptr;
}

void KernelCore::use_arguments(Pins& pins, Command* command) {
  for (std::size_t i = 0; i < slots_.size(); ++i) {
    Object* object = slots_[i].object;
    if (slots_[i].is_closed)
      fail(CLF_CLOSED_OBJECT, signature_.label(i), " has been closed since it was set");
    if (object == nullptr) continue;
    if (object->kind() == Kind::DeviceArray) {
      ArrayState& array = array_state(*object);
      if (array.layout.count == 0) continue;
      pins.note_array(Ref(*object));
      object = &array.exact_buffer();
    }
    // Whether a kernel writes is not known, so only a mapping for writing is sure to clash.
    if (command != nullptr && command->may_clash() && is_memory(object->kind()))
      command->uses(*object, Access::Read, signature_.label(i));
    pins.add(Ref(*object));
  }
  if (command != nullptr) command->label(signature_.name);
}

void KernelCore::forget_values() {
  for (Slot& slot : slots_) slot.type = kUnset;
  for (std::string& each : bytes_) each.clear();
}

void KernelCore::inherit(const Object& kernel, const KernelCore& original) {
  if (!original.has_signature_) return;
  signature(kernel);
  // The limits are inherited, since the driver counts the copied local arguments as local memory.
  limits_ = original.limits_;
  for (std::size_t i = 0; i < std::min(slots_.size(), original.slots_.size()); ++i) {
    slots_[i].is_closed = original.slots_[i].is_closed;
    slots_[i].was_set = original.slots_[i].was_set;
    set_local_size(slots_[i], original.slots_[i].local_size);
    if (Object* object = original.slots_[i].object) hold(slots_[i], Ref(*object), nullptr);
  }
}

}  // namespace clframe
