// A KernelCore holds a kernel's lock, and all that its launches need behind that lock.
//
// A launch takes no pins, since each would cost two locked instructions. Instead the core keeps a
// pin, a binding, on the objects of its last launch: the kernel itself, the queue and the
// arguments. Closing an object takes its bindings away again. Cores are reused and never freed, so
// a launch can lock one first and only then check which kernel it serves.
#pragma once

#include <atomic>
#include <cstring>
#include <vector>

#include "base/numbers.hpp"
#include "kernel/bindings.hpp"
#include "kernel/signature.hpp"
#include "kernel/work_sizes.hpp"
#include "object/pins.hpp"
#include "program/program.hpp"
#include "queue/queue.hpp"

namespace clframe {

class Command;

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

/// The sizes of a kernel's last launch, which have passed the checks. The next launch skips the
/// checks if it has the same queue, local size, offset and sizes of local arguments, and no side of
/// its global size is above `safe_side`.
struct CheckedShape {
  /// The `shape` of the `clf_launch`; 0 when the checks must be made again.
  std::uint32_t shape = 0;
  std::uint64_t safe_side = 0;
  WorkSizes sizes;
  // These point into `sizes`, or are null, as the driver takes them.
  const std::size_t* local = nullptr;
  const std::size_t* offset = nullptr;
  /// The kernel's limits on the device of the bound queue; null until they have been looked up.
  const KernelLimits* limits = nullptr;
};

class alignas(64) KernelCore final : public BindingHolder {
 public:
  static KernelCore& acquire(const Object& kernel);
  void recycle();
  bool try_unbind(const Object& closed) override;

  bool try_lock() { return !is_locked_.exchange(true, std::memory_order_acquire); }
  void lock() {
    if (!try_lock()) wait_for_lock();
  }
  void unlock() { is_locked_.store(false, std::memory_order_release); }
  /// Notes that another library may set arguments, so that every launch must pass them all again.
  void expose() { is_exposed_ = true; }

  // The caller of the methods below must hold the lock.

  /// Whether the ids are open, and are the kernel and the queue of the last launch.
  [[nodiscard]] bool is_bound_to(clf_id kernel, clf_id queue) const {
    const auto holds = [](const Object* bound, clf_id id) {
      return bound != nullptr && bound->id == id && bound->is_open();
    };
    return holds(self_.object(), kernel) && holds(queue_.object(), queue);
  }
  void bind_to(Object& kernel, Object& queue);
  [[nodiscard]] Object& kernel() const { return *self_.object(); }
  [[nodiscard]] Object& queue() const { return *queue_.object(); }
  /// The kernel's signature. The first call asks the driver for it, and for the kernel's limits.
  const Signature& signature(const Object& kernel);

  /// Passes the arguments that have changed to the driver. The signature must have been read, and
  /// must have that many parameters.
  [[gnu::always_inline]] void set(const Object& kernel, std::size_t first, Arguments given) {
    if (is_exposed_.load(std::memory_order_relaxed)) [[unlikely]]
      forget_values();
    const auto* types = static_cast<const char*>(given.types);
    const auto* values = static_cast<const char*>(given.values);
    Slot* slot = slots_.data() + first;
    for (const Slot* end = slot + given.count; slot != end;
         ++slot, types += sizeof(std::uint32_t), values += sizeof(std::uint64_t)) {
      const auto type = Arguments::at<std::uint32_t>(types, 0);
      const auto value = Arguments::at<std::uint64_t>(values, 0);
      const Object* object = slot->binding.object();
      if (slot->value != value || slot->type != type || (object != nullptr && !object->is_open()))
          [[unlikely]]
        change(kernel, *slot, type, value);
    }
  }
  [[nodiscard]] std::size_t count() const { return slots_.size(); }
  /// Whether an argument may be an array of another queue than the bound one. Such a launch must go
  /// through `Command`, which orders the two queues. `use_arguments` makes the answer exact.
  [[nodiscard]] bool may_need_order() const { return may_need_order_; }
  /// Throws unless the arguments can be used as they are set. Pins their objects for the call, and
  /// tells the command of their memory. The command is null for a launch that is only recorded.
  void use_arguments(Pins& pins, Command* command);
  /// Makes the next launch pass all its arguments again.
  void forget_values();
  /// Takes over what is known of the original's arguments, for a kernel that the driver has cloned.
  void inherit(const Object& kernel, const KernelCore& original);

