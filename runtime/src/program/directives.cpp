#include "program/directives.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/identifiers.hpp"
#include "base/strings.hpp"

namespace clframe {
namespace {

constexpr std::string_view kSpaces = " \t\f\v";
constexpr std::string_view kWordCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

std::string_view trimmed(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
  return text.substr(0, text.find_last_not_of(kSpaces) + 1);
}

/// Reads a text's characters after the first two phases of translation: trigraphs and line splices.
struct SourceReader {
  /// The next character. The end of the text reads as line ends.
  char next() {
    while (!is_at_end()) {
      char each = text[at++];
      if (each == '?' && text.size() - at >= 2 && text[at] == '?') {
        const std::size_t trigraph = std::string_view("=/'").find(text[at + 1]);
        if (trigraph != std::string_view::npos) {
          each = std::string_view("#\\^")[trigraph];
          at += 2;
        }
      }
      const std::size_t after = each == '\\' ? text.find_first_not_of(kSpaces, at) : text.size();
      if (after >= text.size() || text[after] != '\n') {
        line += each == '\n' ? 1 : 0;
        return each;
      }
      at = after + 1;
      ++line;
    }
    return '\n';
  }
  [[nodiscard]] char peek() const { return SourceReader(*this).next(); }
  [[nodiscard]] bool is_at_end() const { return at >= text.size(); }

