#include "annotate/catalog.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace clframe::gen {
namespace {

constexpr std::uint64_t kWord = 8;

// Returns the short name, or the whole name if an earlier member already has that short name.
std::string unique_name(std::set<std::string>& taken, std::string name, const std::string& whole) {
  if (!taken.insert(name).second) name = whole;
  return name;
}

Primitive widened(Primitive primitive) {
  if (size_of(primitive) == kWord) return is_signed(primitive) ? Primitive::I64 : Primitive::U64;
  return is_signed(primitive) ? Primitive::I32 : Primitive::U32;
}

/// Returns the pointer fields that a record's rule declares to be bare addresses.
std::set<std::string> address_fields(const CRecord& source, const config::Node& rule,
                                     const config::Reader& reader) {
  std::set<std::string> names;
  for (const config::Node& name : reader.scalars(rule)) {
    const auto field = std::ranges::find(source.fields, name.scalar, &CField::name);
    if (field != source.fields.end() && c_spelling(field->type).ends_with("void*")) {
      names.insert(name.scalar);
    } else {
      reader.diagnostics().error(
          name.location, fmt::format("{} has no void* field '{}'", source.name, name.scalar));
    }
  }
  return names;
}

template <class Map>
auto values_of(const Map& map) {
  std::vector<typename Map::mapped_type> values;
  values.reserve(map.size());
  for (const auto& entry : map) values.push_back(entry.second);
  return values;
}

}  // namespace

bool check_identifier(const config::Node& node, Diagnostics& diagnostics) {
  const auto is_letter = [](char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); };
  const std::string& name = node.scalar;
  const bool good = !name.empty() && is_letter(name[0]) && std::ranges::all_of(name, [&](char c) {
    return is_letter(c) || c == '_' || (c >= '0' && c <= '9');
  });
  if (!good) {
    diagnostics.error(node.location, fmt::format("'{}' is not a name: it takes a letter, then "
                                                 "letters, digits and underscores",
                                                 name));
  }
  return good;
}

Catalog::Catalog(const Index& index, const CApi& runtime, const config::Node& config,
                 const config::Reader& reader)
    : index_(&index), runtime_(&runtime), config_(&config), reader_(&reader) {
  read_classes();
  check_type_rules();
  named(kErrorGroup);
}

void Catalog::check_type_rules() {
  for (const std::string section : {"enumerations", "records", "property_lists"}) {
    for (const config::Entry& entry : reader_->map((*config_)[section])) {
      if (section == "property_lists") {
        reader_->allow(entry.value, {"name", "same_as", "keys"});
      } else if (section == "enumerations") {
        reader_->allow(entry.value, {"name", "same_as", "prefix"});
      } else {
        reader_->allow(entry.value, {"name", "same_as", "addresses"});
      }
      if (entry.value["name"]) check_identifier(entry.value["name"], reader_->diagnostics());
      if (index_->find_typedef(entry.key) == nullptr && index_->find_record(entry.key) == nullptr) {
        reader_->diagnostics().unused(entry.location,
                                      fmt::format("the headers have no type '{}'", entry.key));
      } else if (section == "property_lists") {
        property_list(entry.key);
      }
    }
  }
}

std::string Catalog::canonical(const char* section, const std::string& name) const {
  const std::string other = reader_->text((*config_)[section][name]["same_as"]);
  const bool exists =
      index_->find_typedef(other) != nullptr || index_->find_record(other) != nullptr;
  return exists ? other : name;
}

std::string Catalog::type_name(const char* section, const std::string& name) const {
  const std::string chosen = reader_->text((*config_)[section][name]["name"]);
  return chosen.empty() ? pascal_case(without_cl(name)) : chosen;
}

bool Catalog::runtime_takes(const std::string& name, std::optional<Primitive> same) const {
  const std::string flat = "clf_" + snake_case(name);
  return std::ranges::count(runtime_->records, flat, &CRecord::name) != 0 ||
         std::ranges::any_of(runtime_->typedefs, [&](const CTypedef& each) {
           return each.name == flat && each.target.primitive != same;
         });
}

std::optional<Type> Catalog::of(const CType& type) {
  if (type.base == TypeBase::Function || type.base == TypeBase::Vector) return std::nullopt;
  if (std::optional<Type> known = named(type.name)) return known;
  if (type.base != TypeBase::Primitive || type.primitive == Primitive::Void) return std::nullopt;
  return Type{type::Number{type.primitive == Primitive::Char ? Primitive::I8 : type.primitive}};
}