  CheckedShape& last_shape() { return last_shape_; }
  /// The kernel's limits on the queue's device. The queue is null if it is not known.
  [[nodiscard]] const KernelLimits& limits_for(cl_command_queue queue) const;
  /// Call before each launch with new sizes, a new queue or new local arguments. Throws unless the
  /// device can run it. Fills in the local size that the kernel requires.
  void check_launch(Fn function, const KernelLimits& limits, WorkSizes& sizes);
  /// Throws the driver's status, with its cause if that can be found.
  [[noreturn, gnu::cold]] void fail_launch(Fn function, cl_int status, const KernelLimits& limits,
                                           const WorkSizes& sizes) const;

 private:
  /// The type of a slot with no remembered value. No real argument has it: its count is too large.
  static constexpr std::uint64_t kUnset = std::uint64_t{1} << 32U;

  struct alignas(64) Slot {
    /// Lets the slot take the fast path for scalars, if its parameter's type is one.
    void note_type(std::uint32_t number_type) {
      if (!numbers::is_typed(number_type)) return;
      scalar_code = static_cast<std::uint8_t>(number_type);
      scalar_size = static_cast<std::uint8_t>(numbers::size_of(number_type));
    }

    std::uint64_t type = kUnset;
    std::uint64_t value = 0;
    Binding binding;
    std::uint32_t local_size = 0;
    std::uint8_t scalar_code = 0;
    std::uint8_t scalar_size = 0;  ///< 0 unless the parameter is known to be a scalar.
    bool is_closed = false;        ///< The driver has a handle that is gone.
    bool was_set = false;
  };

  void change(const Object& kernel, Slot& slot, std::uint32_t type, std::uint64_t value);
  /// Passes a scalar to the driver if the parameter takes it, and says whether it did.
  bool set_scalar(std::size_t index, std::uint32_t type, std::uint64_t value);
  void pass(std::size_t index, std::size_t size, const void* value) {
    const cl_int status = set_argument_(handle_, static_cast<cl_uint>(index), size, value);
    if (status != 0) refuse_passing(index, status, Fn::clSetKernelArg, size);
  }
  [[noreturn]] void refuse_passing(std::size_t index, cl_int status, Fn function, std::size_t size);
  void set_other(const Object& kernel, std::size_t index, std::uint32_t type, std::uint64_t value);
  Ref set_object(const Object& kernel, std::size_t index, clf_id id);
  [[nodiscard]] bool is_of_bound_queue(const Object& array) const;
  void wait_for_lock();
  void bind(Binding& binding, Ref object);
  void set_local_size(Slot& slot, std::uint64_t size);
  [[noreturn, gnu::cold]] void refuse_launch(Fn function, const Refusal& refusal) const;
  // Each of these gives a cause of a failed launch, or nothing.
  [[nodiscard]] std::string cause_of(cl_int status, cl_device_id device,
                                     const WorkSizes& sizes) const;
  [[nodiscard]] std::string unset_arguments() const;
  [[nodiscard]] std::string excess_of_constants(cl_device_id device) const;
  template <class Visit>
  void each_binding(const Visit& visit);

  std::atomic<bool> is_locked_{false};
  std::atomic<bool> is_exposed_{false};
  bool has_signature_ = false;
  bool was_launched_ = false;
  bool may_need_order_ = false;
  Binding self_;
  Binding queue_;
  cl_kernel handle_ = nullptr;
  Prototype<Fn::clSetKernelArg>::Pointer set_argument_ = nullptr;
  std::vector<Slot> slots_;
  CheckedShape last_shape_;
  /// The sum of the slots' local sizes, in bytes.
  std::uint64_t local_arguments_ = 0;
  std::vector<KernelLimits> limits_;
  Platform* platform_ = nullptr;
  ProgramState* program_ = nullptr;
  Signature signature_;
  /// What was last passed for each vector and struct.
  std::vector<std::string> bytes_;
};

}  // namespace clframe
