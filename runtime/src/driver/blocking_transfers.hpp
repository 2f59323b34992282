// Making a blocking transfer without blocking, and then waiting for its event.
#pragma once

#include "base/tables.hpp"

namespace clframe {

/// Wraps a function that writes host memory to the device's, so that a blocking call waits for the
/// command's event. Gives `address` for any other function. Some drivers would copy the host memory
/// and return at once: that copy would miss the bytes of an earlier read, and another queue could
/// overtake the write.
void* with_waiting_write(Fn function, void* address);
/// Wraps a function that reads into host memory, so that a blocking call on an out-of-order queue
/// polls the command's event, as polled_waits.hpp explains. Gives `address` for any other function.
void* with_polled_read(Fn function, void* address);

}  // namespace clframe
