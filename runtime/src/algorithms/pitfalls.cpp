#include "algorithms/pitfalls.hpp"

#include <algorithm>
#include <array>

#include "base/failure.hpp"
#include "base/strings.hpp"

namespace clframe::algorithms {
namespace {

bool is_ordering(std::string_view token) {
  return token == "<" || token == ">" || token == "<=" || token == ">=";
}

/// Whether two orderings meet with no looser operator between them, as in `0 < x < 5`.
bool has_chained_comparison(const TextTokens& tokens) {
  constexpr std::array<std::string_view, 14> kLooser{"==", "!=", "&", "^", "|", "&&", "||",
                                                     "?",  ":",  ",", ";", "{", "}",  "#"};
  // For each open bracket, whether the operand so far is a comparison.
  std::vector<bool> has_compared{false};
  for (const std::string_view token : tokens) {
    if (token == "(" || token == "[") {
      has_compared.push_back(false);
    } else if (token == ")" || token == "]") {
      if (has_compared.size() > 1) has_compared.pop_back();
    } else if (is_ordering(token)) {
      if (has_compared.back()) return true;
      has_compared.back() = true;
    } else if (is_change(token) || std::ranges::count(kLooser, token) != 0) {
      has_compared.back() = false;
    }
  }
  return false;
}

/// Whether a text of one line ends in a comment that could be Python's floor division.
bool has_floor_division(std::string_view text, const TextTokens& with_comments) {
  const std::size_t start = text.find_first_not_of(kBlanks);
  const bool is_one_line = text.find_first_of("\r\n", start) > text.find_last_not_of(kBlanks);
  const std::size_t count = with_comments.size();
  return is_one_line && count > 1 && with_comments.back().starts_with("//") &&
         with_comments[count - 2] != ";";
}

}  // namespace

TextTokens require_sound_text(std::string_view name, std::string_view text) {
  if (text.find_first_not_of(kBlanks) == std::string_view::npos)
    fail(CLF_INVALID_ARGUMENT, "the ", name, " is empty");
  if (text.find("//") != std::string_view::npos &&
      has_floor_division(text, tokens_of(text, true))) {
    fail(CLF_INVALID_ARGUMENT, "the ", name, " has //, which starts a comment in OpenCL C. Divide ",
         "with /, or write the comment as /* */");
  }
  TextTokens tokens = tokens_of(text);
  if (std::ranges::count_if(tokens, is_ordering) > 1 && has_chained_comparison(tokens)) {
    fail(CLF_INVALID_ARGUMENT, "the ", name, " chains comparisons, so OpenCL C would compare the ",
         "first one's 0 or 1. Write a < b && b < c");
  }
  if (std::ranges::count(tokens, "return") != 0) {
    fail(CLF_INVALID_ARGUMENT, "the ", name, " has a return, which would skip storing the ",
         "results. Use if and else, or a function in the preamble");
  }
  return tokens;
}

}  // namespace clframe::algorithms
