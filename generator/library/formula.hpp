// The formulas that give a list's count and the length of memory.
#pragma once

#include <map>
#include <optional>

#include "config/node.hpp"

namespace clframe::gen::library {

/// Turns integers, parameters, + - * / and parentheses into the runtime's postfix form. `names`
/// maps the C name of each integer parameter to its name in the description. Gives nothing after
/// reporting a mistake.
std::optional<std::string> postfix(const config::Node& formula, const std::string& function,
                                   const std::map<std::string, std::string>& names,
                                   Diagnostics& diagnostics);

}  // namespace clframe::gen::library