  std::string_view text;
  std::size_t at = 0;
  std::size_t line = 1;
};

/// Moves past the end of a block comment, and says whether it has one.
bool skip_block_comment(SourceReader& reader) {
  for (char last = 0; !reader.is_at_end();) {
    const char each = reader.next();
    if (last == '*' && each == '/') return true;
    last = each;
  }
  return false;
}

/// Copies the rest of a literal. One that is not closed ends with its line.
void copy_literal(SourceReader& reader, char quote, std::string& out) {
  for (bool is_escaped = false; reader.peek() != '\n';) {
    out += reader.next();
    if (!is_escaped && out.back() == quote) return;
    is_escaped = !is_escaped && out.back() == '\\';
  }
}

struct LogicalLine {
  /// Has a space for each comment, and no blanks at its start.
  std::string text;
  /// The number of the line on which that text starts.
  std::size_t line = 0;
  /// The number of the line on which a comment starts that never ends, or 0.
  std::size_t open_comment = 0;
};

LogicalLine read_line(SourceReader& reader) {
  LogicalLine read;
  for (char each = reader.next(); each != '\n'; each = reader.next()) {
    const std::size_t line = reader.line;
    if (each == '/' && reader.peek() == '/') {
      while (reader.peek() != '\n') reader.next();
      continue;
    }
    if (each == '/' && reader.peek() == '*') {
      reader.next();
      if (!skip_block_comment(reader)) read.open_comment = line;
      each = ' ';
    }
    if (read.text.empty()) {
      if (kSpaces.find(each) != std::string_view::npos) continue;
      read.line = line;
    }
    read.text += each;
    if (each == '"' || each == '\'') copy_literal(reader, each, read.text);
  }
  return read;
}

/// The macro that a directive tests, if it is `#ifndef X` or `#if !defined(X)`.
std::string macro_tested_by(const Directive& directive) {
  std::string test = directive.operand;
  if (directive.name == "if") {
    std::erase_if(test, [](char each) { return each == ' ' || each == '(' || each == ')'; });
    constexpr std::string_view kStart = "!defined";
    test = test.starts_with(kStart) ? test.substr(kStart.size()) : "";
  } else if (directive.name != "ifndef") {
    return {};
  }
  return is_identifier(test) ? test : "";
}

/// The guard's macro, for balanced directives that have no code before or after them.
std::string guard_of(const std::vector<Directive>& directives) {
  std::string macro = macro_tested_by(directives.front());
  if (macro.empty()) return {};
  const Directive& second = directives[1];
  if (second.name != "define" ||
      second.operand.substr(0, second.operand.find_first_of(kSpaces)) != macro) {
    return {};
  }
  std::size_t depth = 0;
  for (const Directive& each : directives) {
    if (each.opens_group()) ++depth;
    if (each.name == "endif" && --depth == 0 && &each != &directives.back()) return {};
    if (depth == 1 && each.continues_group()) return {};
  }
  return macro;
}

/// The text of a string literal that has no other escapes than `literal_of` writes.
std::string text_in_literal(std::string_view literal) {
  std::string text;
  for (std::size_t at = 1; at < literal.size() && literal[at] != '"'; ++at) {
    if (literal[at] == '\\' && at + 1 < literal.size()) {
      ++at;
      if (literal[at] == '0' && at + 2 < literal.size()) {
        text += static_cast<char>(((literal[at + 1] - '0') * 8) + (literal[at + 2] - '0'));
        at += 2;
        continue;
      }
    }
    text += literal[at];
  }
  return text;
}

}  // namespace

std::optional<LineMark> Directive::line_mark() const {
  if (name != "line") return std::nullopt;
  const std::size_t quote = std::min(operand.find('"'), operand.size());
  const auto number = parse_number(trimmed(std::string_view(operand).substr(0, quote)));
  if (!number) return std::nullopt;
  return LineMark{*number, text_in_literal(operand.substr(quote))};
}

Outline::Outline(std::string_view text) {
  const auto note_fault = [&](std::size_t line, const std::string& what) {
    if (!fault.empty()) return;
    fault = what;
    fault_line = line;
  };
  std::vector<std::size_t> open_groups;
  bool has_code_outside = false;
  for (SourceReader reader{text}; !reader.is_at_end();) {
    const std::size_t begin = reader.at;
    const LogicalLine read = read_line(reader);
    if (read.open_comment != 0) note_fault(read.open_comment, "a comment is not closed");
    if (!read.text.starts_with('#') && !read.text.starts_with("%:")) {
      has_code_outside = has_code_outside || (open_groups.empty() && !read.text.empty());
      continue;
    }
    const std::string_view rest =
        trimmed(std::string_view(read.text).substr(read.text.starts_with('#') ? 1 : 2));
    const std::string_view name = rest.substr(0, rest.find_first_not_of(kWordCharacters));
    const Directive& found = directives.emplace_back(
        Directive{std::string(name), std::string(trimmed(rest.substr(name.size()))), begin,
                  reader.at, read.line, reader.line});
    if (found.opens_group()) open_groups.push_back(found.line);
    if (name != "endif" && !found.continues_group()) continue;
    if (open_groups.empty()) {
      note_fault(found.line, "#" + found.name + " has no #if");
    } else if (name == "endif") {
      open_groups.pop_back();
    }
  }
  if (!open_groups.empty()) note_fault(open_groups.back(), "#if has no #endif");
  if (fault.empty() && !has_code_outside && !directives.empty()) guard = guard_of(directives);
}

std::string literal_of(std::string_view text) {
  std::string quoted = "\"";
  for (const char each : text) {
    const auto byte = static_cast<unsigned char>(each);
    // Two question marks in a row could start a trigraph.
    if (each == '\\' || (each == '?' && quoted.ends_with('?'))) quoted += '\\';
    // In a `#line`, Intel's compiler ends the name even at an escaped quote.
    quoted += byte < ' ' || each == '"' ? text_of("\\0", byte / 8, byte % 8) : std::string(1, each);
  }
  return quoted + '"';
}

std::string_view included_name(std::string_view operand) {
  if (!operand.starts_with('"') && !operand.starts_with('<')) return {};
  const std::size_t end = operand.find(operand.front() == '<' ? '>' : '"', 1);
  return end != std::string_view::npos ? operand.substr(1, end - 1) : std::string_view();
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0; (at = text.find_first_of(kWordCharacters, at)) != text.npos;) {
    const std::size_t end = text.find_first_not_of(kWordCharacters, at);
    words.push_back(text.substr(at, end - at));
    at = end;
  }
  return words;
}

}  // namespace clframe
