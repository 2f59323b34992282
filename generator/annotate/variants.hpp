// The operations that one form of a function gives.
#pragma once

#include <vector>

#include "annotate/roles.hpp"

namespace clframe::gen {

/// A command gives a plain and an `_async` operation. A function that makes an object from host
/// memory gives three: with none, `_from` a copy, and `_using` the memory itself.
std::vector<Operation> variants_of(const Operation& operation, const Roles& roles,
                                   const Index& index);

}  // namespace clframe::gen
