#include "call/results.hpp"

#include <algorithm>
#include <cstring>

#include "call/wrap.hpp"
#include "driver/handles.hpp"
#include "kernel/bindings.hpp"
#include "memory/usage.hpp"
#include "queue/context.hpp"

namespace clframe {
namespace {

/// The devices among the objects, each once.
std::vector<Ref> distinct_devices(std::span<const Ref> objects) {
  std::vector<Ref> devices;
  for (const Ref& each : objects) {
    const bool is_new = std::ranges::find(devices, each->native, &Object::native) == devices.end();
    if (each->kind() == Kind::Device && is_new) devices.push_back(each);
  }
  return devices;
}

}  // namespace

void close_object(clf_id id, bool by_collector) noexcept {
  // Programs forget events all the time, and an event keeps no memory alive.
  if (by_collector && kind_of(id) != Kind::Event) usage::note_collected();
  if (const Ref closed = close_id(id, by_collector); closed && closed->state)
    attempt([&] { Binding::after_close(*closed); });
}

void Results::close_all() noexcept {
  close_object(first_);
  for (const clf_id id : others_) close_object(id);
}

clf_id Results::give(Ref object) {
  (first_ == 0 ? first_ : others_.emplace_back()) = object->id;
  return publish(std::move(object));
}

clf_id Results::give_memory(Ref object) {
  if (usage::wants_collection()) scratch_.frame().advice |= CLF_ADVICE_COLLECT;
  return give(std::move(object));
}

clf_id Results::adopt(Kind kind, void* native, Fn function) {
  Platform::require_made(native, function);
  // An image that is made from a buffer is that buffer's child.
  Object* maker = &pins_.receiver();
  if (is_kind(kind, Kind::MemObject)) {
    for (const Ref& each : pins_.all()) {
      if (is_kind(each->kind(), Kind::MemObject)) maker = each.get();
    }
  }
  Ref object = wrap_new(kind, native, *maker);
  // Asked for a context's devices, PoCL gives the roots of sub-devices.
  if (kind == Kind::Context && pins_.receiver().kind() == Kind::Device)
    object->context->devices = distinct_devices(pins_.all());
  if (subscription_ != 0 && object->state) object->state->subscription = subscription_;
  if (!is_kind(object->kind(), Kind::MemObject)) return give(std::move(object));
  if (loan_) lend_to_object(*object, *std::exchange(loan_, std::nullopt));
  return give_memory(std::move(object));
}

clf_list Results::adopt_handles(Kind kind, char* natives, std::uint64_t count, Fn function) {
  const auto handle = [&](std::uint64_t i) {
    void* each = nullptr;
    std::memcpy(static_cast<void*>(&each), natives + (i * sizeof each), sizeof each);
    return each;
  };
  // Each id takes the place of its handle.
  const std::span<clf_id> ids(reinterpret_cast<clf_id*>(natives), count);
  for (std::uint64_t i = 0; i < count; ++i) {
    try {
      ids[i] = adopt(kind, handle(i), function);
    } catch (...) {
      for (++i; i < count; ++i) release_handle(pins_.platform(), kind, handle(i));
      throw;
    }
  }
  return scratch_.list_result(ids);
}

void Results::keep_arguments_in(clf_id keeper) {
  const Ref found = Ref::find(keeper);
  State* state = found ? found->state.get() : pins_.receiver().state.get();
  if (state == nullptr) return;
  const std::lock_guard lock(state->kept_mutex);
  for (const Ref& each : pins_.all()) {
    if (each->state.get() != state) state->kept.push_back(each);
  }
}

}  // namespace clframe
