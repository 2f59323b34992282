#include "emit/json/api_json.hpp"

#include <array>
#include <cmath>
#include <nlohmann/json.hpp>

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

/// The names are in the order of the enumeration.
template <class Enum, std::size_t kCount>
Json name_of(Enum value, const std::array<const char*, kCount>& names) {
  return names.at(static_cast<std::size_t>(value));
}

/// An object without the members that are null, false or empty text.
Json sparse(std::initializer_list<std::pair<const char*, Json>> members) {
  Json object = Json::object();
  for (const auto& [key, value] : members) {
    const bool is_default = value.is_null() || (value.is_boolean() && !value.get<bool>()) ||
                            (value.is_string() && value.get_ref<const std::string&>().empty());
    if (!is_default) object[key] = value;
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
Json encode(const RecordField& field) { return encode_field(field); }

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
  // As text, since many JSON readers round a number past 53 bits and none has infinity.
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

Json encode(const CApi& api) {
  return sparse({{"versions", encode(api.versions)},
                 {"extensions", encode(api.extensions)},
                 {"typedefs", encode(api.typedefs)},
                 {"handles", encode(api.handles)},
                 {"records", encode(api.records)},
                 {"vectors", encode(api.vectors)},
                 {"constants", encode(api.constants)},
                 {"functions", encode(api.functions)}});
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
            return sparse({{"kind", "object"}, {"name", t.class_name}, {"nullable", t.nullable}});
          },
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
                 {"optional", parameter.optional}});
}

Json encode(const Method& method) {
  constexpr std::array kKinds{"instance", "property", "static", "constructor"};
  return sparse({{"name", method.name},
                 {"kind", name_of(method.kind, kKinds)},
                 {"flat_function", method.flat_function},
                 {"parameters", encode(method.parameters)},
                 {"result", encode(method.result)},
                 {"allocates", method.allocates},
                 {"safety", method.safety},
                 {"deprecated", method.deprecated},
                 {"summary", method.summary},
                 {"c_name", method.c_name},
                 {"url", method.url}});
}

Json encode(const Class& item) {
  return sparse({{"name", item.name},
                 {"base", item.base},
                 {"abstract", item.is_abstract},
                 {"kind", item.kind},
                 {"built_in", item.built_in},
                 {"summary", item.summary},
                 {"c_name", item.c_name},
                 {"methods", encode(item.methods)}});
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
                 {"members", members}});
}

Json encode(const Record& record) {
  return sparse({{"name", record.name},
                 {"flat_struct", record.flat_struct},
                 {"size", record.size},
                 {"alignment", record.alignment},
                 {"c_name", record.c_name},
                 {"fields", encode(record.fields)}});
}

Json encode(const PropertyKey& key) {
  return sparse({{"name", key.name},
                 {"key", std::to_string(key.key)},
                 {"type", encode(key.type)},
                 {"c_name", key.c_name}});
}

Json encode(const PropertyList& list) {
  return sparse({{"name", list.name}, {"c_name", list.c_name}, {"keys", encode(list.keys)}});
}

template <class Item>
Json encode(const std::vector<Item>& items) {
  Json array = Json::array();
  for (const Item& item : items) array.push_back(encode(item));
  return array;
}

Json encode_coverage(const std::map<std::string, Coverage>& coverage) {
  constexpr std::array kStatuses{"generated", "by_hand", "raw_only", "unexplained"};
  Json array = Json::array();
  for (const auto& [name, entry] : coverage) {
    array.push_back(sparse({{"name", name},
                            {"status", name_of(entry.status, kStatuses)},
                            {"flat_functions", encode(entry.flat_functions)},
                            {"reason", entry.reason}}));
  }
  return array;
}

/// Gives each declaration, method and member a line, so that a change to one is a change of one.
void print(const Json& value, bool is_listing, std::string& out) {
  if (!is_listing || value.empty()) {
    out += value.dump(-1, ' ', false, Json::error_handler_t::replace);
    return;
  }
  out += value.is_array() ? "[\n" : "{";
  const char* separator = "";
  for (const auto& [key, item] : value.items()) {
    out += std::exchange(separator, value.contains("name") ? "," : ",\n");
    if (value.is_array()) {
      print(item, item.contains("methods") || item.contains("members") || item.contains("keys"),
            out);
    } else {
      out += '"' + key + "\":";
      print(item, item.is_structured(), out);
    }
  }
  out += value.is_array() ? "\n]" : "}";
}

}  // namespace

OutputFiles emit_api_json(const Api& api) {
  Json root = sparse({{"notice", kGeneratedNotice}, {"format", kApiJsonFormat}});
  root["raw"] = encode(api.raw);
  root["flat"] = encode(api.flat);
  root["surface"] = sparse({{"enumerations", encode(api.surface.enumerations)},
                            {"records", encode(api.surface.records)},
                            {"property_lists", encode(api.surface.property_lists)},
                            {"classes", encode(api.surface.classes)}});
  root["coverage"] = encode_coverage(api.coverage);
  root["requirements"] = encode(api.requirements);
  std::string text;
  print(root, true, text);
  return {{"bindings/api.json", text + '\n'}};
}

}  // namespace clframe::gen
