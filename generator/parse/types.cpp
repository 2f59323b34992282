#include "parse/types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "support/text.hpp"

namespace clframe::gen::parse {
namespace {

std::optional<Primitive> primitive_of(CXTypeKind kind) {
  switch (kind) {
    case CXType_Void:
      return Primitive::Void;
    case CXType_Char_S:
      return Primitive::Char;
    case CXType_SChar:
      return Primitive::I8;
    case CXType_Bool:
    case CXType_UChar:
      return Primitive::U8;
    case CXType_Short:
      return Primitive::I16;
    case CXType_UShort:
      return Primitive::U16;
    case CXType_Int:
      return Primitive::I32;
    case CXType_UInt:
      return Primitive::U32;
    case CXType_Long:
    case CXType_LongLong:
      return Primitive::I64;
    case CXType_ULong:
    case CXType_ULongLong:
      return Primitive::U64;
    case CXType_Float:
      return Primitive::F32;
    case CXType_Double:
      return Primitive::F64;
    default:
      return std::nullopt;
  }
}

CType primitive_type(Primitive primitive) {
  return {TypeBase::Primitive, c_spelling(primitive), primitive};
}

bool is_function(CXType type) {
  const CXTypeKind kind = clang_getCanonicalType(type).kind;
  return kind == CXType_FunctionProto || kind == CXType_FunctionNoProto;
}

}  // namespace

std::string portable_name(CXCursor cursor) {
  std::string name = name_of(cursor);
  if (!name.empty() && !is_identifier(name)) {
    throw Unsupported(fmt::format("the name '{}' is not plain ASCII", name));
  }
  return name;
}

CXType unelaborated(CXType type) {
  return type.kind == CXType_Elaborated ? clang_Type_getNamedType(type) : type;
}

void TypeReader::define(CXCursor declaration, CType type) {
  known_.emplace(clang_getCanonicalCursor(declaration), std::move(type));
}

const CType* TypeReader::find(CXCursor declaration) const {
  const auto found = known_.find(clang_getCanonicalCursor(declaration));
  return found == known_.end() ? nullptr : &found->second;
}

CType TypeReader::read(CXType type, CXCursor owner) const {
  CType result = read_unqualified(unelaborated(type), owner);
  if (result.pointers == 0 && result.base != TypeBase::Function &&
      clang_isConstQualifiedType(type) != 0) {
    result.is_const = true;
  }
  return result;
}

CType TypeReader::read_unqualified(CXType type, CXCursor owner) const {
  if (const auto primitive = primitive_of(type.kind)) return primitive_type(*primitive);
  const CXCursor declaration = clang_getTypeDeclaration(type);
  switch (type.kind) {
    case CXType_Typedef:
      return read_typedef(declaration);
    case CXType_Enum:
      return read(clang_getEnumDeclIntegerType(declaration), owner);
    case CXType_Pointer:
      return pointer_to(clang_getPointeeType(type), owner);
    case CXType_ConstantArray: {
      CType element = read(clang_getArrayElementType(type), owner);
      const auto length = static_cast<std::uint64_t>(clang_getArraySize(type));
      if (length == 0) break;
      element.array_length = std::max<std::uint64_t>(element.array_length, 1) * length;
      return element;
    }
    case CXType_FunctionProto:
    case CXType_FunctionNoProto:
      return {.base = TypeBase::Function,
              .function = std::make_shared<Signature>(signature(type, owner))};
    case CXType_Record:
      if (const CType* known = find(declaration)) return *known;
      break;
    case CXType_Unexposed:
      if (const CXType canonical = clang_getCanonicalType(type); canonical.kind != type.kind) {
        return read(canonical, owner);
      }
      break;
    default:
      break;
  }
  throw Unsupported(fmt::format("the type '{}' can't be bound", take(clang_getTypeSpelling(type))));
}

CType TypeReader::read_typedef(CXCursor declaration) const {
  if (const CType* known = find(declaration)) return *known;
  const std::string name = name_of(declaration);
  if (name == "size_t" || name == "uintptr_t") return {.name = name, .primitive = Primitive::Size};
  if (name == "intptr_t" || name == "ptrdiff_t") return primitive_type(Primitive::IntPtr);
  return read(clang_getTypedefDeclUnderlyingType(declaration), declaration);
}

CType TypeReader::pointer_to(CXType pointee, CXCursor owner) const {
  if (is_function(pointee)) return read(pointee, owner);
  const CXType canonical = clang_getCanonicalType(pointee);
  CType result = primitive_type(Primitive::Void);
  if (canonical.kind == CXType_Record && find(clang_getTypeDeclaration(canonical)) == nullptr) {
    result.is_const = clang_isConstQualifiedType(canonical) != 0;
  } else {
    result = read(pointee, owner);
  }
  result.array_length = 0;
  ++result.pointers;
  return result;
}

Signature TypeReader::signature(CXType function, CXCursor owner) const {
  const bool has_prototype = clang_getCanonicalType(function).kind == CXType_FunctionProto;
  if (has_prototype && clang_isFunctionTypeVariadic(function) != 0) {
    throw Unsupported("a variadic function can't be bound");
  }
  const auto count = static_cast<std::size_t>(clang_getNumArgTypes(function));
  std::vector<CXCursor> declared = children(owner);
  std::erase_if(declared, [](CXCursor child) { return child.kind != CXCursor_ParmDecl; });
  // If the function returns a function pointer, clang lists that pointer's parameters first.
  const std::size_t skipped = declared.size() - std::min(declared.size(), count);

  Signature result{read(clang_getResultType(function), owner)};
  std::set<std::string> names;
  for (std::size_t i = 0; i < count; ++i) {
    const bool is_declared = declared.size() >= count;
    const CXCursor cursor = is_declared ? declared[skipped + i] : owner;
    const CXType type = clang_getArgType(function, static_cast<unsigned>(i));
    CParameter parameter{is_declared ? portable_name(cursor) : "", {}, unit_->locate(cursor)};
    const CXType element = clang_getArrayElementType(type);
    parameter.type =
        element.kind == CXType_Invalid ? read(type, cursor) : pointer_to(element, cursor);
    if (parameter.type.array_length != 0) {
      parameter.type.array_length = 0;
      ++parameter.type.pointers;
    }
    if (parameter.type.pointers == 0) parameter.type.is_const = false;
    // Old headers call a cl_GLsync "cl_GLsync", which would hide the type.
    if (parameter.name.empty() || parameter.name == parameter.type.name) {
      parameter.name = fmt::format("arg{}", i);
    }
    while (!names.insert(parameter.name).second) parameter.name += fmt::format("_{}", i);
    result.parameters.push_back(std::move(parameter));
  }
  return result;
}

}  // namespace clframe::gen::parse