std::optional<Type> Catalog::named(const std::string& name) {
  // A name such as "a|b" stands for the type a, or for b in a release of the headers that lacks a.
  if (name.find('|') != std::string::npos) {
    for (const std::string& each : split(name, "|")) {
      if (std::optional<Type> type = named(each)) return type;
    }
    return std::nullopt;
  }
  static const std::map<std::string, Primitive> primitives{{"size_t", Primitive::Size},
                                                           {"intptr_t", Primitive::IntPtr}};
  if (const auto found = primitives.find(name); found != primitives.end()) {
    return Type{type::Number{found->second}};
  }
  if (name == kErrorGroup || name == kExecutionStatusGroup) {
    return enumeration(name, Primitive::I32, false);
  }
  if (find_class(name) != nullptr) return Type{type::Object{name}};
  if (const auto found = records_.find(name);
      found != records_.end() && !found->second.summary.empty()) {
    return Type{type::Record{name}};
  }
  if (const auto found = class_of_handle_.find(name); found != class_of_handle_.end()) {
    return Type{type::Object{found->second}};
  }
  if (name == "address" || index_->is_handle(name)) return Type{type::Address{}};
  if (const CRecord* source = index_->find_record(canonical("records", name))) {
    return record_type(*source);
  }
  const CTypedef* alias = index_->find_typedef(canonical("enumerations", name));
  if (alias == nullptr || alias->target.pointers != 0) return std::nullopt;
  if (alias->target.base != TypeBase::Primitive) {
    return alias->target.name == name ? std::nullopt : of(alias->target);
  }
  if (index_->derives_from(name, "cl_bool")) return Type{type::Boolean{}};
  if (index_->stem(name) == "cl_version") return Type{type::PackedVersion{}};
  const Primitive primitive = alias->target.primitive;
  if (primitive == Primitive::Void) return std::nullopt;
  const bool is_flags = alias->is_bitfield && alias->name != "cl_bitfield";
  const bool is_integer = primitive != Primitive::F32 && primitive != Primitive::F64;
  if (is_flags ||
      (is_integer && gen::size_of(primitive) >= 4 && !index_->group(alias->name).empty())) {
    return enumeration(alias->name, widened(primitive), is_flags);
  }
  return Type{type::Number{primitive == Primitive::Char ? Primitive::I8 : primitive}};
}

Type Catalog::enumeration(const std::string& group, Primitive primitive, bool is_flags) {
  std::string name = type_name("enumerations", group);
  if (runtime_takes(name, primitive)) name.insert(0, "Cl");
  const auto [entry, is_new] = enumerations_.try_emplace(name);
  Enumeration& made = entry->second;
  if (is_new) {
    const bool is_typedef = index_->find_typedef(group) != nullptr;
    made = {name, is_flags, primitive, is_typedef ? group : "", {}};
    std::vector<const CConstant*> members = index_->group(group);
    if (group == kErrorGroup) {
      for (const CConstant& own : runtime_->constants) {
        if (static_cast<std::int64_t>(bits_of(own)) < 0) members.push_back(&own);
      }
    }
    // A member's name leaves out the words of its type's name, or those of the `prefix` rule.
    std::string owner = is_typedef ? group : "";
    if (const config::Node& prefix = (*config_)["enumerations"][group]["prefix"]) {
      owner = reader_->text(prefix) + index_->suffix(group);
    }
    std::set<std::string> taken;
    for (const CConstant* member : members) {
      const std::string brief = index_->short_name(member->name, owner);
      made.members.push_back({unique_name(taken, upper_case(brief), upper_case(member->name)),
                              bits_of(*member), member->name});
    }
  }
  return {type::Enumeration{name, made.primitive}};
}

std::optional<Type> Catalog::record_type(const CRecord& source) {
  const std::string name = type_name("records", source.name);
  if (records_.contains(name)) return Type{type::Record{name}};
  if (source.is_union || source.fields.empty()) return std::nullopt;
  Record made{
      name,
      "clf_" + (runtime_takes(without_cl(source.name)) ? source.name : without_cl(source.name)),
      source.size,
      source.alignment,
      source.name,
      {}};
  const std::set<std::string> addresses =
      address_fields(source, (*config_)["records"][source.name]["addresses"], *reader_);
  std::set<std::string> taken;
  for (const CField& field : source.fields) {
    const bool is_address = addresses.contains(field.name);
    if (!is_address && (field.type.pointers != 0 || field.type.base == TypeBase::Record))
      return std::nullopt;
    std::optional<Type> type = is_address ? Type{type::Address{}} : of(field.type);
    if (field.type.array_length != 0) {
      if (field.type.primitive != Primitive::Char) return std::nullopt;
      type = Type{type::Text{}};
    }
    if (!type) return std::nullopt;
    if (auto* object = std::get_if<type::Object>(&type->kind)) object->nullable = true;
    // The members of an anonymous union are different names for one field. The record takes the
    // last, which is the newest.
    if (!made.fields.empty() && made.fields.back().offset == field.offset) {
      if (made.fields.back().size != field.size) return std::nullopt;
      made.fields.pop_back();
    }
    const std::string whole = snake_case(field.name);
    made.fields.push_back({unique_name(taken, index_->short_name(whole, source.name), whole), *type,
                           field.offset, field.size});
  }
  records_[name] = std::move(made);
  return Type{type::Record{name}};
}

