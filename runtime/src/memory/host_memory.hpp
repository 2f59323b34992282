// Host memory that the runtime owns and counts. Its objects have a `ViewState`.
#pragma once

#include "object/object.hpp"

namespace clframe {

/// Zeroed memory, aligned to a page or to the given power of two, whichever is larger.
Ref new_host_memory(std::uint64_t size, std::uint64_t alignment);
/// Zeroed memory that the context's devices transfer at full speed.
Ref new_pinned_memory(Object& context, std::uint64_t size);
/// The bytes of all such memory that is alive.
std::uint64_t total_host_memory();

}  // namespace clframe
