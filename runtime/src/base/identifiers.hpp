// Which words a user may choose as names in OpenCL C source that clframe writes.
#pragma once

#include <string_view>

namespace clframe {

/// Whether the character is an ASCII letter, a digit or an underscore.
inline bool is_word_character(char each) {
  return (each >= '0' && each <= '9') || each == '_' || (each >= 'a' && each <= 'z') ||
         (each >= 'A' && each <= 'Z');
}
/// Whether the text has only such characters, and starts with no digit.
bool is_identifier(std::string_view text);
/// Whether OpenCL C forbids the word as any kind of name, as it does "int", "const" and "__global".
bool is_keyword(std::string_view word);
/// Whether the word is a type that OpenCL C adds to C, such as "float4". A field may be named so.
bool is_type_name(std::string_view word);

}  // namespace clframe
