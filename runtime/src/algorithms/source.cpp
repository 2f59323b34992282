#include "algorithms/source.hpp"

#include <algorithm>

#include "algorithms/types.hpp"
#include "base/strings.hpp"
#include "base/struct_types.hpp"
#include "program/source_file.hpp"

namespace clframe::algorithms {
namespace {

constexpr std::string_view kOwnLines = "#line 1 \"<clframe>\"\n";

void add_once(std::string& text, const std::string& part) {
  if (text.find(part) == std::string::npos) text += part;
}

std::string alias_of(std::string_view name) { return text_of("clf_type_", name); }

/// A variable could hide the struct's own name, but not this one.
std::string add_alias(std::string& text, std::string_view name) {
  add_once(text, text_of("typedef ", name, " ", alias_of(name), ";\n"));
  return alias_of(name);
}

bool has_word(std::string_view text, std::string_view word) {
  return std::ranges::count(split_list(text, " \t\r\n{}();,*"), word) != 0;
}

}  // namespace

std::string users_text(std::string_view name, std::string_view text) {
  // The empty line is for a text that ends in a backslash.
  return text_of("\n#line 1 \"", name, "\"\n", with_plain_lines(text), "\n");
}

std::string users_expression(std::string_view name, std::string_view text, bool as_truth) {
  std::string lines = with_plain_lines(text);
  lines.erase(lines.find_last_not_of(kBlanks) + 1);
  const std::size_t last_length = lines.size() - (lines.rfind('\n') + 1);
  return text_of("\n#line 1 \"", name, "\"\n", as_truth ? "!!(" : "(", users_text(name, text),
                 "#line ", std::ranges::count(lines, '\n') + 1, "\n", std::string(last_length, ' '),
                 ")");
}

std::string Source::type(const ElementType& type, std::string_view opaque_name) {
  if (!type.is_struct()) {
    job_.require_support(type);
    return c_name(type);
  }
  std::string name(opaque_name);
  if (structs::is_struct_type(type.code())) {
    const structs::Definition& definition = structs::definition_of(type.code());
    if (has_known_fields(type) || preamble_.empty()) {
      add_once(types_, structs::declaration(definition) + "\n");
      return add_alias(types_, definition.name);
    }
    if (has_word(preamble_, definition.name)) name = definition.name;
  } else if (preamble_.empty()) {
    fail(CLF_INVALID_ARGUMENT, "the fields of the ", type.name(), " are not known: give a ",
         "preamble that declares it as the type ", name);
  }
  add_once(checks_, text_of("typedef char clf_", name, "_must_have_", type.size(), "_bytes[sizeof(",
                            name, ") == ", type.size(), " ? 1 : -1];\n"));
  return add_alias(checks_, name);
}

void Source::name_element(const ElementType& element) {
  const std::string name = type(held_type(element), "T");
  if (name != alias_of("T"))
    (checks_.empty() ? types_ : checks_) += text_of("typedef ", name, " T;\n");
  // The elements are also the operand x.
  if (!checks_.empty()) checks_ += "typedef T x_type;\n";
}

void Source::add_function(std::string_view signature, std::string_view body) {
  functions_ += text_of(kOwnLines, "CLF_FUNCTION ", signature, " {\n", body, "\n}\n");
}

ProgramText Source::text(std::vector<std::string_view> files) const {
  ProgramText text{text_of(kOwnLines, macros_, types_), std::move(files), {}};
  // The files need the types of the preamble only if it declares some.
  if (!preamble_.empty())
    (checks_.empty() ? text.tail : text.head) += users_text("preamble", preamble_);
  if (!checks_.empty()) text.head += text_of(kOwnLines, checks_);
  text.tail += functions_;
  return text;
}

Program Source::build(std::vector<std::string_view> files) const {
  ProgramText whole = text(std::move(files));
  ProgramKey key("text", whole.head, whole.tail);
  // A file is a constant, so its address stands for its text.
  for (const std::string_view file : whole.files)
    key.add(reinterpret_cast<std::uintptr_t>(file.data()));
  return job_.program(key, [&] { return std::move(whole); });
}

}  // namespace clframe::algorithms
