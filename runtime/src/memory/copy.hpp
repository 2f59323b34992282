#pragma once

#include <cstdint>

namespace clframe {

/// Copies between separate ranges. A large copy uses several threads, since one core can't keep up
/// with a GPU's link.
void copy_memory(void* destination, const void* source, std::uint64_t size);

}  // namespace clframe
