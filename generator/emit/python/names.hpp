// How Python spells names and text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "emit/writer.hpp"

namespace clframe::gen::python {

/// A legal name. One that is a keyword, or would hide a built-in that generated code uses, gains a
/// trailing underscore.
std::string identifier(std::string_view name);
/// A string literal.
std::string text_literal(std::string_view text);
/// Writes the paragraphs that are not empty as a docstring.
void docstring(Writer& out, const std::vector<std::string>& paragraphs);

}  // namespace clframe::gen::python
