#include "emit/json/api_json.hpp"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

#include "model/effect_names.hpp"
#include "support/text.hpp"

namespace clframe::gen {
namespace {

using Json = nlohmann::ordered_json;

template <class Item>
Json encode(const std::vector<Item>& items);
Json encode(const Signature& signature);
Json encode(const Type& type);

Json encode(const std::string& text) { return text; }
Json encode(const Version& version) { return to_string(version); }
Json encode(Primitive primitive) { return c_spelling(primitive); }

template <class Item>
Json encode(const std::optional<Item>& item) {
  return item ? encode(*item) : Json();
}

/// Returns the name of an enumerator. The names must be in the order of the enumeration.
template <class Enum, std::size_t kCount>
Json name_of(Enum value, const std::array<const char*, kCount>& names) {
  return names.at(static_cast<std::size_t>(value));
}

struct Member {
  const char* key;
  mutable Json value;  ///< It is mutable so that it can be moved out of an initializer list.
};

/// An object without the members that are null, false or empty text.
Json sparse(std::initializer_list<Member> members) {
  Json object = Json::object();
  // Growing the object would copy every member, since the keys are constant. So it gets room for
  // the three members that a caller may add.
  object.get_ref<Json::object_t&>().reserve(members.size() + 3);
  for (const auto& [key, value] : members) {
    const bool is_default = value.is_null() || (value.is_boolean() && !value.get<bool>()) ||
                            (value.is_string() && value.get_ref<const std::string&>().empty());
    if (!is_default) object[key] = std::move(value);
  }
  return object;
}

Json unless_zero(std::uint64_t number) { return number == 0 ? Json() : Json(number); }

Json with_origin(Json object, const Origin& origin) {
  if (!origin.extension.empty()) object["extension"] = origin.extension;
  if (origin.since != Origin{}.since) object["since"] = encode(origin.since);
  return object;
}

Json encode(const CType& type) {
  constexpr std::array kBases{"primitive", "handle", "record", "vector", "function"};
  return sparse({{"base", name_of(type.base, kBases)},
                 {"name", type.name},
                 {"primitive", type.base == TypeBase::Primitive ? encode(type.primitive) : Json()},
                 {"const", type.is_const},
                 {"pointers", unless_zero(static_cast<std::uint64_t>(type.pointers))},
                 {"array_length", unless_zero(type.array_length)},
                 {"function", type.function ? encode(*type.function) : Json()}});
}

Json encode(const CParameter& parameter) {
  return sparse({{"name", parameter.name}, {"type", encode(parameter.type)}});
}

Json encode(const Signature& signature) {
  return sparse(
      {{"result", encode(signature.result)}, {"parameters", encode(signature.parameters)}});
}

Json encode(const CFunction& function) {
  return with_origin(sparse({{"name", function.name},
                             {"declaration", c_declaration(function)},
                             {"result", encode(function.signature.result)},
                             {"parameters", encode(function.signature.parameters)},
                             {"deprecated_in", encode(function.deprecated_in)},
                             {"url", function.url},
                             {"comment", function.comment}}),
                     function.origin);
}

Json encode(const CTypedef& alias) {
  return with_origin(
      sparse(
          {{"name", alias.name}, {"type", encode(alias.target)}, {"bitfield", alias.is_bitfield}}),
      alias.origin);
}

Json encode(const CHandle& handle) {
  return with_origin(sparse({{"name", handle.name}}), handle.origin);
}

template <class Field>
Json encode_field(const Field& field) {
  return sparse({{"name", field.name},
                 {"type", encode(field.type)},
                 {"offset", field.offset},
                 {"size", field.size}});
}
Json encode(const CField& field) { return encode_field(field); }
Json encode(const RecordField& field) {
  Json object = encode_field(field);
  if (!field.summary.empty()) object["summary"] = field.summary;
  if (field.is_span) object["span"] = true;
  return object;
}

Json encode(const CRecord& record) {
  return with_origin(sparse({{"name", record.name},
                             {"union", record.is_union},
                             {"size", record.size},
                             {"alignment", record.alignment},
                             {"fields", encode(record.fields)},
                             {"comment", record.comment}}),
                     record.origin);
}

Json encode(const CVector& vector) {
  return sparse({{"name", vector.name},
                 {"element", encode(vector.element)},
                 {"lanes", vector.lanes},
                 {"size", vector.size},
                 {"alignment", vector.alignment}});
}

Json encode(const CConstant& constant) {
  Json object = sparse({{"name", constant.name},
                        {"type", encode(constant.type)},
                        {"group", constant.group},
                        {"comment", constant.comment}});
  // The value is text, since many JSON readers round a number past 53 bits, and JSON has no
  // infinity.
  object["value"] = std::visit(
      Overloaded{[](double real) { return std::isnan(real) ? "nan" : fmt::format("{}", real); },
                 [](const auto& other) { return fmt::format("{}", other); }},
      constant.value);
  return with_origin(std::move(object), constant.origin);
}

Json encode(const Extension& extension) {
  return sparse(
      {{"name", extension.name}, {"version", encode(extension.version)}, {"beta", extension.beta}});
}

Json encode(const Type& type) {
  constexpr std::array kPayloads{"nothing", "status", "message"};
  const auto plain = [](const char* kind) { return sparse({{"kind", kind}}); };
  return std::visit(
      Overloaded{
          [&](const type::Boolean&) { return plain("boolean"); },
          [&](const type::Extent&) { return plain("extent"); },
          [&](const type::PackedVersion&) { return plain("version"); },
          [&](const type::Address&) { return plain("address"); },
          [&](const type::Text&) { return plain("text"); },
          [&](const type::Bytes&) { return plain("bytes"); },
          [](const type::Number& t) {
            return sparse({{"kind", "number"}, {"primitive", encode(t.primitive)}});
          },
          [](const type::Enumeration& t) {
            return sparse(
                {{"kind", "enumeration"}, {"name", t.name}, {"primitive", encode(t.primitive)}});
          },
          [](const type::Object& t) {
            return sparse({{"kind", "object"},
                           {"name", t.class_name},
                           {"nullable", t.nullable},
                           {"elements", word_for(t.elements)}});
          },
          [](const type::Element& t) {
            return sparse(
                {{"kind", "element"}, {"elements", word_for(t.elements)}, {"number", t.is_number}});
          },
          [&](const type::ElementType&) { return plain("element_type"); },
          [&](const type::Operands&) { return plain("operands"); },
          [](const type::Record& t) { return sparse({{"kind", "record"}, {"name", t.name}}); },
          [](const type::Properties& t) {
            return sparse({{"kind", "properties"}, {"name", t.name}});
          },
          [](const type::List& t) {
            return sparse({{"kind", "list"}, {"element", encode(*t.element)}});
          },
          [](const type::HostMemory& t) {
            return sparse({{"kind", "host_memory"}, {"writable", t.writable}, {"held", t.held}});
          },
          [&](const type::Callback& t) {
            return sparse({{"kind", "callback"}, {"payload", name_of(t.payload, kPayloads)}});
          }},
      type.kind);
}

Json encode(const Parameter& parameter) {
  return sparse({{"name", parameter.name},
                 {"type", encode(parameter.type)},
                 {"optional", parameter.optional},
                 {"wait_list", parameter.is_wait_list},
                 {"access", word_for(parameter.access)},
                 {"summary", parameter.summary}});
}

Json encode(const Method& method) {
  constexpr std::array kKinds{"instance", "property", "static", "constructor"};
  constexpr std::array kSteps{"", "read", "write", "new_buffer"};
  return sparse({{"name", method.name},
                 {"kind", name_of(method.kind, kKinds)},
                 {"flat_function", method.flat_function},
                 {"parameters", encode(method.parameters)},
                 {"result", encode(method.result)},
                 {"allocates", method.allocates},
                 {"plain_form", method.plain_form},
                 {"awaits_events", method.awaits_events},
                 {"is_constant", method.is_constant},
                 {"steps", name_of(method.steps, kSteps)},
                 {"effect", word_for(method.effect)},
                 {"needs", word_for(method.needs)},
                 {"safety", method.safety},
                 {"deprecated", method.deprecated},
                 {"summary", method.summary},
                 {"c_name", method.c_name},
                 {"url", method.url}});
}

Json encode(const Class& item) {
  // Generic methods have a key of their own, since an earlier reader of this format would misread
  // their types.
  Json methods = Json::array();
  Json generic_methods;
  for (const Method& method : item.methods)
    (method.is_generic() ? generic_methods : methods).push_back(encode(method));
  return sparse({{"name", item.name},
                 {"base", item.base},
                 {"abstract", item.is_abstract},
                 {"kind", item.kind},
                 {"built_in", item.built_in},
                 {"typed", item.is_typed},
                 {"stands_for", item.stands_for},
                 {"summary", item.summary},
                 {"c_name", item.c_name},
                 {"methods", std::move(methods)},
                 {"generic_methods", std::move(generic_methods)}});
}

Json encode(const Enumeration& enumeration) {
  Json members = Json::array();
  for (const Enumerator& member : enumeration.members) {
    const std::string value = is_signed(enumeration.primitive)
                                  ? std::to_string(static_cast<std::int64_t>(member.bits))
                                  : std::to_string(member.bits);
    members.push_back(sparse({{"name", member.name}, {"value", value}, {"c_name", member.c_name}}));
  }
  return sparse({{"name", enumeration.name},
                 {"flags", enumeration.is_flags},
                 {"primitive", encode(enumeration.primitive)},
                 {"c_name", enumeration.c_name},
                 {"members", std::move(members)}});
}

Json encode(const Record& record) {
  return sparse({{"name", record.name},
                 {"flat_struct", record.flat_struct},
                 {"size", record.size},
                 {"alignment", record.alignment},
                 {"c_name", record.c_name},
                 {"summary", record.summary},
                 {"fields", encode(record.fields)}});
}

Json encode(const PropertyKey& key) {
  return sparse({{"name", key.name},
                 {"key", std::to_string(key.key)},
                 {"type", encode(key.type)},
                 {"summary", key.summary},
                 {"c_name", key.c_name}});
}

Json encode(const PropertyList& list) {
  return sparse({{"name", list.name}, {"c_name", list.c_name}, {"keys", encode(list.keys)}});
}

Json encode(const std::pair<const std::string, Coverage>& entry) {
  constexpr std::array kStatuses{"generated", "by_hand", "raw_only", "unexplained"};
  const auto& [name, coverage] = entry;
  return sparse({{"name", name},
                 {"status", name_of(coverage.status, kStatuses)},
                 {"flat_functions", encode(coverage.flat_functions)},
                 {"reason", coverage.reason}});
}

template <class Item>
Json encode(const std::vector<Item>& items) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(encode(item));
  return array;
}

// The functions below print each declaration, method and member on a line of its own, so that a
// diff of api.json shows exactly the items that changed.

std::string lines(std::string_view open, const std::vector<std::string>& items,
                  std::string_view close) {
  return fmt::format("{0}{1}{2}{1}{3}", open, items.empty() ? "" : "\n", join(items, ",\n"), close);
}

std::string print(Json value) {
  for (const char* key : {"generic_methods", "methods", "members", "keys"}) {
    if (!value.contains(key)) continue;
    std::vector<std::string> items;
    for (Json& item : value[key]) items.push_back(print(std::move(item)));
    value.erase(key);
    std::string head = print(std::move(value));
    head.pop_back();
    return lines(fmt::format(R"({},"{}":[)", head, key), items, "]}");
  }
  return value.dump(-1, ' ', false, Json::error_handler_t::replace);
}

template <class Items>
std::string listing(std::string_view key, const Items& items) {
  std::vector<std::string> printed;
  printed.reserve(items.size());
  for (const auto& item : items) printed.push_back(print(encode(item)));
  return lines(fmt::format(R"("{}":[)", key), printed, "]");
}

std::string section(std::string_view key, const CApi& api) {
  return lines(fmt::format(R"("{}":{{)", key),
               {listing("versions", api.versions), listing("extensions", api.extensions),
                listing("typedefs", api.typedefs), listing("handles", api.handles),
                listing("records", api.records), listing("vectors", api.vectors),
                listing("constants", api.constants), listing("functions", api.functions)},
               "}");
}

std::string section(std::string_view key, const Surface& surface) {
  return lines(
      fmt::format(R"("{}":{{)", key),
      {listing("enumerations", surface.enumerations), listing("records", surface.records),
       listing("property_lists", surface.property_lists), listing("classes", surface.classes)},
      "}");
}

}  // namespace

OutputFiles emit_api_json(const Api& api) {
  const std::string head =
      fmt::format(R"({{"notice":{},"format":{},)", print(kGeneratedNotice), kApiJsonFormat);
  return {
      {"bindings/api.json",
       lines(head,
             {section("raw", api.raw), section("flat", api.flat), section("surface", api.surface),
              listing("coverage", api.coverage), listing("requirements", api.requirements)},
             "}\n")}};
}

}  // namespace clframe::gen
