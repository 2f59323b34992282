// The tokens of a user's OpenCL C, before the preprocessor has seen it.
#pragma once

#include <string_view>
#include <vector>

namespace clframe::algorithms {

using TextTokens = std::vector<std::string_view>;

/// The words, literals and operators of the text, and its comments if they are wanted.
TextTokens tokens_of(std::string_view text, bool with_comments = false);
/// Whether the token is an operator that changes a variable, such as `+=` or `++`.
bool is_change(std::string_view token);

}  // namespace clframe::algorithms
