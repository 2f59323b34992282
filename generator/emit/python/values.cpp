// Enumerations, records and property lists.
#include "emit/python/modules.hpp"
#include "emit/python/names.hpp"
#include "emit/python/spelling.hpp"

namespace clframe::gen::python {
namespace {

Spelling spell_field(const Type& type) { return spell(type, {.classes = "_classes."}); }

std::string summary(std::string_view what, const std::string& c_name) {
  return c_name.empty() ? fmt::format("{}.", what) : fmt::format("{}: {}.", what, c_name);
}

void write_enumeration(Writer& out, const Enumeration& enumeration) {
  separate(out);
  out.open("class {}({}):", identifier(enumeration.name),
           enumeration.is_flags ? "_Flags" : "_Enumeration");
  docstring(out, {summary(enumeration.is_flags ? "Flags" : "An enumeration", enumeration.c_name)});
  out.gap();
  for (const Enumerator& member : enumeration.members) {
    const std::string value = is_signed(enumeration.primitive)
                                  ? fmt::format("{}", static_cast<std::int64_t>(member.bits))
                                  : fmt::format("0x{:X}", member.bits);
    out.line("{} = {}", identifier(member.name), value);
    if (!member.c_name.empty()) docstring(out, {member.c_name});
  }
  out.close();
}

/// Returns the default of a field, which is zero in the type that a result would have.
std::string zero(const RecordField& field, const Spelling& spelling) {
  const bool is_class = std::holds_alternative<type::Enumeration>(field.type.kind) ||
                        std::holds_alternative<type::PackedVersion>(field.type.kind);
  return is_class ? spelling.given + "(0)" : spelling.absent;
}

void write_record(Writer& out, const Record& record) {
  separate(out);
  out.line("@_dataclass(frozen=True)");
  out.open("class {}(_Record):", identifier(record.name));
  Section attributes{"Attributes"};
  for (const RecordField& field : record.fields)
    attributes.items.emplace_back(identifier(field.name), field.summary);
  docstring(
      out, {record.summary.empty() ? summary("An immutable value", record.c_name) : record.summary},
      attributes);
  out.gap();
  for (const RecordField& field : record.fields) {
    const Spelling spelling = spell_field(field.type);
    out.line(with_default(identifier(field.name), spelling.given, zero(field, spelling)));
    if (!field.summary.empty()) docstring(out, {field.summary});
  }
  out.gap();
  out.line("_size = {}", record.size);
  out.open("_fields = (");
  for (const RecordField& field : record.fields) {
    const bool is_text = field.is_inline_text();
    out.line("({}, {}, {}),", text_literal(identifier(field.name)),
             is_text ? fmt::format("_c.InlineText({})", field.size) : spell_field(field.type).codec,
             field.offset);
  }
  out.close(")");
  out.close();
}

std::string key_name(const PropertyKey& key) {
  return key.name == "unknown" ? "unknown_" : identifier(key.name);
}

void write_property_list(Writer& out, const PropertyList& list) {
  separate(out);
  out.line("@_dataclass(frozen=True, kw_only=True, repr=False)");
  out.open("class {}(_PropertyList):", identifier(list.name));
  docstring(out, {summary("A property list", list.c_name)});
  out.gap();
  for (const PropertyKey& key : list.keys) {
    const auto* values = std::get_if<type::List>(&key.type.kind);
    const std::string annotation =
        values != nullptr ? fmt::format("_Sequence[{}]", spell_field(*values->element).given)
                          : spell_field(key.type).given;
    out.line(with_default(key_name(key), annotation, "None"));
    if (!key.c_name.empty()) docstring(out, {key.summary, key.c_name});
  }
  out.gap();
  out.open("_keys = (");
  for (const PropertyKey& key : list.keys) {
    out.line("({}, {}, 0x{:X}),", text_literal(key_name(key)), spell_field(key.type).codec,
             key.key);
  }
  out.close(")");
  out.close();
}

}  // namespace

OutputFile enums_module(const Surface& surface) {
  Writer out = begin_module("Flags and enumerations. A value that has no name is kept.");
  out.line(
      "from .._enums import Enumeration as _Enumeration\nfrom .._enums import Flags as _Flags");
  for (const Enumeration& enumeration : surface.enumerations) write_enumeration(out, enumeration);
  return end_module("enums", out);
}

OutputFile records_module(const Surface& surface) {
  Writer out = begin_module("Records and property lists.");
  out.line(R"(from collections.abc import Sequence as _Sequence
from dataclasses import dataclass as _dataclass

from .. import _codecs as _c
from .._records import PropertyList as _PropertyList
from .._records import Record as _Record
from .._version import Version as _Version
from . import classes as _classes
from . import enums as _enums)");
  for (const Record& record : surface.records) write_record(out, record);
  for (const PropertyList& list : surface.property_lists) write_property_list(out, list);
  return end_module("records", out);
}

}  // namespace clframe::gen::python
