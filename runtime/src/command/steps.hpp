// A transfer in steps is for host memory that has no fixed address, such as a Java array. The
// language fills or drains one piece at a time.
#pragma once

#include "command/transfers.hpp"

namespace clframe {

/// Whether a CLF_TRANSFER_ direction is that of a write. Throws if it is neither of the two.
bool is_write_direction(std::uint32_t direction);
/// Gives an object of `kTransferKind`.
Ref begin_steps(Pins& pins, const BufferTransfer& checked);

struct NewBufferSteps {
  Ref buffer;
  Ref transfer;
};
/// Makes the buffer that `buffer_from` would, and the transfer that fills it.
NewBufferSteps begin_new_buffer(Object& context, std::uint64_t host_size, cl_mem_flags flags,
                                clf_extent size);

/// Passes the last piece on, and gives the next. An empty view says that the transfer is complete.
clf_view next_step(const Object& transfer);

}  // namespace clframe
