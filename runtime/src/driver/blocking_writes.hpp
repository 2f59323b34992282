// Making blocking writes wait, on a driver that would copy the host memory and return at once. That
// copy would miss the bytes of an earlier read, and another queue could overtake the write.
#pragma once

#include "base/tables.hpp"

namespace clframe {

/// For a function that writes host memory to the device's, one that calls `address` without
/// blocking and then waits for the event. For any other function, `address`.
void* with_waiting_write(Fn function, void* address);

}  // namespace clframe
