// The table of objects. An id is open until it is closed, and its object lives while it is open or
// pinned. Slots are never freed, so any id can be looked up without a lock.
#pragma once

#include <clframe/objects.h>

#include <atomic>
#include <memory>
#include <mutex>
#include <string>
#include <utility>
#include <vector>

#include "base/spin_lock.hpp"
#include "base/tables.hpp"

namespace clframe {

// Higher layers define these classes. The object table only stores pointers to them.
class Platform;
class ContextState;
struct State;
class Binding;
class KernelCore;

/// The kind of a transfer in steps, which has an id but no class in the object layer. Extensions'
/// kinds have higher numbers.
inline constexpr Kind kTransferKind{31};

inline Kind kind_of(clf_id id) { return static_cast<Kind>(CLF_ID_KIND(id)); }
/// The generator's facts about a kind; null for a kind that has no class in the object layer.
const KindInfo* info_of(Kind kind);
const char* kind_name(Kind kind);
/// The kind's name for a message, such as "a Buffer" or "an Image".
std::string with_article(Kind kind);
/// Whether `kind` is `wanted` or a subclass of it.
bool is_kind(Kind kind, Kind wanted);

/// One slot of the table. Apart from its atomics and its bindings, a published object does not
/// change, except that building a program again may replace its `native`.
struct alignas(64) Object {
  /// Holds the kind and the generation, in the same bits as the id does, then the open bit, then
  /// the count of pins.
  std::atomic<std::uint64_t> word{0};
  clf_id id = 0;
  void* native = nullptr;
  Platform* platform = nullptr;
  /// The object's context, or null if it has none. The chain of pinned parents keeps it alive.
  ContextState* context = nullptr;
  Object* parent = nullptr;  ///< The object that it was made from, which it pins.
  /// Shared by all the ids of one native object. May be null.
  std::shared_ptr<State> state;
  /// The pins that kernels hold on it for their next launch. Only `Binding` touches this list.
  struct Bindings {
    Binding* first = nullptr;
    SpinLock lock;
    /// Whether this id is closed, but kernels keep it since its native object has another open id.
    bool is_lingering = false;
  } bindings;
  /// For a kernel, the KernelCore that launched it last, which may serve another kernel by now.
  std::atomic<KernelCore*> binder{nullptr};
  /// Releases the driver's reference when the object ends. Null if the object owns none.
  void (*release)(const Object& object) noexcept = nullptr;
  /// For an event, whether its command is known to have run. The driver is then asked no more.
  mutable std::atomic<bool> has_completed{false};
  bool is_permanent = false;
  bool is_twin = false;  ///< Whether it is a second id for its parent's native object.

  [[nodiscard]] Kind kind() const { return kind_of(id); }
  [[nodiscard]] bool is_open() const;
  [[nodiscard]] std::uint64_t pins() const;
  template <class T>
  [[nodiscard]] T& as() const {
    return static_cast<T&>(*state);
  }
};

template <class Handle>
Handle native(const Object* object) {
  return object != nullptr ? static_cast<Handle>(object->native) : nullptr;
}

namespace table {

inline constexpr int kSlotBits = 28;
inline constexpr std::uint64_t kSlotMask = (std::uint64_t{1} << kSlotBits) - 1;
inline constexpr std::uint64_t kOpen = std::uint64_t{1} << (kSlotBits - 1);
inline constexpr int kSegmentBits = 12;
inline constexpr std::uint64_t kSegmentSize = std::uint64_t{1} << kSegmentBits;

extern std::array<std::atomic<Object*>, (kSlotMask + 1) / kSegmentSize> segments;

/// Where the id's object would be; null if there is no such slot. Only its atomics may be read.
inline Object* slot_of(clf_id id) {
  const std::uint64_t slot = id & kSlotMask;
  Object* segment = segments[slot >> kSegmentBits].load(std::memory_order_acquire);
  return segment != nullptr ? &segment[slot & (kSegmentSize - 1)] : nullptr;
}

void destroy(Object& object) noexcept;

}  // namespace table

inline bool Object::is_open() const { return (word.load() & table::kOpen) != 0; }
inline std::uint64_t Object::pins() const { return word.load() & (table::kOpen - 1); }

/// A pin: a counted reference that keeps an object alive, even after its id has been closed.
class Ref {
 public:
  Ref() = default;
  /// Another pin on an object that the caller has pinned.
  explicit Ref(Object& object) : object_(&object) {
    object.word.fetch_add(1, std::memory_order_relaxed);
  }
  Ref(const Ref& other) : Ref(other.object_ != nullptr ? Ref(*other.object_) : Ref()) {}
  Ref(Ref&& other) noexcept : object_(other.release()) {}
  Ref& operator=(Ref other) noexcept {
    std::swap(object_, other.object_);
    return *this;
  }
  ~Ref() {
    if (object_ == nullptr) return;
    // Nothing can pin a closed object that has no other pin, so the last pin needs no count.
    if ((object_->word.load(std::memory_order_acquire) & table::kSlotMask) == 1 ||
        (object_->word.fetch_sub(1, std::memory_order_acq_rel) & table::kSlotMask) == 1) {
      table::destroy(*object_);
    }
  }

