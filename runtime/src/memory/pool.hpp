// Buffer pools, as far as other operations know them: they hold memory that they can give back.
#pragma once

#include "base/failure.hpp"

namespace clframe {

/// If the failure says that memory ran out, trims every pool, and says whether that freed any.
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
