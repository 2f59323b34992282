#include "algorithms/assignments.hpp"

#include <algorithm>
#include <array>

#include "base/identifiers.hpp"
#include "base/strings.hpp"

namespace clframe::algorithms {
namespace {

constexpr std::array<std::string_view, 13> kChanges{
    "<<=", ">>=", "+=", "-=", "*=", "/=", "%=", "&=", "|=", "^=", "++", "--", "="};
constexpr std::array<std::string_view, 5> kOtherPairs{"==", "!=", "<=", ">=", "->"};
constexpr std::string_view kWordLetters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

/// The length of the token or the comment at the start of the text. It may exceed the text's.
std::size_t token_length(std::string_view text) {
  if (text.starts_with("//")) return text.find_first_of("\r\n");
  if (text.starts_with("/*")) return std::min(text.find("*/", 2), text.size()) + 2;
  if (text.front() == '"' || text.front() == '\'') {
    std::size_t end = 1;
    while (end < text.size() && text[end] != text.front()) end += text[end] == '\\' ? 2 : 1;
    return end + 1;
  }
  const auto starts = [&](std::string_view each) { return text.starts_with(each); };
  if (std::ranges::any_of(kOtherPairs, starts)) return 2;
  if (const auto change = std::ranges::find_if(kChanges, starts); change != kChanges.end())
    return change->size();
  return std::max<std::size_t>(text.find_first_not_of(kWordLetters), 1);
}

std::vector<std::string_view> tokens_of(std::string_view text) {
  std::vector<std::string_view> tokens;
  while (!text.empty()) {
    const std::string_view token = text.substr(0, token_length(text));
    text.remove_prefix(token.size());
    const bool is_blank = kBlanks.find(token.front()) != std::string_view::npos;
    if (!is_blank && !token.starts_with("//") && !token.starts_with("/*")) tokens.push_back(token);
  }
  return tokens;
}

/// The first token from `at` on that is not part of a field's name or of a subscript.
std::string_view after_parts(const std::vector<std::string_view>& tokens, std::size_t at) {
  for (std::size_t depth = 0; at < tokens.size(); ++at) {
    if (tokens[at] == "[") {
      ++depth;
    } else if (depth > 0) {
      depth -= tokens[at] == "]" ? 1 : 0;
    } else if (tokens[at] != "." && tokens[at - 1] != ".") {
      return tokens[at];
    }
  }
  return {};
}

}  // namespace

std::vector<std::string_view> assigned_variables(std::string_view text) {
  const std::vector<std::string_view> tokens = tokens_of(text);
  std::vector<std::string_view> found;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view before = at > 0 ? tokens[at - 1] : "";
    if (!is_identifier(tokens[at]) || before == "." || before == "->") continue;
    if (before == "++" || before == "--" ||
        std::ranges::count(kChanges, after_parts(tokens, at + 1)) != 0) {
      found.push_back(tokens[at]);
    }
  }
  return found;
}

}  // namespace clframe::algorithms
