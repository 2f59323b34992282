// How Python spells names and text.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "emit/writer.hpp"

namespace clframe::gen::python {

bool is_keyword(std::string_view name);
/// A legal name. One that is a keyword, or would hide a built-in that generated code uses, gains a
/// trailing underscore.
std::string identifier(std::string_view name);
/// A string literal.
std::string text_literal(std::string_view text);

/// A section of a docstring in Google's style, such as "Args", which IDEs know how to show.
struct Section {
  std::string title;
  /// The name and the description of each item. An item without a description is left out.
  std::vector<std::pair<std::string, std::string>> items;
};

/// Writes a docstring with the paragraphs that are not empty, and then the section.
void docstring(Writer& out, const std::vector<std::string>& paragraphs,
               const Section& section = {});

}  // namespace clframe::gen::python
