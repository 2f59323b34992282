// What a kernel's launches need, behind its lock.
//
// A launch takes no pins, since each would cost two locked instructions. Instead the core keeps a
// pin, a binding, on the objects of its last launch: the kernel itself, the queue and the
// arguments. Closing an id takes its bindings away again. Cores are reused and never freed, so that
// one can be locked first and only then asked whose it is.
#pragma once

#include <atomic>
#include <cstring>
#include <vector>

#include "driver/queue.hpp"
#include "kernel/numbers.hpp"
#include "kernel/signature.hpp"

namespace clframe {

/// The arguments of a call, which need no alignment.
struct Arguments {
  const void* types;
  const void* values;
  std::uint64_t count;

  template <class T>
  static T at(const void* all, std::size_t index) {
    T item;
    std::memcpy(&item, static_cast<const char*>(all) + (index * sizeof item), sizeof item);
    return item;
  }
};

class alignas(64) KernelCore {
 public:
  static KernelCore& acquire(const Object& kernel);
  void recycle();
  /// Takes a closed object's bindings away from all cores.
  static void unbind_everywhere(Object& closed);

  bool try_lock() { return !is_locked_.exchange(true, std::memory_order_acquire); }
  void lock() {
    if (!try_lock()) wait_for_lock();
  }
  void unlock() { is_locked_.store(false, std::memory_order_release); }
  /// Another library may set arguments, so none can be taken to be unchanged.
  void expose() { is_exposed_ = true; }

  // The rest needs the lock.

  /// Whether these are open, and those of the last launch.
  [[nodiscard]] bool is_bound_to(clf_id kernel, clf_id queue) const {
    return self_ != nullptr && self_->id == kernel && self_->is_open() && queue_ != nullptr &&
           queue_->id == queue && queue_->is_open();
  }
  void bind_to(Object& kernel, Object& queue);
  [[nodiscard]] Object& kernel() const { return *self_; }
  [[nodiscard]] Object& queue() const { return *queue_; }
  const Signature& signature();

  /// Sets those that have changed. The signature must have been read, and they must be within it.
  [[gnu::always_inline]] void set(const Object& kernel, std::size_t first, Arguments given) {
    const bool may_skip = !is_exposed_.load(std::memory_order_relaxed);
    Slot* slot = slots_.data() + first;
    for (std::size_t i = 0; i < given.count; ++i, ++slot) {
      const auto type = Arguments::at<std::uint32_t>(given.types, i);
      const auto value = Arguments::at<std::uint64_t>(given.values, i);
      if (slot->value == value && slot->type == type && may_skip &&
          (slot->object == nullptr || slot->object->is_open()))
        continue;
      if (slot->scalar_size == 0 || !set_scalar(first + i, type, value))
        set_other(kernel, first + i, type, value);
    }
  }
  [[nodiscard]] std::size_t count() const { return slots_.size(); }
  /// Throws unless the arguments can be used as they are set, and gives their objects.
  std::vector<Ref> usable_objects();
  /// Takes no argument to be unchanged, for the next launch.
  void forget_values();
  /// For a copy that the driver has made of the other kernel.
  void inherit(const KernelCore& original);

 private:
  /// No argument has this type, as its count is too large.
  static constexpr std::uint64_t kUnset = std::uint64_t{1} << 32U;

  struct Slot {
    std::uint64_t type = kUnset;
    std::uint64_t value = 0;
    Object* object = nullptr;  ///< Bound.
    std::uint8_t scalar_code = 0;
    std::uint8_t scalar_size = 0;  ///< 0 unless the parameter is known to be a scalar.
    bool is_closed = false;        ///< The driver has a handle that is gone.
  };

  /// Says whether the value was one that the parameter takes.
  bool set_scalar(std::size_t index, std::uint32_t type, std::uint64_t value) {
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
    return true;
  }
  void pass(std::size_t index, std::size_t size, const void* value) {
    const cl_int status = set_argument_(handle_, static_cast<cl_uint>(index), size, value);
    if (status != 0) refuse_passing(index, status, Fn::clSetKernelArg, size);
  }
  [[noreturn]] void refuse_passing(std::size_t index, cl_int status, Fn function, std::size_t size);
  void set_other(const Object& kernel, std::size_t index, std::uint32_t type, std::uint64_t value);
  Ref set_object(const Object& kernel, std::size_t index, clf_id id);
  void wait_for_lock();
  void bind(Object*& binding, Object* object);
  /// Says whether the lock was free.
  bool try_unbind(const Object& closed);
  template <class Visit>
  void each_binding(const Visit& visit);

  std::atomic<bool> is_locked_{false};
  std::atomic<bool> is_exposed_{false};
  bool has_signature_ = false;
  Object* self_ = nullptr;
  Object* queue_ = nullptr;
  cl_kernel handle_ = nullptr;
  Prototype<Fn::clSetKernelArg>::Pointer set_argument_ = nullptr;
  std::vector<Slot> slots_;
  Platform* platform_ = nullptr;
  Signature signature_;
  /// What was last passed for each vector and struct.
  std::vector<std::string> bytes_;
  KernelCore* older_ = nullptr;
};

}  // namespace clframe
