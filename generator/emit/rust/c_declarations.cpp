#include "emit/rust/c_declarations.hpp"

#include <algorithm>
#include <cmath>

#include "emit/rust/naming.hpp"
#include "support/text.hpp"

namespace clframe::gen::rust {
namespace {

constexpr std::uint64_t kPointerSize = 8;

std::uint64_t round_up(std::uint64_t value, std::uint64_t step) {
  return (value + step - 1) / step * step;
}

std::string float_literal(double value, Primitive primitive) {
  const std::string type = primitive_name(primitive);
  if (std::isnan(value)) return type + "::NAN";
  if (std::isinf(value)) return type + (value < 0 ? "::NEG_INFINITY" : "::INFINITY");
  const std::string digits = primitive == Primitive::F32
                                 ? fmt::format("{}", static_cast<float>(value))
                                 : fmt::format("{}", value);
  return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

std::string literal(const CConstant& constant) {
  const CType& type = constant.type;
  // A char needs a cast because its sign differs between targets, and a pointer because the literal
  // is a number.
  const bool needs_cast =
      type.base != TypeBase::Primitive || type.pointers > 0 || type.primitive == Primitive::Char;
  return std::visit(Overloaded{
                        [&](std::int64_t value) {
                          return fmt::format("{}{}", value, needs_cast ? "_i64 as _" : "");
                        },
                        [&](std::uint64_t value) {
                          constexpr std::uint64_t kLargestDecimal = 255;
                          return (value > kLargestDecimal ? fmt::format("0x{:X}", value)
                                                          : fmt::format("{}", value)) +
                                 (needs_cast ? "_u64 as _" : "");
                        },
                        [&](double value) { return float_literal(value, type.primitive); },
                        [](const std::string& text) { return rust::quoted(text, true); },
                    },
                    constant.value);
}

void write_origin(Writer& out, const Origin& origin) {
  if (!origin.extension.empty()) out.line("/// Of `{}`.", origin.extension);
}

void write_default(Writer& out, const std::string& name) {
  out.gap();
  out.open("impl Default for {} {{", name);
  out.open("fn default() -> Self {");
  out.line("unsafe { std::mem::zeroed() }");
  out.close("}");
  out.close("}");
  out.gap();
}

void write_size_check(Writer& out, const std::string& name, std::uint64_t size,
                      std::uint64_t alignment) {
  out.line("const _: () = assert!(size_of::<{}>() == {});", name, size);
  out.line("const _: () = assert!(align_of::<{}>() == {});", name, alignment);
}

}  // namespace

std::string primitive_name(Primitive primitive) {
  switch (primitive) {
    case Primitive::Void:
      return "c_void";
    case Primitive::Char:
      return "c_char";
    case Primitive::Size:
      return "usize";
    case Primitive::IntPtr:
      return "isize";
    case Primitive::F32:
      return "f32";
    case Primitive::F64:
      return "f64";
    case Primitive::I8:
    case Primitive::U8:
    case Primitive::I16:
    case Primitive::U16:
    case Primitive::I32:
    case Primitive::U32:
    case Primitive::I64:
    case Primitive::U64:
      break;
  }
  return fmt::format("{}{}", is_signed(primitive) ? 'i' : 'u', size_of(primitive) * 8);
}

CDeclarations::CDeclarations(const CApi& api) : api_(&api) {
  for (const CRecord& record : api.records) alignments_[record.name] = record.alignment;
  for (const CVector& vector : api.vectors) alignments_[vector.name] = vector.alignment;
  for (const CTypedef& alias : api.typedefs) {
    typedefs_.insert(alias.name);
    alignments_.emplace(alias.name, alignment_of(alias.target));
  }
}

std::string CDeclarations::spell(const CType& type) const {
  std::string result;
  switch (type.base) {
    case TypeBase::Primitive:
      result =
          typedefs_.contains(type.name) ? c_type_name(type.name) : primitive_name(type.primitive);
      break;
    case TypeBase::Handle:
    case TypeBase::Record:
    case TypeBase::Vector:
      result = c_type_name(type.name);
      break;
    case TypeBase::Function:
      result = "Option<" + function_pointer(*type.function) + ">";
      break;
  }
  for (int level = 0; level < type.pointers; ++level) {
    result.insert(0, level == 0 && type.is_const ? "*const " : "*mut ");
  }
  return type.array_length == 0 ? result : fmt::format("[{}; {}]", result, type.array_length);
}

std::vector<std::string> CDeclarations::parameters(const Signature& signature) const {
  std::vector<std::string> result;
  result.reserve(signature.parameters.size());
  for (const CParameter& parameter : signature.parameters) {
    result.push_back(parameter_name(parameter.name) + ": " + spell(parameter.type));
  }
  return result;
}

std::string CDeclarations::arrow(const Signature& signature) const {
  const CType& type = signature.result;
  const bool is_void =
      type.base == TypeBase::Primitive && type.primitive == Primitive::Void && type.pointers == 0;
  return is_void ? "" : " -> " + spell(type);
}

std::string CDeclarations::function_pointer(const Signature& signature) const {
  std::vector<std::string> types;
  types.reserve(signature.parameters.size());
  for (const CParameter& parameter : signature.parameters) types.push_back(spell(parameter.type));
  return "unsafe extern \"system\" fn(" + join(types, ", ") + ")" + arrow(signature);
}

std::uint64_t CDeclarations::alignment_of(const CType& type) const {
  if (type.pointers > 0) return kPointerSize;
  if (type.base == TypeBase::Primitive) return std::max<std::uint64_t>(1, size_of(type.primitive));
  const auto found = alignments_.find(type.name);
  return found == alignments_.end() ? kPointerSize : found->second;
}

std::vector<CDeclarations::Member> CDeclarations::members_of(const CRecord& record) const {
  std::vector<Member> members;
  for (const CField& field : record.fields) {
    if (members.empty() || (!record.is_union && field.offset >= members.back().end)) {
      members.push_back({.name = identifier(field.name), .offset = field.offset});
    }
    Member& member = members.back();
    member.fields.push_back(&field);
    member.end = std::max(member.end, field.offset + field.size);
    member.alignment = std::max(member.alignment, alignment_of(field.type));
  }
  int unions = 0;
  for (Member& member : members) {
    if (member.fields.size() == 1) continue;
    member.name = fmt::format("anon_{}", ++unions);
    member.end = member.offset + round_up(member.end - member.offset, member.alignment);
  }
  return members;
}

void CDeclarations::write_field(Writer& out, const CField& field) const {
  write_reference(out, c_spelling(field.type));
  out.line("pub {}: {},", identifier(field.name), spell(field.type));
}

void CDeclarations::write_union(Writer& out, const std::string& name, const Member& member,
                                std::string_view representation) const {
  out.line("#[derive(Clone, Copy)]\n#[repr({})]", representation);
  out.open("pub union {} {{", name);
  for (const CField* field : member.fields) {
    if (field->offset == member.offset) {
      write_field(out, *field);
      continue;
    }
    // This field starts after the start of its union, which Rust can't express. So it is declared
    // as the bytes up to its end.
    const std::uint64_t offset = field->offset - member.offset;
    out.line("/// Bytes that end in a `{}`, which starts at {}.", c_spelling(field->type), offset);
    out.line("pub {}: [u8; {}],", identifier(field->name), offset + field->size);
  }
  out.close("}");
  write_default(out, name);
}

void CDeclarations::write_struct(Writer& out, const CRecord& record,
                                 const std::vector<Member>& members,
                                 std::string_view representation) const {
  const std::string name = c_type_name(record.name);
  out.line("#[derive(Clone, Copy)]\n#[repr({})]", representation);
  out.open("pub struct {} {{", name);
  std::uint64_t end = 0;
  const auto pad = [&](std::uint64_t offset, std::uint64_t alignment) {
    if (offset <= round_up(end, std::clamp<std::uint64_t>(record.alignment, 1, alignment))) return;
    out.line("#[doc(hidden)]\npub _padding_{}: [u8; {}],", end, offset - end);
  };
  for (const Member& member : members) {
    pad(member.offset, member.alignment);
    if (member.fields.size() == 1) {
      write_field(out, *member.fields.front());
    } else {
      out.line("/// An anonymous union.\npub {0}: {1}_{0},", member.name, record.name);
    }
    end = member.end;
  }
  pad(record.size, std::max<std::uint64_t>(1, record.alignment));
  out.close("}");
  write_default(out, name);
  for (const Member& member : members) {
    if (member.fields.size() == 1) continue;
    out.line("/// An anonymous union in `{}`.", record.name);
    write_union(out, record.name + '_' + member.name, member, "C");
  }
}

void CDeclarations::write_record(Writer& out, const CRecord& record) const {
  const std::string name = c_type_name(record.name);
  const std::vector<Member> members = members_of(record);
  std::uint64_t natural = 1;
  for (const Member& member : members) natural = std::max(natural, member.alignment);
  const std::uint64_t alignment = std::max<std::uint64_t>(1, record.alignment);
  std::string representation = "C";
  if (alignment != natural) {
    representation += fmt::format(", {}({})", alignment > natural ? "align" : "packed", alignment);
  }

  out.gap();
  write_text(out, record.comment.empty() ? fmt::format("{} bytes.", record.size) : record.comment);
  write_origin(out, record.origin);
  const bool is_union = record.is_union && !members.empty();
  if (is_union) {
    write_union(out, name, members.front(), representation);
  } else {
    write_struct(out, record, members, representation);
  }
  write_size_check(out, name, record.size, alignment);
  if (is_union) return;
  for (const Member& member : members) {
    out.line("const _: () = assert!(offset_of!({}, {}) == {});", name, member.name, member.offset);
  }
}

void CDeclarations::write_vector(Writer& out, const CVector& vector) const {
  const std::string name = c_type_name(vector.name);
  out.gap();
  out.line("/// {} lanes of `{}`.", vector.lanes, c_spelling(vector.element));
  out.line("#[derive(Clone, Copy, Debug, Default)]\n#[repr(C, align({}))]", vector.alignment);
  out.open("pub struct {} {{", name);
  out.line("/// The lanes.");
  out.line("pub s: [{}; {}],", spell(vector.element),
           vector.size / size_of(vector.element.primitive));
  out.close("}");
  write_size_check(out, name, vector.size, vector.alignment);
}

void CDeclarations::write_types(Writer& out) const {
  out.line("use std::mem::{align_of, offset_of, size_of};");
  out.gap();
  for (const CTypedef& alias : api_->typedefs) {
    out.line("/// {}`{}`.", alias.is_bitfield ? "Flags, in a " : "", c_spelling(alias.target));
    write_origin(out, alias.origin);
    out.line("pub type {} = {};", c_type_name(alias.name), spell(alias.target));
  }
  if (!api_->handles.empty()) {
    out.gap();
    out.line("/// What handles point to. Each is a type of its own, so they can't be mixed up.");
    out.open("pub mod opaque {");
    for (const CHandle& handle : api_->handles) {
      out.line("/// What a `{}` points to.\n#[repr(C)]", handle.name);
      out.line("pub struct {}([u8; 0]);", c_type_name(handle.name));
    }
    out.close("}");
    out.gap();
  }
  for (const CHandle& handle : api_->handles) {
    out.line("/// A handle.");
    write_origin(out, handle.origin);
    out.line("pub type {0} = *mut opaque::{0};", c_type_name(handle.name));
  }
  for (const CRecord& record : api_->records) write_record(out, record);
  for (const CVector& vector : api_->vectors) write_vector(out, vector);
  out.gap();
}

void CDeclarations::write_constants(Writer& out) const {
  for (const CConstant& constant : api_->constants) {
    write_text(out, constant.comment);
    write_origin(out, constant.origin);
    const bool is_text = std::holds_alternative<std::string>(constant.value);
    out.line("pub const {}: {} = {};", identifier(constant.name),
             is_text ? "&CStr" : spell(constant.type), literal(constant));
  }
  out.gap();
}

}  // namespace clframe::gen::rust
