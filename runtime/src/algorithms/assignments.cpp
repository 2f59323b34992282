#include "algorithms/assignments.hpp"

#include <cctype>

#include "base/identifiers.hpp"

namespace clframe::algorithms {
namespace {

/// The first token from `at` on that is not part of a field's name or of a subscript.
std::string_view after_parts(const TextTokens& tokens, std::size_t at) {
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

/// Whether the token at `at` ends a value, so that an `&` after it is a bitwise and.
bool ends_value(const TextTokens& tokens, std::size_t at) {
  const std::string_view token = tokens[at];
  // This is the end of a cast to a pointer.
  if (token == ")" && at > 0 && tokens[at - 1] == "*") return false;
  return token == ")" || token == "]" || token == "++" || token == "--" || token.back() == '\'' ||
         is_identifier(token) || std::isdigit(static_cast<unsigned char>(token.front())) != 0;
}

}  // namespace

TextTokens assigned_variables(const TextTokens& tokens) {
  TextTokens found;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    const std::string_view before = at > 0 ? tokens[at - 1] : "";
    if (!is_identifier(tokens[at]) || before == "." || before == "->") continue;
    if (before == "++" || before == "--" || is_change(after_parts(tokens, at + 1)))
      found.push_back(tokens[at]);
  }
  return found;
}

TextTokens addressed_variables(const TextTokens& tokens) {
  TextTokens found;
  for (std::size_t at = 0; at + 1 < tokens.size(); ++at) {
    if (tokens[at] == "&" && (at == 0 || !ends_value(tokens, at - 1)) &&
        is_identifier(tokens[at + 1]))
      found.push_back(tokens[at + 1]);
  }
  return found;
}

}  // namespace clframe::algorithms
