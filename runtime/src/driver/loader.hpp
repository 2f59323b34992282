// The ICD loader, which is opened on first use.
#pragma once

#include <string>

#include "base/tables.hpp"

namespace clframe::loader {

/// The loader's export of the function, or null if it has none. Throws if there is no loader.
void* find(Fn function);
/// As `find`, but throws instead of giving null.
void* require(Fn function);
/// As `find`, for the raw layers, which also accept a library that is not a whole loader if
/// CLFRAME_OPENCL names it.
void* find_named(const std::string& name);

template <Fn F>
auto function() {
  return reinterpret_cast<typename Prototype<F>::Pointer>(require(F));
}

}  // namespace clframe::loader
