// A ring is the pinned memory that one staged transfer passes its pieces through. A context keeps
// its rings for reuse, and the process has only a few in all.
#pragma once

#include "memory/pinned.hpp"

namespace clframe {

inline constexpr std::uint64_t kRingSize = std::uint64_t{32} << 20;

/// Whether a transfer of ordinary memory gains from a ring, or CLFRAME_STAGING says that it does.
bool wants_staging(ContextState& context, std::uint64_t size, bool is_write);
/// Takes a ring for one transfer. Null if the process has used up its rings, or the driver gives no
/// pinned memory.
std::shared_ptr<PinnedMemory> borrow_ring(ContextState& context);
void give_back_ring(ContextState& context, std::shared_ptr<PinnedMemory> ring);
bool is_in_ring(const char* address);

}  // namespace clframe
