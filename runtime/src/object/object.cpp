#include "object/object.hpp"

#include <mutex>
#include <vector>

#include "base/failure.hpp"
#include "base/process.hpp"
#include "object/leaks.hpp"

namespace clframe {

std::array<std::atomic<Object*>, (table::kSlotMask + 1) / table::kSegmentSize> table::segments{};

namespace {

using table::kOpen;
using table::kSegmentSize;
using table::kSlotBits;
using table::kSlotMask;

constexpr std::uint64_t kGenerationMask = kSlotMask << kSlotBits;
constexpr std::size_t kKinds = 256;

struct FreeSlots {
  SpinLock mutex;
  std::vector<Object*> slots;
  std::uint64_t made = 0;

  Object& take() {
    const std::lock_guard lock(mutex);
    if (slots.empty()) grow();
    Object* slot = slots.back();
    slots.pop_back();
    return *slot;
  }

  void grow() {
    // Children pin their parent, so there must be fewer objects than a count of pins can hold.
    if (made >= kOpen / 2) fail(CL_OUT_OF_HOST_MEMORY, "there are too many open objects: ", made);
    // Reserving room for every slot now means that freeing a slot never has to allocate.
    if (slots.capacity() < made + kSegmentSize) slots.reserve(2 * (made + kSegmentSize));
    auto* segment = new Object[kSegmentSize];
    for (std::uint64_t i = kSegmentSize; i-- > 0;) {
      segment[i].id = made + i;
      slots.push_back(&segment[i]);
    }
    table::segments.at(made / kSegmentSize).store(segment, std::memory_order_release);
    made += kSegmentSize;
  }
};

/// Whether the table once gave out this id, as far as the slot can still tell.
bool was_issued(clf_id id) {
  const Object* slot = table::slot_of(id);
  if (slot == nullptr || (id & kGenerationMask) == 0) return false;
  const std::uint64_t word = slot->word.load();
  const std::uint64_t generation = id & kGenerationMask;
  return generation == (word & kGenerationMask) ? kind_of(id) == kind_of(word)
                                                : generation < (word & kGenerationMask);
}

/// The word of an id's object, whose low bits are the open bit and the count of pins.
std::uint64_t word_of(clf_id id, std::uint64_t low_bits) { return (id & ~kSlotMask) | low_bits; }

void count_as_open(const Object& object) {
  if (object.state) ++object.state->open_ids;
  if (process::is(process::kReportingLeaks) && !object.is_permanent)
    leaks::opened(object.id, kind_name(object.kind()));
}

/// Clears the id's open bit, and pins its object. The result is empty unless this call closed it.
Ref pin_and_close(clf_id id) {
  // An object that has no pin takes one step, unless it may be permanent.
  const bool may_be_permanent = kind_of(id) == Kind::Platform || kind_of(id) == Kind::Device;
  Object* slot = may_be_permanent ? nullptr : table::slot_of(id);
  std::uint64_t unpinned = word_of(id, kOpen);
  if (slot != nullptr && slot->word.compare_exchange_strong(unpinned, word_of(id, 1)))
    return Ref::take(slot);
  Ref object = Ref::find(id);
  if (!object || object->is_permanent || (object->word.fetch_and(~kOpen) & kOpen) == 0) return {};
  return object;
}

}  // namespace

const KindInfo* info_of(Kind kind) {
  static const auto by_kind = [] {
    std::array<const KindInfo*, kKinds> all{};
    for (const KindInfo& each : kind_table()) all.at(static_cast<std::size_t>(each.kind)) = &each;
    return all;
  }();
  return by_kind[static_cast<std::size_t>(kind)];
}

const char* kind_name(Kind kind) {
  if (const KindInfo* info = info_of(kind)) return info->name;
  return kind == kTransferKind ? "transfer" : "object";
}

std::string with_article(Kind kind) {
  const std::string_view name = kind_name(kind);
  const bool has_vowel = std::string_view("AEIOo").find(name[0]) != std::string_view::npos;
  return text_of(has_vowel ? "an " : "a ", name);
}

bool is_kind(Kind kind, Kind wanted) {
  for (const KindInfo* info = info_of(kind); info != nullptr; info = info_of(info->base)) {
    if (info->kind == wanted) return true;
  }
  return false;
}

Ref new_object(Kind kind, void* native, Object* parent) {
  Object& object = immortal<FreeSlots>().take();
  const std::uint64_t generation = (object.id & kGenerationMask) + (std::uint64_t{1} << kSlotBits);
  object.id = (static_cast<std::uint64_t>(kind) << CLF_ID_KIND_SHIFT) | generation |
              (object.id & kSlotMask);
  object.native = native;
  object.platform = parent != nullptr ? parent->platform : nullptr;
  object.context = parent != nullptr ? parent->context : nullptr;
  object.parent = parent != nullptr ? Ref(*parent).release() : nullptr;
  object.release = nullptr;
  object.has_completed.store(false, std::memory_order_relaxed);
  object.is_permanent = false;
  object.is_twin = false;
  object.word.store(word_of(object.id, 1), std::memory_order_relaxed);
  return Ref::take(&object);
}

Ref new_object(Kind kind, Object* parent, std::shared_ptr<State> state) {
  Ref object = new_object(kind, nullptr, parent);
  object->state = std::move(state);
  return object;
}

Ref new_twin(Object& object) {
  if (object.is_permanent) return Ref(object);
  // A twin's parent is always the original, or repeated cloning would build an ever longer chain.
  Object& original = object.is_twin ? *object.parent : object;
  Ref twin = new_object(original.kind(), original.native, &original);
  twin->state = original.state;
  twin->is_twin = true;
  return twin;
}

clf_id publish(const Ref& object) {
  count_as_open(*object);
  object->word.fetch_or(kOpen, std::memory_order_release);
  return object->id;
}

clf_id publish(Ref&& object) {
  Ref pin = std::move(object);
  const clf_id id = pin->id;
  if (pin->word.load(std::memory_order_acquire) != word_of(id, 1)) return publish(pin);
  count_as_open(*pin);
  pin.release()->word.store(word_of(id, kOpen), std::memory_order_release);
  return id;
}

void table::destroy(Object& object) noexcept {
  // A driver that is being torn down, or whose threads are gone, must not be called.
  if (process::is_inert()) return;
  object.state.reset();
  if (object.release != nullptr) object.release(object);
  const Ref parent = Ref::take(std::exchange(object.parent, nullptr));
  // A slot whose generations are used up is retired, so that no id ever comes back.
  if ((object.id & kGenerationMask) == kGenerationMask) return;
  auto& free = immortal<FreeSlots>();
  const std::lock_guard lock(free.mutex);
  free.slots.push_back(&object);
}

Ref close_id(clf_id id, bool by_collector) noexcept {
  if (process::is_forked()) return {};
  Ref object = pin_and_close(id);
  if (!object) return {};
  if (process::is(process::kReportingLeaks)) attempt([&] { leaks::closed(id, by_collector); });
  if (process::is_inert()) return {};
  if (object->state && --object->state->open_ids == 0)
    attempt([&] { object->state->closed(*object); });
  return object;
}

void refuse_object(clf_id id, Kind wanted, std::string_view name) {
  const Kind kind = kind_of(id);
  if (id == 0) fail(CLF_INVALID_ARGUMENT, name, " must be ", with_article(wanted), ", but is null");
  if (!was_issued(id)) fail(CLF_INVALID_ARGUMENT, name, " is not an object of this library: ", id);
  if (wanted != Kind::None && kind != wanted && !is_kind(kind, wanted)) {
    fail(CLF_WRONG_KIND, name, " must be ", with_article(wanted), ", but is ", with_article(kind));
  }
  fail(CLF_CLOSED_OBJECT, name, " is ", with_article(kind), " that has been closed");
}

Ref buffer_in_place_of(clf_id id, Kind wanted, std::string_view name) {
  if (kind_of(id) != Kind::DeviceArray || !is_kind(Kind::Buffer, wanted))
    refuse_object(id, wanted, name);
  const Ref array = Ref::find(id);
  if (!array) refuse_object(id, Kind::DeviceArray, name);
  return Ref(*array->state->as_buffer(name));
}

void require_related(const Object& object, const Object& receiver, std::string_view name) {
  const auto refuse = [&](const char* owner) {
    fail(CLF_FOREIGN_OBJECT, name, " is ", with_article(object.kind()), " of another ", owner,
         " than the ", kind_name(receiver.kind()), "'s");
  };
  if (object.platform != receiver.platform) refuse("platform");
  if (object.context != receiver.context && object.context != nullptr &&
      receiver.context != nullptr)
    refuse("context");
}

}  // namespace clframe
