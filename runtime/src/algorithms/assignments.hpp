// Which variables a user's OpenCL C may change. One in parentheses or in a macro is not found.
#pragma once

#include "algorithms/tokens.hpp"

namespace clframe::algorithms {

/// The variables that are assigned to, incremented or decremented, whole or in part, in order.
TextTokens assigned_variables(const TextTokens& tokens);
/// The variables whose address is taken, in order.
TextTokens addressed_variables(const TextTokens& tokens);

}  // namespace clframe::algorithms
