#include "command/copies.hpp"

#include <algorithm>

#include "driver/checks/support.hpp"
#include "memory/mem_object.hpp"
#include "memory/pending_reads.hpp"

namespace clframe {

cl_int copy_buffer(const Pins& pins, cl_command_queue queue, cl_mem from, cl_mem to,
                   std::size_t from_offset, std::size_t to_offset, std::size_t size, cl_uint waits,
                   const cl_event* wait_list, cl_event* event) {
  constexpr Fn kFunction = Fn::clEnqueueCopyBuffer;
  const auto whole_of = [&](void* buffer) -> const MemoryState& {
    return (*std::ranges::find(pins.all(), buffer, &Object::native))->as<MemoryState>().whole();
  };
  const MemoryState& source = whole_of(from);
  const MemoryState& target = whole_of(to);
  const bool are_apart = &source != &target && !source.is_foreign && !target.is_foreign;
  const auto copy =
      are_apart && size != 0 ? checks::plain<kFunction>() : pins.platform().function<kFunction>();
  return copy(queue, from, to, from_offset, to_offset, size, waits, wait_list, event);
}

cl_int copy_svm(const Pins& pins, cl_command_queue queue, cl_bool blocking, void* to,
                const void* from, std::size_t size, cl_uint waits, const cl_event* wait_list,
                cl_event* event) {
  const pending_reads::WriteGate gate(pins.receiver(), from, size, blocking != CL_FALSE,
                                      {wait_list, waits});
  return pins.platform().function<Fn::clEnqueueSVMMemcpy>()(
      queue, blocking, to, from, size, static_cast<cl_uint>(gate.wait_list().size()),
      gate.wait_list().data(), event);
}

}  // namespace clframe
