#include "emit/python/c_types.hpp"

#include "emit/python/names.hpp"

namespace clframe::gen::python {
namespace {

constexpr const char* kAddress = "_c.c_void_p";

std::string primitive_expression(Primitive primitive) {
  switch (primitive) {
    case Primitive::Void:
      return "None";
    case Primitive::Char:
      return "_c.c_char";
    case Primitive::Size:
      return "_c.c_size_t";
    case Primitive::IntPtr:
      return "_c.c_ssize_t";
    case Primitive::F32:
      return "_c.c_float";
    case Primitive::F64:
      return "_c.c_double";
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
  return fmt::format("_c.c_{}int{}", is_signed(primitive) ? "" : "u", size_of(primitive) * 8);
}

bool is(const CType& type, Primitive primitive) {
  return type.base == TypeBase::Primitive && type.primitive == primitive;
}

}  // namespace

std::string CTypes::expression(const CType& type) const {
  std::string result;
  int pointers = type.pointers;
  const bool is_named = type.base == TypeBase::Record || type.base == TypeBase::Vector;
  if (pointers > 0 && (is(type, Primitive::Void) || (is_named && !declared_.contains(type.name)))) {
    result = kAddress;
    --pointers;
  } else if (pointers > 0 && is(type, Primitive::Char)) {
    result = "_c.c_char_p";
    --pointers;
  } else if (is_named) {
    result = prefix_ + identifier(type.name);
  } else {
    // A function pointer is untyped, because ctypes refuses None for a typed one.
    result = type.base == TypeBase::Primitive ? primitive_expression(type.primitive) : kAddress;
  }
  for (; pointers > 0; --pointers) result = fmt::format("_c.POINTER({})", result);
  return type.array_length == 0 ? result : fmt::format("{} * {}", result, type.array_length);
}

std::vector<std::string> CTypes::expressions(const Signature& signature) const {
  std::vector<std::string> result{expression(signature.result)};
  for (const CParameter& parameter : signature.parameters) {
    result.push_back(expression(parameter.type));
  }
  return result;
}

std::string c_annotation(const CType& type) {
  if (type.base != TypeBase::Primitive || type.pointers > 0) return "_Any";
  if (is(type, Primitive::Char)) return "bytes";
  if (type.array_length > 0) return "_Any";
  if (is(type, Primitive::Void)) return "None";
  return is(type, Primitive::F32) || is(type, Primitive::F64) ? "float" : "int";
}

std::string c_result_annotation(const CType& type) {
  const bool is_address = type.pointers == 0 ? type.base == TypeBase::Handle
                                             : type.pointers == 1 && is(type, Primitive::Void);
  return is_address ? "int | None" : c_annotation(type);
}

}  // namespace clframe::gen::python
