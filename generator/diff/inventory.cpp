#include "diff/inventory.hpp"

#include <fmt/core.h>

#include <nlohmann/json.hpp>

#include "emit/json/api_json.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace clframe::gen {
namespace {

using Json = nlohmann::json;

constexpr std::size_t kMostMebibytes = 256;
constexpr int kMostDepth = 64;

std::string text(const Json& object, const char* key) { return object.at(key).get<std::string>(); }
std::uint64_t number(const Json& object, const char* key) { return object.at(key); }
const Json::array_t& list(const Json& object, const char* key) {
  return object.at(key).get_ref<const Json::array_t&>();
}

template <class Describe>
std::string joined(const Json::array_t& items, const Describe& describe) {
  std::vector<std::string> pieces;
  for (const Json& item : items) pieces.push_back(describe(item));
  return join(pieces, ", ");
}

std::string machine_signature(const Json& signature);

/// A C type without its typedef, since renaming one changes nothing for a caller.
std::string machine_type(const Json& type) {
  std::string result = type.contains("function") ? machine_signature(type.at("function"))
                                                 : type.value("primitive", type.value("name", ""));
  for (int i = std::min(type.value("pointers", 0), kMostDepth); i > 0; --i) result += '*';
  if (type.contains("array_length")) result += fmt::format("[{}]", number(type, "array_length"));
  return result;
}

std::string machine_signature(const Json& signature) {
  return fmt::format("{}({})", machine_type(signature.at("result")),
                     joined(list(signature, "parameters"), [](const Json& parameter) {
                       return machine_type(parameter.at("type"));
                     }));
}

std::string surface_type(const Json& type) {
  if (type.contains("element")) return fmt::format("list of {}", surface_type(type.at("element")));
  std::string result = type.value("name", type.value("primitive", text(type, "kind")));
  for (const char* flag : {"nullable", "writable", "held"}) {
    if (type.value(flag, false)) result = fmt::format("{} {}", flag, result);
  }
  for (const char* key : {"payload", "elements"}) {
    if (type.contains(key)) result += " of " + text(type, key);
  }
  return result;
}

std::string method_signature(const Json& method) {
  const std::string parameters = joined(list(method, "parameters"), [](const Json& parameter) {
    return fmt::format("{}{}: {}", text(parameter, "name"),
                       parameter.value("optional", false) ? "?" : "",
                       surface_type(parameter.at("type")));
  });
  return fmt::format("{}{} ({}){}", method.contains("safety") ? "unsafe " : "",
                     text(method, "kind"), parameters,
                     method.contains("result") ? " -> " + surface_type(method.at("result")) : "");
}

std::string size_and_alignment(const Json& type) {
  return fmt::format("size {}, alignment {}", number(type, "size"), number(type, "alignment"));
}

std::string layout(const Json& record, std::string (*describe)(const Json&)) {
  return size_and_alignment(record) + ": " + joined(list(record, "fields"), [&](const Json& field) {
           return fmt::format("{} {} at {}", describe(field.at("type")), text(field, "name"),
                              number(field, "offset"));
         });
}

/// Makes an item for which any change counts as a break.
InventoryItem fixed(const std::string& description) { return {description, description}; }

void add_c_api(const std::string& layer, const Json& api, Inventory& inventory) {
  const auto slot = [&](const char* kind, const Json& item) -> InventoryItem& {
    return inventory[fmt::format("{} {} {}", layer, kind, text(item, "name"))];
  };
  for (const Json& version : list(api, "versions")) {
    inventory["OpenCL " + version.get<std::string>()] = {};
  }
  for (const Json& item : list(api, "extensions")) {
    inventory["extension " + text(item, "name")] = {item.value("version", "no version") +
                                                    (item.value("beta", false) ? ", beta" : "")};
  }
  for (const Json& item : list(api, "typedefs")) {
    slot("type", item) = fixed(machine_type(item.at("type")));
  }
  for (const Json& item : list(api, "handles")) slot("type", item) = fixed("handle");
  for (const Json& item : list(api, "records"))
    slot("type", item) = fixed(layout(item, machine_type));
  for (const Json& item : list(api, "vectors"))
    slot("type", item) = fixed(size_and_alignment(item));
  for (const Json& item : list(api, "constants")) {
    const std::string value = machine_type(item.at("type")) + ' ' + text(item, "value");
    const bool is_expected_to_rise = text(item, "name").ends_with("_EXTENSION_VERSION");
    slot("constant", item) = {value, is_expected_to_rise ? "" : value};
  }
  for (const Json& item : list(api, "functions")) {
    const std::string deprecated = item.value("deprecated_in", "");
    slot("function", item) = {
        text(item, "declaration") + (deprecated.empty() ? "" : ", deprecated in " + deprecated),
        machine_signature(item)};
  }
}

void add_surface(const Json& surface, Inventory& inventory) {
  const auto slot = [&](const char* kind, const Json& owner, const Json& item) -> InventoryItem& {
    return inventory[fmt::format("{} {}.{}", kind, text(owner, "name"), text(item, "name"))];
  };
  for (const Json& item : list(surface, "enumerations")) {
    inventory["enumeration " + text(item, "name")] =
        fixed(text(item, "primitive") + (item.value("flags", false) ? " flags" : ""));
    for (const Json& member : list(item, "members")) {
      slot("member", item, member) = fixed(text(member, "value"));
    }
  }
  for (const Json& item : list(surface, "records")) {
    inventory["record " + text(item, "name")] = fixed(layout(item, surface_type));
  }
  for (const Json& item : list(surface, "property_lists")) {
    inventory["property list " + text(item, "name")] = {};
    for (const Json& key : list(item, "keys")) {
      slot("key", item, key) = fixed(text(key, "key") + ": " + surface_type(key.at("type")));
    }
  }
  for (const Json& item : list(surface, "classes")) {
    inventory["class " + text(item, "name")] =
        fixed(item.contains("base") ? "extends " + text(item, "base") : "");
    for (const char* key : {"methods", "generic_methods"}) {
      if (key != std::string_view("methods") && !item.contains(key)) continue;
      for (const Json& method : list(item, key))
        slot("method", item, method) = fixed(method_signature(method));
    }
  }
}

Inventory take_inventory(const std::string& source) {
  const Json root = Json::parse(source, [](int depth, Json::parse_event_t, const Json&) {
    if (depth > kMostDepth) throw std::runtime_error("it is nested too deeply");
    return true;
  });
  if (root.at("format") != kApiJsonFormat) {
    throw std::runtime_error(fmt::format("it has format {}, and clframe-gen reads format {}",
                                         root.at("format").dump(), kApiJsonFormat));
  }
  Inventory inventory;
  for (const char* layer : {"raw", "flat"}) add_c_api(layer, root.at(layer), inventory);
  add_surface(root.at("surface"), inventory);
  return inventory;
}

}  // namespace

std::optional<Inventory> read_inventory(const std::filesystem::path& file,
                                        Diagnostics& diagnostics) {
  const auto source = read_file(file, kMostMebibytes, diagnostics);
  if (!source) return std::nullopt;
  try {
    return take_inventory(*source);
  } catch (const Json::parse_error& failure) {
    diagnostics.error(locate(file.string(), *source, failure.byte - 1), "this is not valid JSON");
  } catch (const std::exception& failure) {
    // The messages of nlohmann-json start with a code in brackets, which tells the user nothing.
    std::string_view reason = failure.what();
    if (reason.starts_with('[')) reason.remove_prefix(reason.find(' ') + 1);
    diagnostics.error({file.string()}, fmt::format("can't read this as api.json: {}", reason));
  }
  return std::nullopt;
}

}  // namespace clframe::gen
