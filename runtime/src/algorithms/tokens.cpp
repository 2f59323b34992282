#include "algorithms/tokens.hpp"

#include <algorithm>
#include <array>

#include "base/identifiers.hpp"
#include "base/strings.hpp"

namespace clframe::algorithms {
namespace {

constexpr std::array<std::string_view, 13> kChanges{
    "<<=", ">>=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "++", "--", "="};
constexpr std::array<std::string_view, 9> kOtherPairs{"==", "!=", "<=", ">=", "->",
                                                      "&&", "||", "<<", ">>"};
/// The characters that come second in an operator or in the start of a comment.
constexpr std::string_view kSecondCharacters = "=<>+-&|/*";

/// The length of the token or the comment at the start of the text. It may exceed the text's.
std::size_t token_length(std::string_view text) {
  if (is_word_character(text.front()))
    return static_cast<std::size_t>(std::ranges::find_if_not(text, is_word_character) -
                                    text.begin());
  if (text.front() == '"' || text.front() == '\'') {
    std::size_t end = 1;
    while (end < text.size() && text[end] != text.front()) end += text[end] == '\\' ? 2 : 1;
    return end + 1;
  }
  if (text.size() == 1 || std::ranges::count(kSecondCharacters, text[1]) == 0) return 1;
  if (text.starts_with("//")) return text.find_first_of("\r\n");
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size()) + 2;
  const auto starts = [&](std::string_view each) { return text.starts_with(each); };
  // A change comes first, since `<<=` starts like a pair. Only `=` is shorter than one.
  const auto change = std::ranges::find_if(kChanges, starts);
  if (change != kChanges.end() && change->size() > 1) return change->size();
  return std::ranges::any_of(kOtherPairs, starts) ? 2 : 1;
}

}  // namespace

TextTokens tokens_of(std::string_view text, bool with_comments) {
  constexpr std::size_t kUsualCount = 32;
  TextTokens tokens;
  tokens.reserve(kUsualCount);
  while (!text.empty()) {
    if (std::ranges::count(kBlanks, text.front()) != 0) {
      text.remove_prefix(1);
      continue;
    }
    const std::string_view token = text.substr(0, token_length(text));
    text.remove_prefix(token.size());
    const bool is_comment = token.starts_with("//") || token.starts_with("/*");
    if (with_comments || !is_comment) tokens.push_back(token);
  }
  return tokens;
}

bool is_change(std::string_view token) {
  return token == "++" || token == "--" ||
         (token.ends_with('=') && std::ranges::count(kChanges, token) != 0);
}

}  // namespace clframe::algorithms
