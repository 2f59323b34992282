// Formulas in opencl.yaml, such as `rest_of(buffer, offset)`: the defaults, extents and bounds that
// depend on other parameters. Each names a function of the runtime's formulas.hpp.
#pragma once

#include <optional>
#include <vector>

#include "config/node.hpp"
#include "model/shim.hpp"

namespace clframe::gen {

/// What a formula gives.
enum class Yields : char { Size = 'n', Sizes = 'a', Object = 'h', Nothing = '-' };

/// Reads a formula over the slots, which `names` calls as the configuration does. Reports one that
/// is malformed, or whose arguments or result are of the wrong kind.
std::optional<Formula> read_formula(const config::Node& node, Yields yields,
                                    const std::vector<Slot>& slots,
                                    const std::vector<std::string>& names,
                                    Diagnostics& diagnostics);

}  // namespace clframe::gen
