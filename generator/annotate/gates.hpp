// What a platform must offer before each function may be called on it.
#pragma once

#include "annotate/rules.hpp"
#include "model/shim.hpp"

namespace clframe::gen {

/// Reads `signature_breaks`. Returns a gate for each extension there, in which only the range of
/// compatible versions is set.
std::map<std::string, Gate> read_signature_breaks(const CApi& raw, const config::Node& config,
                                                  const config::Reader& reader);

Gate gate_of(const CFunction& function, const Layers& rules,
             const std::map<std::string, Gate>& ranges, const config::Reader& reader);

}  // namespace clframe::gen
