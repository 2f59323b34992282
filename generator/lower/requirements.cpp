#include "lower/requirements.hpp"

#include <fmt/core.h>

#include <map>
#include <set>

namespace clframe::gen {
namespace {

/// The words, which the library searches by bisection and so needs in order.
class Words {
 public:
  void add(const std::string& name, std::string_view definition) {
    // FNV-1a is enough, since the hash only has to catch accidents.
    std::uint32_t hash = 2166136261U;
    for (const char c : definition) hash = (hash ^ static_cast<unsigned char>(c)) * 16777619U;
    words_.insert(fmt::format("{}:{:08x}", name, hash));
  }
  [[nodiscard]] std::vector<std::string> sorted() const { return {words_.begin(), words_.end()}; }

 private:
  std::set<std::string> words_;
};

/// Spells a type with its primitive too, because a typedef may keep its name and change its width.
std::string resolved(const CType& type) {
  return c_spelling(type) + "=" + c_spelling(type.primitive);
}

void add_functions(Words& words, const CApi& flat) {
  std::map<std::string, std::string> layouts;
  for (const CRecord& each : flat.records) {
    for (const CField& field : each.fields)
      layouts[each.name] += fmt::format("{}@{};", c_spelling(field.type), field.offset);
  }
  for (const CFunction& function : flat.functions) {
    std::string signature = c_spelling(function.signature.result);
    for (const CParameter& parameter : function.signature.parameters) {
      const CType& type = parameter.type;
      signature += "," + c_spelling(type) + layouts[type.name];
      if (type.base == TypeBase::Primitive && type.name.starts_with("clf_"))
        words.add("type/" + type.name, c_spelling(type.primitive));
    }
    words.add(function.name, signature);
  }
}

void add_structs(Words& words, const CApi& flat) {
  for (const CRecord& record : flat.records) {
    std::string layout = fmt::format("{},{}", record.size, record.alignment);
    for (const CField& field : record.fields)
      layout += fmt::format(";{} {}@{}", resolved(field.type), field.name, field.offset);
    words.add("struct/" + record.name, layout);
  }
}

void add_constants(Words& words, const CApi& flat) {
  for (const CConstant& constant : flat.constants) {
    words.add("constant/" + constant.name,
              std::visit([](const auto& each) { return fmt::format("{}", each); }, constant.value));
  }
}

/// Spells a type as the ABI stores it, and for a list its elements, which no signature shows.
std::string stored_form(const Type& type, const Lowering& lowering) {
  const auto* list = std::get_if<type::List>(&type.kind);
  return list != nullptr ? resolved(lowering.stored(*list->element)) + "[]"
                         : resolved(lowering.stored(type));
}

void add_classes(Words& words, const Surface& surface, const Lowering& lowering) {
  for (const Class& owner : surface.classes) {
    words.add("class/" + owner.name, fmt::format("{},{}", owner.kind, owner.base));
    for (const Method& method : owner.methods) {
      if (method.result && std::holds_alternative<type::List>(method.result->kind))
        words.add("result/" + method.flat_function, stored_form(*method.result, lowering));
    }
  }
}

/// The library turns an id in a property list into a handle only under a key that it knows.
void add_keys(Words& words, const Surface& surface, const Lowering& lowering) {
  for (const PropertyList& list : surface.property_lists) {
    for (const PropertyKey& key : list.keys) {
      words.add(fmt::format("key/{}.{}", list.name, key.name),
                fmt::format("{},{}", key.key, stored_form(key.type, lowering)));
    }
  }
}

}  // namespace

std::vector<std::string> requirements(const Surface& surface, const CApi& flat,
                                      const Lowering& lowering) {
  Words words;
  add_functions(words, flat);
  add_structs(words, flat);
  add_constants(words, flat);
  add_classes(words, surface, lowering);
  add_keys(words, surface, lowering);
  return words.sorted();
}

}  // namespace clframe::gen
