#include "emit/python/names.hpp"

#include <algorithm>

#include "support/text.hpp"
#include "support/utf8.hpp"

namespace clframe::gen::python {
namespace {

bool is_reserved(std::string_view name) {
  return is_keyword(name) ||
         matches("bool|bytes|float|int|list|object|property|self|staticmethod|str|tuple", name);
}

std::string escaped(std::string_view text) {
  const bool is_utf8 = find_non_text(text) == std::string_view::npos;
  std::string result;
  for (const char character : text) {
    const auto byte = static_cast<unsigned char>(character);
    if (byte < ' ' || byte == 0x7F || (byte > 0x7F && !is_utf8)) {
      result += fmt::format("\\x{:02x}", byte);
      continue;
    }
    if (character == '\\' || character == '"') result += '\\';
    result += character;
  }
  return result;
}

}  // namespace

bool is_keyword(std::string_view name) {
  return matches(
      "False|None|True|and|as|assert|async|await|break|class|continue|def|del|elif|else|except|"
      "finally|for|from|global|if|import|in|is|lambda|nonlocal|not|or|pass|raise|return|try|while|"
      "with|yield",
      name);
}

std::string identifier(std::string_view name) {
  std::string result(name);
  // C compilers allow '$' in a name.
  std::ranges::replace(result, '$', '_');
  if (result.empty() || (result[0] >= '0' && result[0] <= '9')) result.insert(0, "_");
  // "in_" gains an underscore too, so that it stays apart from what "in" becomes.
  const std::string_view stem = name.substr(0, name.find_last_not_of('_') + 1);
  if (is_reserved(stem)) result += '_';
  return result;
}

std::string text_literal(std::string_view text) { return '"' + escaped(text) + '"'; }

void docstring(Writer& out, const std::vector<std::string>& paragraphs, const Section& section) {
  constexpr std::size_t kWidth = 86;
  std::vector<std::string> lines;
  for (const std::string& paragraph : paragraphs) {
    const std::vector<std::string> wrapped = wrap(paragraph, kWidth);
    if (!lines.empty() && !wrapped.empty()) lines.emplace_back();
    for (const std::string& line : wrapped) lines.push_back(escaped(line));
  }
  bool has_title = false;
  for (const auto& [name, text] : section.items) {
    if (text.empty()) continue;
    if (!std::exchange(has_title, true)) lines.insert(lines.end(), {"", section.title + ':'});
    std::string indentation(4, ' ');
    for (const std::string& line : wrap(fmt::format("{}: {}", name, text), kWidth - 4)) {
      lines.push_back(indentation + escaped(line));
      indentation.assign(8, ' ');
    }
  }
  const std::string quotes(3, '"');
  out.line(quotes + join(lines, "\n") + (lines.size() > 1 ? "\n" : "") + quotes);
}

}  // namespace clframe::gen::python
