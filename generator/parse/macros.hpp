// Lets clang evaluate the macros. A second run over the headers has a "probe" for each macro, which
// is a variable that the macro initialises.
#pragma once

#include <string>
#include <vector>

#include "model/c_api.hpp"
#include "parse/outline.hpp"
#include "parse/types.hpp"

namespace clframe::gen::parse {

struct Macro {
  std::string name;
  Location location;
};

/// The macros of the bound headers that could be constants, each once, in order.
std::vector<Macro> find_macros(const Unit& unit);

/// Returns the source of the probes, which the second run compiles after the headers.
std::string probes(const std::vector<Macro>& macros);

/// Reads the values from the second run. Warns about each macro that has none.
std::vector<CConstant> evaluate_macros(const Unit& unit, const std::vector<Macro>& macros,
                                       const Outlines& outlines, const TypeReader& types,
                                       Diagnostics& diagnostics);

}  // namespace clframe::gen::parse
