// Prints the object layer: its value types, and its classes with their methods.
#include <array>

#include "dump/dump.hpp"
#include "model/effect_names.hpp"
#include "support/text.hpp"

namespace clframe::gen {
namespace {

void dump_method(Writer& out, const Method& method) {
  constexpr std::array kKinds{"method", "property", "static", "constructor"};
  out.open("{} {}{} = {}", kKinds.at(static_cast<std::size_t>(method.kind)), method.name,
           method.result ? " -> " + dump_type(*method.result) : "", method.flat_function);
  out.line("# {}", method.summary);
  if (!method.safety.empty()) out.line("unsafe: {}", method.safety);
  if (method.deprecated) out.line("deprecated");
  if (method.allocates) out.line("allocates");
  if (method.needs != Needs::Nothing) out.line("needs {}", word_for(method.needs));
  if (method.effect != Effect::None) out.line("effect {}", word_for(method.effect));
  for (const Parameter& parameter : method.parameters) {
    std::string type = dump_type(parameter.type);
    if (parameter.access != Access::None)
      type += fmt::format(", access {}", word_for(parameter.access));
    out.line("{}: {}{}{}", parameter.name, parameter.optional ? "optional " : "", type,
             parameter.summary.empty() ? "" : "  # " + parameter.summary);
  }
  out.close();
}

std::string of_elements(Elements elements) {
  return elements == Elements::Receiver ? "" : fmt::format(" of the {} type", word_for(elements));
}

void dump_enumeration(Writer& out, const Enumeration& enumeration) {
  out.open("{} {}: {}", enumeration.is_flags ? "flags" : "enumeration", enumeration.name,
           c_spelling(enumeration.primitive));
  for (const Enumerator& member : enumeration.members)
    out.line("{} = {}", member.name, member.c_name);
  out.close();
}

}  // namespace

std::string dump_type(const Type& type) {
  using Text = std::string;
  constexpr std::array kPayloads{"", " with a status", " with a message"};
  return std::visit(
      Overloaded{
          [](const type::Boolean&) { return Text("boolean"); },
          [](const type::Number& each) { return c_spelling(each.primitive); },
          [](const type::Extent&) { return Text("extent"); },
          [](const type::PackedVersion&) { return Text("version"); },
          [](const type::Address&) { return Text("address"); },
          [](const type::Enumeration& each) { return each.name; },
          [](const type::Object& each) {
            return each.class_name + (each.nullable ? "?" : "") + of_elements(each.elements);
          },
          [](const type::Element& each) { return "element" + of_elements(each.elements); },
          [](const type::ElementType&) { return Text("element type"); },
          [](const type::Operands&) { return Text("operands"); },
          [](const type::Record& each) { return each.name; },
          [](const type::Properties& each) { return each.name; },
          [](const type::Text&) { return Text("text"); },
          [](const type::Bytes&) { return Text("bytes"); },
          [](const type::List& each) { return "list of " + dump_type(*each.element); },
          [](const type::HostMemory& each) {
            return fmt::format("{}{}host memory", each.held ? "held " : "",
                               each.writable ? "writable " : "");
          },
          [&](const type::Callback& each) {
            return Text("callback") + kPayloads.at(static_cast<std::size_t>(each.payload));
          },
      },
      type.kind);
}

void dump_surface(Writer& out, const Surface& surface) {
  for (const Enumeration& each : surface.enumerations) dump_enumeration(out, each);
  for (const Record& each : surface.records) {
    out.open("record {} = {}", each.name, each.flat_struct);
    for (const RecordField& field : each.fields)
      out.line("{}: {}", field.name, dump_type(field.type));
    out.close();
  }
  for (const PropertyList& each : surface.property_lists) {
    out.open("property list {}", each.name);
    for (const PropertyKey& key : each.keys)
      out.line("{}: {} = {}", key.name, dump_type(key.type), key.c_name);
    out.close();
  }
  for (const Class& each : surface.classes) {
    out.open("class {}{}, kind {}", each.name, each.base.empty() ? "" : " extends " + each.base,
             each.kind);
    for (const Method& method : each.methods) dump_method(out, method);
    out.close();
  }
}

}  // namespace clframe::gen
