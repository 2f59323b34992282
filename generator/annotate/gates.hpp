// What a platform must offer before each function may be called on it.
#pragma once

#include "annotate/rules.hpp"
#include "model/shim.hpp"

namespace clframe::gen {

/// Reads `signature_breaks`, and gives for each extension there a gate with only its range set.
std::map<std::string, Gate> read_signature_breaks(const CApi& raw, const config::Node& config,
                                                  const config::Reader& reader);

Gate gate_of(const CFunction& function, const Layers& rules,
             const std::map<std::string, Gate>& ranges, const config::Reader& reader);

}  // namespace clframe::gen