Type Catalog::gather(const std::string& name, std::vector<RecordField> fields) {
  std::uint64_t end = 0;
  std::uint64_t alignment = 1;
  for (RecordField& field : fields) {
    field.size = size_of(field.type);
    field.offset = (end + field.size - 1) / field.size * field.size;
    end = field.offset + field.size;
    alignment = std::max(alignment, field.size);
  }
  const std::uint64_t size = (end + alignment - 1) / alignment * alignment;
  records_[name] = {name, "clf_" + snake_case(name), size, alignment, "", std::move(fields)};
  return {type::Record{name}};
}

std::uint64_t Catalog::size_of(const Type& type) const {
  if (const auto* number = as<type::Number>(type)) return gen::size_of(number->primitive);
  if (const auto* choice = as<type::Enumeration>(type)) return gen::size_of(choice->primitive);
  if (const auto* made = as<type::Record>(type)) return record(made->name).size;
  const bool is_narrow =
      as<type::Boolean>(type) != nullptr || as<type::PackedVersion>(type) != nullptr;
  return is_narrow ? 4 : kWord;
}

std::optional<std::string> Catalog::property_list(const std::string& typedef_name) {
  const std::string c_name = canonical("property_lists", typedef_name);
  const config::Node& rules = (*config_)["property_lists"];
  const auto rule = std::ranges::min_element(rules.entries, {}, [&](const config::Entry& each) {
    return each.key == c_name ? 0 : index_->stem(each.key) == c_name ? 1 : 2;
  });
  const bool has_rule =
      rule != rules.entries.end() && (rule->key == c_name || index_->stem(rule->key) == c_name);
  if (!has_rule && !index_->derives_from(c_name, "cl_properties")) return std::nullopt;
  std::string name = type_name("property_lists", c_name);
  if (!lists_.contains(name)) {
    PropertyList list{name, c_name, {}};
    if (has_rule) {
      for (const config::Entry& key : reader_->map(rule->value["keys"])) add_key(list, key);
    }
    lists_[name] = std::move(list);
  }
  return name;
}

void Catalog::add_key(PropertyList& list, const config::Entry& entry) {
  Diagnostics& diagnostics = reader_->diagnostics();
  const bool is_nested = entry.value.kind == config::Node::Kind::Map;
  if (is_nested) reader_->allow(entry.value, {"list_of", "end"});
  const std::string type_text = reader_->text(is_nested ? entry.value["list_of"] : entry.value);
  const CConstant* end =
      index_->find_constant(reader_->text(is_nested ? entry.value["end"] : config::Node{}));
  const CConstant* key = index_->find_constant(entry.key);
  if (key == nullptr || (is_nested && end == nullptr)) {
    diagnostics.unused(entry.location, fmt::format("the headers have no constant '{}', or none "
                                                   "that ends its list",
                                                   entry.key));
    return;
  }
  const std::optional<Type> type = named(type_text);
  if (!type || as<type::Record>(*type) != nullptr || as<type::PackedVersion>(*type) != nullptr) {
    std::vector<std::string> known{"address", "size_t"};
    for (const CTypedef& each : index_->api().typedefs) known.push_back(each.name);
    const std::string message = fmt::format("'{}' is not a type that a property can have{}",
                                            type_text, did_you_mean(type_text, known));
    diagnostics.warning(entry.value.location, message);
    diagnostics.unused(entry.value.location, message);
    return;
  }
  const std::string name = lower_case(index_->short_name(key->name, list.c_name));
  for (const PropertyKey& other : list.keys) {
    if (other.key == bits_of(*key) || other.name == name) {
      diagnostics.error(entry.location, fmt::format("{} conflicts with {}: they have the same "
                                                    "value or name",
                                                    entry.key, other.c_name));
      return;
    }
  }
  list.keys.push_back({name, bits_of(*key), is_nested ? list_of(*type) : *type, key->name});
  if (is_nested) list_ends_.push_back({list.name, bits_of(*key), bits_of(*end)});
}

Surface Catalog::surface() const {
  return {values_of(enumerations_), values_of(records_), values_of(lists_), classes_};
}

}  // namespace clframe::gen
