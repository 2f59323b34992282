// An array's own commands: transfers, fills, copies and maps. They run on the array's queue, in
// order even if that queue is not.
#pragma once

#include "command/transfers.hpp"
#include "memory/array.hpp"

namespace clframe {

using WaitList = std::span<const clf_event>;

/// Host memory, as an array's transfers take it.
struct HostElements {
  const void* data;
  std::uint64_t size;
  /// A clf_element_type, or 0 for plain bytes.
  std::uint64_t type;
};

/// If the call's receiver is an out-of-order queue, keeps its next command behind the earlier ones.
void keep_order(Pins& pins);
/// As `keep_order`, after a command of the call, when it is too late to fail.
void keep_order_after(Pins& pins) noexcept;

class ArrayCommands {
 public:
  /// Pins the array. The call's receiver must be the array's queue; if the call has none yet, that
  /// queue becomes it.
  ArrayCommands(Pins& pins, const Ref& array);

  [[nodiscard]] const ElementType& type() const { return array_.layout.type; }
  /// Pins another array of the operation. If its queue is another, the commands are ordered with
  /// it.
  const ArrayState& operand(clf_id id, const char* name) {
    return array_state(pins_.get(id, Kind::DeviceArray, name));
  }

  /// Returns when the transfer has ended.
  void transfer(bool is_write, const HostElements& host, WaitList wait_for);
  /// Starts the transfer, and gives its event.
  Ref start_transfer(bool is_write, const HostElements& host, clf_token token, WaitList wait_for);
  /// Gives a transfer in steps. The host memory's address is not used.
  Ref begin_transfer(bool is_write, const HostElements& host, WaitList wait_for);
  /// Gives a Mapping.
  Ref map(cl_map_flags flags, WaitList wait_for, bool is_async);

  // These two give the event of their last command, if that is wanted.
  /// Sets every element to these bytes.
  Ref fill(const std::string& element, WaitList wait_for, bool wants_event);
  /// The source is an `operand`, or an array of the same queue.
  Ref copy_from(const ArrayState& source, WaitList wait_for, bool wants_event);

 private:
  /// A place in a buffer.
  struct Place {
    Object& buffer;
    std::uint64_t offset;
  };

  template <Fn F, class... Arguments>
  Ref enqueue(Object* written, WaitList wait_for, bool wants_event, Arguments... arguments);
  Ref copy(Place from, Place to, std::uint64_t size, WaitList wait_for, bool wants_event);
  Ref fill_by_copies(const std::string& element, WaitList wait_for, bool wants_event);
  [[nodiscard]] TransferRequest prepare_transfer(bool is_write, const HostElements& host,
                                                 WaitList wait_for);
  /// Calls `keep_order_after`, and gives the result back.
  Ref ended_by(Ref result) noexcept;

  Pins& pins_;
  const ArrayState& array_;
  Object& queue_;
  Object& buffer_;
};

/// Makes an array that holds a copy of the host memory. The call's receiver is its queue.
Ref array_from(Pins& pins, const HostElements& host, ArrayLayout layout, cl_mem_flags flags,
               Object* pool);
/// Makes a copy of an array in new memory.
Ref copy_array(Pins& pins, const Ref& array);

}  // namespace clframe
