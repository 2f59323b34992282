// The sub-buffers that stand for slices of arrays.
#pragma once

#include "memory/mem_object.hpp"

namespace clframe {

/// Makes a buffer of this range of another, which may itself be a sub-buffer.
Ref new_sub_buffer(Object& buffer, std::uint64_t offset, std::uint64_t size);

}  // namespace clframe
