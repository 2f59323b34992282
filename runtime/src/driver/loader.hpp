// The ICD loader, which is opened on first use.
#pragma once

#include "core/tables.hpp"

namespace clframe::loader {

/// Null if the loader does not export the function. Throws if there is no loader.
void* find(Fn function);
/// As `find`, but throws instead of giving null.
void* require(Fn function);

template <Fn F>
auto function() {
  return reinterpret_cast<typename Prototype<F>::Pointer>(require(F));
}

}  // namespace clframe::loader
