// Users' text that is valid OpenCL C, but would silently do something else than it seems to.
#pragma once

#include <string_view>

#include "algorithms/tokens.hpp"

namespace clframe::algorithms {

/// Throws, naming the parameter, if the text has only blanks or one of those mistakes. Gives the
/// text's tokens.
TextTokens require_sound_text(std::string_view name, std::string_view text);

}  // namespace clframe::algorithms
