#pragma once

#include <cstddef>
#include <string_view>

namespace clframe::gen {

/// The offset of the first byte that is not part of well-formed UTF-8 text, or npos. A control
/// character other than a tab or a line end is not text.
std::size_t find_non_text(std::string_view bytes);

/// The text without a leading byte order mark.
std::string_view without_bom(std::string_view text);

}  // namespace clframe::gen
