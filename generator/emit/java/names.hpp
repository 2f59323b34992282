// How Java spells names and literals. Every escape is here.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "model/c_api.hpp"

namespace clframe::gen::java {

/// A name of the raw or flat layer, which keeps its C spelling.
std::string c_name(std::string_view name);
/// A class, enumeration, record or property list of the object layer.
std::string type_name(std::string_view pascal);
/// A method or a record component.
std::string member_name(std::string_view snake);
std::string parameter_name(std::string_view snake);
/// A member of an enumeration.
std::string constant_name(std::string_view upper);

/// The Java primitive with the same width, such as "int".
std::string carrier(Primitive primitive);
/// The class that boxes a Java primitive; any other type as it is.
std::string boxed(const std::string& type);

std::string string_literal(std::string_view text);
/// An integer's low bits, as a literal of its carrier.
std::string integer_literal(std::uint64_t bits, Primitive primitive);
std::string real_literal(double value, Primitive primitive);
/// Plain text, made safe for Javadoc.
std::string html(std::string_view text);

}  // namespace clframe::gen::java
