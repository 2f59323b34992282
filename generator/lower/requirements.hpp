// The requirements that a binding passes to clf_abi_check. docs/c-abi.md lists their kinds.
#pragma once

#include <string>
#include <vector>

#include "lower/flat.hpp"

namespace clframe::gen {

/// Returns one sorted word, a name and a hash, for each fact that a binding and the library both
/// have built in. Installed bindings hold these words, so the way to compute one must never change.
std::vector<std::string> requirements(const Surface& surface, const CApi& flat,
                                      const Lowering& lowering);

}  // namespace clframe::gen
