// Enumerations, records and property lists.
#include <algorithm>

#include "emit/rust/c_declarations.hpp"
#include "emit/rust/layers.hpp"
#include "emit/rust/naming.hpp"
#include "emit/rust/types.hpp"

namespace clframe::gen::rust {
namespace {

void write_c_name(Writer& out, std::string_view what, const std::string& c_name) {
  if (!c_name.empty())
    out.line("/// {} `{}`.\n#[doc(alias = {})]", what, c_name, rust::quoted(c_name));
}

void write_enumeration(Writer& out, const Enumeration& enumeration) {
  out.open(enumeration.is_flags ? "flags! {" : "enumeration! {");
  out.line("/// {}", enumeration.is_flags
                         ? "Flags, to be joined with `|`. Bits with no name here are kept."
                         : "One of a set of values. A value with no name here is kept.");
  write_c_name(out, "In C, it is", enumeration.c_name);
  out.open("{}({}) {{", type_name(enumeration.name), primitive_name(enumeration.primitive));
  for (const Enumerator& member : enumeration.members) {
    const std::string value = is_signed(enumeration.primitive)
                                  ? std::to_string(static_cast<std::int64_t>(member.bits))
                                  : fmt::format("0x{:X}", member.bits);
    out.line("{} = {}, {};", identifier(member.name), value, rust::quoted(member.c_name));
  }
  out.close("}");
  out.close("}");
}

template <class... Kinds>
bool holds(const Record& record) {
  return std::ranges::any_of(
      record.fields, [](const RecordField& field) { return (is<Kinds>(field.type) || ...); });
}

bool holds_float(const Record& record) {
  return std::ranges::any_of(record.fields, [](const RecordField& field) {
    const auto* number = std::get_if<type::Number>(&field.type.kind);
    return number != nullptr &&
           (number->primitive == Primitive::F32 || number->primitive == Primitive::F64);
  });
}

void write_conversions(Writer& out, const Record& record) {
  const std::string name = type_name(record.name);
  const std::string flat = "abi::" + c_type_name(record.flat_struct);
  out.open("impl FromFlat for {} {{", name);
  out.line("type Flat = {};", flat);
  out.gap();
  out.line("#[allow(unused_variables)]");
  out.open("unsafe fn from_flat(flat: Self::Flat, origin: Origin) -> Self {");
  out.open("Self {");
  for (const RecordField& field : record.fields) {
    out.line(field.is_inline_text() ? "{0}: text_of_array(&flat.{0}),"
                                    : "{0}: unsafe {{ FromFlat::from_flat(flat.{0}, origin) }},",
             identifier(field.name));
  }
  out.close("}");
  out.close("}");
  out.close("}");
  out.gap();
  out.open("impl {} {{", name);
  out.line("#[allow(dead_code)]");
  out.open("pub(crate) fn to_flat(&self) -> Result<{}> {{", flat);
  out.open("Ok({} {{", flat);
  for (const RecordField& field : record.fields) {
    const std::string value = "self." + identifier(field.name);
    out.line("{}: {},", identifier(field.name),
             field.is_inline_text() ? fmt::format("inline_text(&{}, {})?", value,
                                                  rust::quoted(record.name + '.' + field.name))
                                    : flat_value(field.type, value));
  }
  out.line("..Default::default()");
  out.close("})");
  out.close("}");
  out.close("}");
}

void write_record(Writer& out, const Record& record) {
  const std::string name = type_name(record.name);
  // A raw pointer has no default before Rust 1.88.
  const bool derives_default = !holds<type::Address>(record);
  write_text(out, record.summary.empty() ? "A plain value, whose fields are zero by default."
                                         : record.summary);
  write_c_name(out, "In C, it is", record.c_name);
  out.line("#[derive(Clone, {}Debug, {}PartialEq{})]",
           holds<type::Object, type::Text>(record) ? "" : "Copy, ",
           derives_default ? "Default, " : "", holds_float(record) ? "" : ", Eq, Hash");
  out.open("pub struct {} {{", name);
  for (const RecordField& field : record.fields) {
    write_text(out, field.summary);
    out.line("pub {}: {},", identifier(field.name), owned_type(field.type));
  }
  out.close("}");
  out.gap();
  if (!derives_default) {
    out.open("impl Default for {} {{", name);
    out.open("fn default() -> Self {");
    out.line("unsafe { Self::from_flat(Default::default(), std::panic::Location::caller()) }");
    out.close("}");
    out.close("}");
    out.gap();
  }
  write_conversions(out, record);
}

void write_key_summary(Writer& out, const PropertyKey& key) {
  if (key.summary.empty()) return;
  write_text(out, key.summary);
  out.line("///");
}

void write_key(Writer& out, const PropertyKey& key) {
  const bool is_list = is<type::List>(key.type);
  const auto* object = std::get_if<type::Object>(&element_of(key.type).kind);
  const bool is_address = is<type::Address>(element_of(key.type));
  const std::string element =
      object != nullptr ? type_name(object->class_name) : owned_type(element_of(key.type));
  const char* const storage = object != nullptr ? "objects" : "words";

  out.gap();
  write_key_summary(out, key);
  out.line("/// `{}`, if it is set.", key.c_name);
  out.open("pub fn {}(&self) -> Option<{}> {{", getter_name(key),
           is_list ? "Vec<" + element + ">" : element);
  out.line("self.0.{}(0x{:X}){}", storage, key.key, is_list ? "" : "?.pop()");
  out.close("}");

  std::string declared = is_list ? "&[" + element + "]" : element;
  if (object != nullptr) declared = is_list ? "&[impl AsRef<" + element + ">]" : '&' + element;
  out.gap();
  write_key_summary(out, key);
  out.line("/// Sets `{}`.", key.c_name);
  if (is_address) {
    out.line("///\n/// # Safety\n///");
    write_text(out,
               "The driver follows this address. It must be valid whenever the list, or a clone of "
               "it, is used, and for as long as the driver needs it.");
  }
  out.line("#[doc(alias = {})]", rust::quoted(key.c_name));
  out.open("pub {}fn {}(self, value: {}) -> Self {{", is_address ? "unsafe " : "", setter_name(key),
           declared);
  out.line("Self(self.0.with_{}::<{}>(0x{:X}, {}))", storage, element, key.key,
           is_list ? "value" : "&[value]");
  out.close("}");
}

void write_property_list(Writer& out, const PropertyList& list) {
  out.open("property_list! {");
  out.line("/// A property list. Start from `new`, and set each key with its `with_` method.");
  write_c_name(out, "In C, it is an array of", list.c_name);
  out.open("{} {{", type_name(list.name));
  for (const PropertyKey& key : list.keys) {
    const Type& element = element_of(key.type);
    const char* holds = is<type::Address>(element) ? "Addresses" : "Numbers";
    if (is<type::Object>(element)) holds = "Objects";
    out.line("{} = 0x{:X}, {};", getter_name(key), key.key, holds);
  }
  out.close("}");
  out.close("}");
  if (list.keys.empty()) return;
  out.gap();
  out.open("impl {} {{", type_name(list.name));
  for (const PropertyKey& key : list.keys) write_key(out, key);
  out.close("}");
}

template <class Item>
OutputFile file_of(std::string_view module, const std::vector<Item>& items,
                   void (*write)(Writer&, const Item&), std::string_view attributes = {}) {
  Writer out = begin_file();
  if (!attributes.empty()) out.line("{}\n", attributes);
  out.line(kObjectImports);
  for (const Item& item : items) {
    out.gap();
    write(out, item);
  }
  return end_file(module, out);
}

}  // namespace

void emit_values(const Surface& surface, OutputFiles& files) {
  files.push_back(file_of("enumerations", surface.enumerations, write_enumeration));
  files.push_back(file_of("records", surface.records, write_record, "#![allow(missing_docs)]"));
  files.push_back(file_of("property_lists", surface.property_lists, write_property_list));
}

}  // namespace clframe::gen::rust
