// Making a blocking transfer without blocking, and then waiting for its event.
#pragma once

#include "base/tables.hpp"

namespace clframe {

/// For a function that writes host memory to the device's, one that waits in that way. For any
/// other function, `address`. Some drivers would copy the host memory and return at once: that copy
/// would miss the bytes of an earlier read, and another queue could overtake the write.
void* with_waiting_write(Fn function, void* address);
/// The same for a function that reads, on an out-of-order queue alone. See polled_waits.hpp.
void* with_polled_read(Fn function, void* address);

}  // namespace clframe
