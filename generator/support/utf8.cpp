#include "support/utf8.hpp"

#include <utf8.h>

#include <algorithm>

namespace clframe::gen {

std::size_t find_non_text(std::string_view bytes) {
  const auto is_control = [](unsigned char c) {
    return (c < ' ' && c != '\t' && c != '\n' && c != '\r') || c == 0x7F;
  };
  const std::string_view::const_iterator control = std::ranges::find_if(bytes, is_control);
  const std::string_view::const_iterator first = utf8::find_invalid(bytes.begin(), control);
  return first == bytes.end() ? std::string_view::npos
                              : static_cast<std::size_t>(first - bytes.begin());
}

std::string_view without_bom(std::string_view text) {
  return utf8::starts_with_bom(text.begin(), text.end()) ? text.substr(sizeof utf8::bom) : text;
}

}  // namespace clframe::gen
