// The tables that the runtime's base/tables.hpp declares.
#include <algorithm>

#include "emit/c/c.hpp"
#include "model/shim.hpp"
#include "support/text.hpp"

namespace clframe::gen::c {
namespace {

std::string packed(const Version& version) {
  return fmt::format("{{{}, {}, {}}}", version.major, version.minor, version.patch);
}

std::string two_functions(std::vector<std::string> names) {
  names.resize(2, "None");
  return fmt::format("{{Fn::{}, Fn::{}}}", names[0], names[1]);
}

template <class Items, class Row>
void table(Writer& out, const char* type, const char* name, const Items& items, const Row& row) {
  out.gap();
  out.open("std::span<const {}> {}() {{", type, name);
  out.open("static constexpr {} rows[] = {{", type);
  for (const auto& item : items) out.line("{},", row(item));
  out.close("};");
  out.line("return rows;");
  out.close("}");
}

void property_lists(Writer& out, const Api& api) {
  for (const PropertyList& list : api.surface.property_lists) {
    out.gap();
    if (!list.keys.empty()) {
      out.open("static constexpr KeyInfo kKeysOf{}[] = {{", list.name);
      for (const PropertyKey& key : list.keys) {
        const auto* inner = std::get_if<type::List>(&key.type.kind);
        const auto* object =
            std::get_if<type::Object>(&(inner != nullptr ? *inner->element : key.type).kind);
        const auto end = std::ranges::find_if(api.shim->list_ends, [&](const ListEnd& each) {
          return each.list == list.name && each.key == key.key;
        });
        out.line("{{{:#x}, {}, Kind::{}, {}, {:#x}}},", key.key, literal(key.c_name),
                 object != nullptr ? object->class_name : "None", inner != nullptr,
                 inner != nullptr ? end->end : 0);
      }
      out.close("};");
    }
    out.line("const ListInfo k{}{{{}}};", list.name,
             list.keys.empty() ? "" : "kKeysOf" + list.name);
  }
}

}  // namespace

OutputFiles tables(const Api& api) {
  Writer header = new_file();
  header.line("#pragma once\n\n#include \"base/tables.hpp\"\n\nnamespace clframe {\n");
  for (const PropertyList& list : api.surface.property_lists)
    header.line("extern const ListInfo k{};", list.name);
  header.line("\n}  // namespace clframe");

  Writer out = new_file();
  out.line("#include \"property_lists.hpp\"\n\nnamespace clframe {");
  table(out, "FunctionInfo", "function_table", api.shim->gates, [](const Gate& gate) {
    return fmt::format("{{{}, {}, {}, {}, {}, {}, {}}}", literal(gate.function), packed(gate.since),
                       packed(gate.until.value_or(Version{})), literal(gate.instead),
                       literal(gate.extension), packed(gate.oldest),
                       packed(gate.next_break.value_or(Version{})));
  });
  table(out, "KindInfo", "kind_table", api.shim->kinds, [&](const KindFunctions& kind) {
    const Class& owner = *std::ranges::find(api.surface.classes, kind.class_name, &Class::name);
    return fmt::format("{{Kind::{0}, \"{0}\", Kind::{1}, {2}, {3}}}", owner.name,
                       owner.base.empty() ? "None" : owner.base, two_functions(kind.retain),
                       two_functions(kind.release));
  });
  const auto errors =
      std::ranges::find(api.surface.enumerations, pascal_case(kErrorGroup), &Enumeration::name);
  table(out, "ErrorInfo", "error_table", errors->members, [](const Enumerator& member) {
    return fmt::format("{{{}, {}}}", static_cast<std::int64_t>(member.bits),
                       literal(member.c_name));
  });
  table(out, "std::string_view", "offered_requirements", api.requirements, literal);
  property_lists(out, api);
  out.line("\n}  // namespace clframe");
  return {{"runtime/generated/property_lists.hpp", header.text()},
          {"runtime/generated/tables.cpp", out.text()}};
}

}  // namespace clframe::gen::c
