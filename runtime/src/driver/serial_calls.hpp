// Letting one thread at a time into a driver that is not thread-safe. Even a program with one
// thread needs this, since the watcher releases objects and enqueues markers beside it.
#pragma once

#include "base/tables.hpp"

namespace clframe {

/// A function that waits for its turn, and then calls the one at `address`. A function has one
/// such address in the process.
void* serialized(Fn function, void* address);

}  // namespace clframe
