#pragma once

#include <string_view>
#include <vector>

namespace clframe::algorithms {

/// The variables that OpenCL C assigns to, increments or decrements, whole or in part, in the order
/// of the text. One in parentheses or in a macro is not found.
std::vector<std::string_view> assigned_variables(std::string_view text);

}  // namespace clframe::algorithms
