#include "base/identifiers.hpp"

#include <algorithm>
#include <array>

#include "base/numbers.hpp"

namespace clframe {
namespace {

constexpr auto kKeywords = std::to_array<std::string_view>(
    {"_Atomic", "_Bool",  "_Complex", "auto",    "bool",     "break",    "case",
     "char",    "const",  "continue", "default", "do",       "double",   "else",
     "enum",    "extern", "false",    "float",   "for",      "goto",     "half",
     "if",      "inline", "int",      "long",    "register", "restrict", "return",
     "short",   "signed", "sizeof",   "static",  "struct",   "switch",   "true",
     "typedef", "union",  "unsigned", "void",    "volatile", "while"});

/// Each of these is also a keyword with two underscores in front.
constexpr auto kQualifiers =
    std::to_array<std::string_view>({"constant", "generic", "global", "kernel", "local", "private",
                                     "read_only", "read_write", "write_only"});

bool is_digit(char each) { return each >= '0' && each <= '9'; }

}  // namespace

bool is_identifier(std::string_view text) {
  return !text.empty() && !is_digit(text.front()) && std::ranges::all_of(text, is_word_character);
}

bool is_keyword(std::string_view word) {
  return std::ranges::count(kKeywords, word) != 0 ||
         std::ranges::count(kQualifiers, word.substr(word.starts_with("__") ? 2 : 0)) != 0;
}

bool is_type_name(std::string_view word) {
  // The second test leaves out a name such as "int04", which is not how a vector is spelled.
  const std::uint32_t type = numbers::type_named(word);
  return word == "pipe" || (type != 0 && numbers::name_of(type) == word);
}

}  // namespace clframe
