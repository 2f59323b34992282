#include "emit/python/spelling.hpp"

#include "emit/python/names.hpp"
#include "support/text.hpp"

namespace clframe::gen::python {
namespace {

std::string number_codec(Primitive primitive) {
  if (primitive == Primitive::Size) return "_c.SIZE";
  const char integer = is_signed(primitive) ? 'I' : 'U';
  return fmt::format("_c.{}{}", is_real(primitive) ? 'F' : integer, size_of(primitive) * 8);
}

Spelling plain(std::string codec, const std::string& annotation, std::string absent) {
  return {std::move(codec), annotation, annotation, std::move(absent)};
}

Spelling spell_object(const type::Object& object, const Scope& scope) {
  const std::string own = scope.classes + identifier(object.class_name);
  const auto substitute = scope.substitutes.find(object.class_name);
  const std::string other = substitute != scope.substitutes.end()
                                ? " | " + scope.classes + identifier(substitute->second)
                                : "";
  const std::string none = object.nullable ? " | None" : "";
  return {"_c.OBJECT", own + none, own + other + none, "None"};
}

Spelling spell_list(const Type& element_type, const Scope& scope) {
  const Spelling element = spell(element_type, scope);
  std::string taken = fmt::format("_Iterable[{}]", element.taken);
  if (std::holds_alternative<type::Object>(element_type.kind)) taken += " | " + element.taken;
  return {fmt::format("_c.list_of({})", element.codec), fmt::format("list[{}]", element.given),
          taken, "()"};
}

Spelling spell_callback(type::Callback::Payload payload) {
  using Payload = type::Callback::Payload;
  switch (payload) {
    case Payload::Status:
      return plain("_c.STATUS_CALLBACK", "_Callable[[int], object]", "None");
    case Payload::Message:
      return plain("_c.MESSAGE_CALLBACK", "_Callable[[str], object]", "None");
    case Payload::Nothing:
      break;
  }
  return plain("_c.CALLBACK", "_Callable[[], object]", "None");
}

}  // namespace

bool is_real(Primitive primitive) {
  return primitive == Primitive::F32 || primitive == Primitive::F64;
}

Spelling spell(const Type& type, const Scope& scope) {
  const auto by_name = [&](std::string_view factory, const std::string& name) {
    return plain(fmt::format("_c.{}({})", factory, text_literal(identifier(name))),
                 scope.records + identifier(name), "None");
  };
  return std::visit(
      Overloaded{
          [](const type::Boolean&) { return plain("_c.BOOLEAN", "bool", "False"); },
          [](const type::Number& number) {
            return plain(number_codec(number.primitive),
                         is_real(number.primitive) ? "float" : "int", "0");
          },
          [](const type::Extent&) { return plain("_c.EXTENT", "int", "None"); },
          [](const type::PackedVersion&) { return plain("_c.VERSION", "_Version", "None"); },
          [](const type::Address&) { return plain("_c.U64", "int", "0"); },
          [](const type::Enumeration& enumeration) {
            const std::string name = identifier(enumeration.name);
            return Spelling{fmt::format("_c.enumeration({}, {})", text_literal(name),
                                        number_codec(enumeration.primitive)),
                            "_enums." + name, fmt::format("_enums.{} | int", name), "0"};
          },
          [&](const type::Object& object) { return spell_object(object, scope); },
          [&](const type::Record& record) { return by_name("record", record.name); },
          [&](const type::Properties& list) { return by_name("properties", list.name); },
          [](const type::Text&) { return plain("_c.TEXT", "str", text_literal("")); },
          [](const type::Bytes&) { return Spelling{"_c.BYTES", "bytes", "_HostData", "b\"\""}; },
          [&](const type::List& list) { return spell_list(*list.element, scope); },
          [](const type::HostMemory& memory) {
            return plain(fmt::format("_c.{}{}HOST", memory.held ? "HELD_" : "",
                                     memory.writable ? "WRITABLE_" : ""),
                         "_HostData", "None");
          },
          [](const type::Callback& callback) { return spell_callback(callback.payload); },
          [](const type::Element& element) {
            return plain(element.is_number ? "_typed.algorithms.NUMBER"
                                           : "_typed.algorithms.OneElement(self)",
                         "_Any", "None");
          },
          [](const type::ElementType&) {
            return plain("_typed.algorithms.DTYPE", "object", "None");
          },
          [](const type::Operands&) { return plain("_typed.algorithms.OPERANDS", "object", ""); },
      },
      type.kind);
}

std::string with_default(const std::string& name, const std::string& annotation,
                         const std::string& value) {
  const bool widen = value == "None" && !annotation.ends_with("| None") && annotation != "object";
  return fmt::format("{}: {}{} = {}", name, annotation, widen ? " | None" : "", value);
}

}  // namespace clframe::gen::python
