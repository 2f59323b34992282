// Core functions that are called with other arguments than the user's.
#pragma once

#include "core/tables.hpp"

namespace clframe {

/// The loader's function, or one that stands in for it.
void* adapted(Fn function);

}  // namespace clframe
