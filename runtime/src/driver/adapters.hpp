// The core functions that the runtime calls. For many, an adapter stands in: it checks the
// arguments, works round a driver's quirk, or explains the driver's refusal.
#pragma once

#include "base/tables.hpp"

namespace clframe {

/// The loader's function, or the adapter that stands in for it. An adapter may throw.
void* adapted(Fn function);

}  // namespace clframe
