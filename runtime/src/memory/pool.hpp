// Buffer pools, which keep the memory of closed buffers and hand it out again.
#pragma once

#include "base/failure.hpp"
#include "object/object.hpp"

namespace clframe {

Ref new_pool(Object& context, cl_mem_flags flags);
/// Gives a buffer whose memory goes back to the pool when it ends. Queued work may still use that
/// memory, so every use must be announced to its lease, as `Command` does.
Ref take_from_pool(Object& pool, std::uint64_t size);
/// Releases the memory that waits to be reused.
void trim_pool(const Object& pool);
std::uint64_t idle_size_of(const Object& pool);
/// The most bytes that wait to be reused.
std::uint64_t limit_of(const Object& pool);
void set_limit(const Object& pool, std::uint64_t size);

/// If the failure says that memory ran out, trims every pool, and says whether the call is
/// worth trying again.
bool trim_pools_after(const Failure& failure);

/// Runs the step once more if it failed for want of memory that a pool was holding.
template <class Step>
void retry_after_trim(const Step& step) {
  for (bool is_first = true;; is_first = false) {
    try {
      step();
      return;
    } catch (const Failure& failure) {
      if (!is_first || !trim_pools_after(failure)) throw;
    }
  }
}

}  // namespace clframe
