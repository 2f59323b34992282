#include "emit/c/query_table.hpp"

#include <algorithm>
#include <set>

#include "emit/c/c.hpp"
#include "support/text.hpp"

namespace clframe::gen::c {
namespace {

constexpr std::uint64_t kWordSize = 8;
constexpr std::uint64_t kSpanSize = 16;

template <class Item>
const Item& named(const std::vector<Item>& items, const std::string& name) {
  return *std::ranges::find(items, name, &Item::name);
}

/// Writes the constant that describes a type when the type is first met, and gives its name.
// NOLINTBEGIN(misc-no-recursion): lists and records hold other types.
class Shapes {
 public:
  Shapes(Writer& out, const Surface& surface) : out_(out), surface_(surface) {}

  std::string of(const Type& type) { return std::visit(*this, type.kind); }

  std::string operator()(const type::Boolean& /*type*/) { return plain("Boolean", 4); }
  std::string operator()(const type::Extent& /*type*/) { return plain("Unsigned", kWordSize); }
  std::string operator()(const type::PackedVersion& /*type*/) { return plain("Version", 4); }
  std::string operator()(const type::Address& /*type*/) { return plain("Unsigned", kWordSize); }
  std::string operator()(const type::Text& /*type*/) { return plain("Text", kSpanSize); }
  std::string operator()(const type::Bytes& /*type*/) { return plain("Bytes", kSpanSize); }
  // No query has one of these five types.
  std::string operator()(const type::Element& /*type*/) { return plain("Bytes", kSpanSize); }
  std::string operator()(const type::ElementType& /*type*/) { return plain("Unsigned", kWordSize); }
  std::string operator()(const type::Operands& /*type*/) { return plain("Bytes", kSpanSize); }
  std::string operator()(const type::HostMemory& /*type*/) { return plain("Bytes", kSpanSize); }
  std::string operator()(const type::Callback& /*type*/) { return plain("Unsigned", kWordSize); }

  std::string operator()(const type::Number& type) {
    return plain(form_of(type.primitive), size_of(type.primitive));
  }

  std::string operator()(const type::Object& type) {
    const bool has_name = type.class_name == "Platform" || type.class_name == "Device";
    return plain(has_name ? type.class_name : "OtherObject", kWordSize);
  }

  std::string operator()(const type::List& type) {
    const std::string element = of(*type.element);
    return shape("ListOf" + element, "List", kSpanSize, {part("", 0, element)});
  }

  std::string operator()(const type::Enumeration& type) {
    const Enumeration& all = named(surface_.enumerations, type.name);
    std::vector<std::string> parts;
    parts.reserve(all.members.size());
    for (const Enumerator& member : all.members) parts.push_back(part(member.name, member.bits));
    // One enumeration can be stored in several widths.
    const std::uint64_t size = size_of(type.primitive);
    return shape(fmt::format("{}In{}", type.name, size),
                 all.is_flags ? "Flags" : form_of(type.primitive), size, parts);
  }

  std::string operator()(const type::Record& type) {
    const Record& record = named(surface_.records, type.name);
    std::vector<std::string> parts;
    for (const RecordField& field : record.fields) {
      const bool is_text = std::holds_alternative<type::Text>(field.type.kind);
      parts.push_back(part(field.name, field.offset,
                           is_text ? plain("InlineText", field.size) : of(field.type)));
    }
    return shape(type.name + "Record", "Record", record.size, parts);
  }

  std::string operator()(const type::Properties& type) {
    const std::vector<PropertyKey>& keys = named(surface_.property_lists, type.name).keys;
    std::vector<std::string> parts;
    parts.reserve(keys.size());
    for (const PropertyKey& key : keys) parts.push_back(part(key.name, key.key, of(key.type)));
    return shape(type.name + "Keys", "Properties", kSpanSize, parts);
  }

 private:
  static std::string form_of(Primitive primitive) {
    if (primitive == Primitive::F32 || primitive == Primitive::F64) return "Real";
    return is_signed(primitive) ? "Signed" : "Unsigned";
  }

  static std::string part(const std::string& name, std::uint64_t number,
                          const std::string& shape = "") {
    return fmt::format("{{{}, {:#x}, {}}}", literal(name), number,
                       shape.empty() ? "nullptr" : "&k" + shape);
  }

  std::string plain(const std::string& form, std::uint64_t size) {
    return shape(fmt::format("{}{}", form, size), form, size, {});
  }

  std::string shape(const std::string& name, const std::string& form, std::uint64_t size,
                    const std::vector<std::string>& parts) {
    if (!written_.insert(name).second) return name;
    if (!parts.empty())
      out_.list(fmt::format("constexpr Part kPartsOf{}[] = {{", name), parts, "};");
    out_.list(
        fmt::format("constexpr Shape k{}{{", name),
        {"Shape::Form::" + form, std::to_string(size), parts.empty() ? "{}" : "kPartsOf" + name},
        "};");
    return name;
  }

  Writer& out_;
  const Surface& surface_;
  std::set<std::string> written_;
};
// NOLINTEND(misc-no-recursion)

void write_table(Writer& out, Shapes& shapes, const Class& owner) {
  std::vector<std::vector<std::string>> rows;
  out.gap();
  for (const Method& method : owner.methods) {
    if (method.kind != MethodKind::Property || method.c_name.empty() || !method.result) continue;
    rows.push_back({literal(method.c_name), fmt::format("ask<{}>", method.flat_function),
                    "&k" + shapes.of(*method.result)});
  }
  out.gap();
  out.open("std::span<const Query> of_{}() {{", snake_case(owner.name));
  if (rows.empty()) {
    out.line("return {};");
  } else {
    out.open("static constexpr Query rows[] = {");
    for (const std::vector<std::string>& row : rows) out.list("{", row, "},");
    out.close("};");
    out.line("return rows;");
  }
  out.close("}");
}

}  // namespace

OutputFile query_table(const Surface& surface) {
  Writer out = new_file();
  out.line("#include \"report/query_table.hpp\"\n\n#include <clframe/clframe.h>\n");
  out.line("namespace clframe::query_table {");
  Shapes shapes(out, surface);
  for (const Class& owner : surface.classes) {
    if (owner.name == "Platform" || owner.name == "Device") write_table(out, shapes, owner);
  }
  out.line("\n}  // namespace clframe::query_table");
  return {"runtime/generated/query_table.cpp", out.text()};
}

}  // namespace clframe::gen::c
