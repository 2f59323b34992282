#pragma once

#include <cstdint>

#include "base/boxes.hpp"

namespace clframe {

/// Copies between separate ranges. A large copy uses several threads, since one core can't keep up
/// with a GPU's link.
void copy_memory(void* destination, const void* source, std::uint64_t size);
/// The same, between a box in `memory` and its bytes without gaps. `packs` copies from the box.
void copy_box(char* memory, const Box& box, char* packed, bool packs);

}  // namespace clframe
