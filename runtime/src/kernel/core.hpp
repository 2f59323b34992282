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
  void expose();

  // The caller of the methods below must hold the lock.

  /// Says whether the ids are open, and are the kernel and the queue of a recent launch. If so,
  /// that queue is now the bound one.
  [[nodiscard]] bool resume(clf_id kernel, clf_id queue) {
    return holds(self_, kernel) && (holds(*queue_, queue) || switch_to(queue));
  }
  void bind_to(Object& kernel, Object& queue);
  [[nodiscard]] Object& kernel() const { return *self_.object(); }
  [[nodiscard]] Object& queue() const { return *queue_->object(); }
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
      const Object* object = slot->object;
      if (slot->value != value || slot->type != type || (object != nullptr && !object->is_open()))
          [[unlikely]]
        change(kernel, *slot, type, value);
    }
  }
  [[nodiscard]] std::size_t count() const { return slots_.size(); }
  /// Announces a launch on the bound queue to the leases of its pooled arguments. Says no if an
  /// argument is an array of another queue. `Command` must then order the two queues.
  [[nodiscard]] bool try_order() { return !may_need_order_ || order_arguments(); }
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

  /// An object that a parameter has accepted.
  struct Held {
    Binding binding;
    /// What the driver was given for it. Null unless giving that again is all that the object
    /// needs.
    void* handle = nullptr;
  };

  struct Slot {
    /// Lets the slot take the fast path for scalars, if its parameter's type is one.
    void note_type(std::uint32_t number_type) {
      if (!numbers::is_typed(number_type)) return;
      scalar_code = static_cast<std::uint8_t>(number_type);
      scalar_size = static_cast<std::uint8_t>(numbers::size_of(number_type));
    }

    std::uint64_t type = kUnset;
    std::uint64_t value = 0;
    /// The argument, if it is an object. One of `held` pins it.
    Object* object = nullptr;
    std::uint32_t local_size = 0;
    std::uint8_t scalar_code = 0;
    std::uint8_t scalar_size = 0;  ///< 0 unless the parameter is known to be a scalar.
    bool is_closed = false;        ///< The driver has a handle that is gone.
    bool was_set = false;
    /// The last two objects, since programs often swap two buffers between launches.
    std::array<Held, 2> held;
  };

  static bool holds(const Binding& binding, clf_id id) {
    const Object* bound = binding.object();
    return bound != nullptr && bound->id == id && bound->is_open();
  }
  bool switch_to(clf_id queue);
  void use_queue(Binding& queue);
  bool order_arguments();
  void change(const Object& kernel, Slot& slot, std::uint32_t type, std::uint64_t value);
  /// Passes a scalar to the driver if the parameter takes it, and says whether it did.
  bool set_scalar(std::size_t index, std::uint32_t type, std::uint64_t value);
  void pass(std::size_t index, std::size_t size, const void* value) {
    const cl_int status = set_argument_(handle_, static_cast<cl_uint>(index), size, value);
    if (status != 0) refuse_passing(index, status, Fn::clSetKernelArg, size);
  }
  [[noreturn]] void refuse_passing(std::size_t index, cl_int status, Fn function, std::size_t size);
  void set_other(const Object& kernel, std::size_t index, std::uint32_t type, std::uint64_t value);
  void set_object(const Object& kernel, std::size_t index, clf_id id);
  /// Passes an object that the parameter has accepted before, and says whether the id is of one.
  bool set_held_object(std::size_t index, clf_id id);
  void hold(Slot& slot, Ref object, void* handle);
  void note_argument(Slot& slot, Object& object);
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
  /// Whether an argument has ever been an array or a block of a pool, whose uses need an order.
  bool had_ordered_argument_ = false;
  /// Whether such an argument, or the queue, has changed since `try_order` last said yes.
  bool may_need_order_ = false;
  Binding self_;
  /// The queues of recent launches, so that a kernel can take turns between them.
  std::array<Binding, 4> queues_;
  /// The one among them that has the queue of the last launch.
  Binding* queue_ = queues_.data();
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
