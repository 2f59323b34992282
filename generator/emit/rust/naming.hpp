// How names, text and files are spelt in Rust.
#pragma once

#include <string>
#include <string_view>

#include "emit/writer.hpp"
#include "model/surface.hpp"

namespace clframe::gen::rust {

/// Any name as an identifier: a keyword is written raw, or gets an underscore where it can't be.
std::string identifier(std::string_view name);
/// A C name for a type, which must not hide one of Rust's.
std::string c_type_name(std::string_view name);
/// A parameter, which must not clash with the locals of a generated body.
std::string parameter_name(std::string_view name);
/// A class, enumeration, record or property list, which must not hide a hand-written type.
std::string type_name(std::string_view name);
/// Returns a method's name. It never ends in "_with", so it can't clash with one from `twin_name`.
std::string method_name(const Class& owner, const Method& method);
/// Whether the crate has its own form of the method, so that none is generated.
bool is_written_by_hand(const Method& method);
/// Returns the name of the method that also takes the optional parameters.
std::string twin_name(const Class& owner, const Method& method);
/// The getter of a property list's key. Never starts with "with_", so it can't clash with a setter.
std::string getter_name(const PropertyKey& key);
std::string setter_name(const PropertyKey& key);
std::string module_name(const Class& a_class);

/// A string literal in ASCII. With `c_string`, it is a `&CStr`.
std::string quoted(std::string_view text, bool c_string = false);
/// Plain text as a documentation comment in which nothing is markup, so nothing is a doctest.
void write_text(Writer& out, std::string_view text);
/// Writes an item of a Markdown list: a name as code, and then plain text.
void write_item(Writer& out, std::string_view name, std::string_view text);
/// A documentation line that names C code and links to its page, if it has one.
void write_reference(Writer& out, std::string_view code, std::string_view url = {});

Writer begin_file();
OutputFile end_file(std::string_view module, const Writer& out);

}  // namespace clframe::gen::rust
