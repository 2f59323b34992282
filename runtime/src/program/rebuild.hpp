// Building or compiling a program that has been built before.
#pragma once

#include "object/object.hpp"

namespace clframe {

/// Call before each build or compilation. Throws while the program has kernels. A program from the
/// cache, or one with a launch still queued, gets a new driver program made from its source, and is
/// refused if that can't be done.
void prepare_to_build(Object& program);

}  // namespace clframe