  /// Pins the id's object. The result is empty unless the id is open.
  static Ref find(clf_id id) {
    Object* slot = table::slot_of(id);
    if (slot == nullptr) return {};
    Object& object = *slot;
    std::uint64_t word = object.word.load(std::memory_order_relaxed);
    const std::uint64_t open = (id & ~table::kSlotMask) | table::kOpen;
    while ((word & ~(table::kOpen - 1)) == open) {
      if (object.word.compare_exchange_weak(word, word + 1, std::memory_order_acquire))
        return take(&object);
    }
    return {};
  }
  /// Takes over a pin that `release` gave up.
  static Ref take(Object* pinned) {
    Ref ref;
    ref.object_ = pinned;
    return ref;
  }
  Object* release() { return std::exchange(object_, nullptr); }

  explicit operator bool() const { return object_ != nullptr; }
  Object& operator*() const { return *object_; }
  Object* operator->() const { return object_; }
  [[nodiscard]] Object* get() const { return object_; }

 private:
  Object* object_ = nullptr;
};

/// What the runtime knows of an object, beyond its handle. All the ids of one native object share
/// a state, and each kind of object derives its own from this.
/// Its destructor runs before the last id's driver reference goes, and while its context lives.
struct State {
  State() = default;
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  virtual ~State();

  /// The last of its open ids has just been closed, though pins may keep it alive. Must not wait.
  virtual void closed(Object& /*last*/) {}
  /// The native handle has been given to, or has come from, another library, which may also use it.
  virtual void exposed() {}
  /// The buffer that takes an array's place where one is wanted; null for any other object. Throws,
  /// naming the parameter, if the array has none.
  virtual Object* as_buffer(std::string_view /*name*/) { return nullptr; }

  std::atomic<std::uint32_t> open_ids{0};
  /// The native handle under which `find_state` finds this state, if any.
  const void* shared_as = nullptr;
  /// The token of a callback that may be called for as long as this state lives.
  clf_token subscription = 0;
  std::mutex kept_mutex;
  /// Objects that the driver uses for this one without retaining them, such as the arguments that a
  /// command buffer has recorded.
  std::vector<Ref> kept;
};

/// A new object whose id is not open yet. It has its parent's platform and context.
Ref new_object(Kind kind, void* native, Object* parent);
/// A new object of the runtime's own, which has no driver handle.
Ref new_object(Kind kind, Object* parent, std::shared_ptr<State> state);
/// A twin: a new object with an id of its own, for the same native object and the same state.
Ref new_twin(Object& object);
/// Opens the object's id, so that the user can pass it to calls.
clf_id publish(const Ref& object);
/// The same, and cheaper for an object that has no other pin.
clf_id publish(Ref&& object);
/// Closes an id. If it was open, this gives its object, which kernels must then let go of. Users'
/// ids are closed through `close_object`, which does both.
Ref close_id(clf_id id, bool by_collector) noexcept;

/// Throws the reason why an id is not an open object of the wanted kind; `None` is any kind.
[[noreturn]] void refuse_object(clf_id id, Kind wanted, std::string_view name);

/// Gives the buffer of an array that was passed in place of one, or else does as `refuse_object`.
[[gnu::cold]] Ref buffer_in_place_of(clf_id id, Kind wanted, std::string_view name);

/// Pins the id's object. Throws, naming the parameter, unless that is open and of the wanted kind.
/// The name is any text. It becomes a string_view only when needed, which spares a call of strlen.
template <class Name>
Ref require_object(clf_id id, Kind wanted, const Name& name) {
  const bool fits = kind_of(id) == wanted || wanted == Kind::None || is_kind(kind_of(id), wanted);
  Ref found = fits ? Ref::find(id) : Ref();
  if (!found) return buffer_in_place_of(id, wanted, name);
  return found;
}

/// Throws unless both are of one platform, and of one context if they have one.
void require_related(const Object& object, const Object& receiver, std::string_view name);

}  // namespace clframe
