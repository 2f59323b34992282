// Finds the preprocessor's directives in OpenCL C, as a compiler does: not inside comments or
// literals, and with lines joined at backslashes. It evaluates none of them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace clframe {

/// What a `#line` says of the line after it.
struct LineMark {
  std::uint32_t number = 0;
  /// The file's name, without quotes and escapes; empty if it stays the same.
  std::string name;
};

struct Directive {
  /// Such as "include".
  std::string name;
  /// The rest of the directive, without comments and without blanks at its ends.
  std::string operand;
  /// The offsets of its whole logical line, which includes the line end.
  std::size_t begin = 0;
  std::size_t end = 0;
  /// The numbers, from 1, of the line that has its `#` and of the line after its end.
  std::size_t line = 0;
  std::size_t next_line = 0;

  /// Nothing unless this is a `#line` whose number is no macro.
  [[nodiscard]] std::optional<LineMark> line_mark() const;
  [[nodiscard]] bool is_pragma_once() const { return name == "pragma" && operand == "once"; }
  [[nodiscard]] bool opens_group() const { return name.starts_with("if"); }
  [[nodiscard]] bool continues_group() const { return name == "else" || name.starts_with("elif"); }
};

struct Outline {
  /// Reads text whose lines end in LF.
  explicit Outline(std::string_view text);

  std::vector<Directive> directives;
  /// The macro of an include guard around the whole text; empty if it has none.
  std::string guard;
  /// Says why the text can't stand by itself, as with a comment that is not closed. Empty if it
  /// can.
  std::string fault;
  std::size_t fault_line = 0;
};

/// The text as a string literal.
std::string literal_of(std::string_view text);
/// The name in the operand of an include, without its quotes or angle brackets. Empty if the
/// operand is anything else, such as a macro.
std::string_view included_name(std::string_view operand);
/// The identifiers and numbers in the text, also those in comments and literals.
std::vector<std::string_view> words_in(std::string_view text);

}  // namespace clframe
