// The checks of a device array that is given to a kernel.
#pragma once

#include "kernel/signature.hpp"

namespace clframe {

/// Throws unless the parameter takes the array. Gives the buffer to pass, or null for an empty
/// array.
Object* check_array(const Signature& signature, const Object& kernel, std::size_t index,
                    const Object& array);

}  // namespace clframe
