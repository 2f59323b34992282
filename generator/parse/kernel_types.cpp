#include "parse/kernel_types.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

#include "parse/kernel_comments.hpp"
#include "parse/types.hpp"
#include "support/text.hpp"

// NOLINTBEGIN(misc-no-recursion): types nest.
namespace clframe::gen::parse {
namespace {

using kernels::Element;
using kernels::Number;
using Takes = kernels::Parameter::Takes;

/// By the number that clang_getAddressSpace gives.
constexpr std::array<std::string_view, 4> kAddressSpaces{"", "global ", "local ", "constant "};
constexpr unsigned kLocalSpace = 2;
constexpr std::uint64_t kBitsInByte = 8;

std::optional<Number> number_of(CXType type) {
  // A bool is a byte, and a pointer in memory is the device's address.
  static const std::map<CXTypeKind, Number> kNumbers{
      {CXType_Char_S, Number::Char}, {CXType_SChar, Number::Char},
      {CXType_UChar, Number::UChar}, {CXType_Bool, Number::UChar},
      {CXType_Short, Number::Short}, {CXType_UShort, Number::UShort},
      {CXType_Int, Number::Int},     {CXType_UInt, Number::UInt},
      {CXType_Long, Number::Long},   {CXType_ULong, Number::ULong},
      {CXType_Half, Number::Half},   {CXType_Pointer, Number::ULong},
      {CXType_Float, Number::Float}, {CXType_Double, Number::Double}};
  const auto found = kNumbers.find(clang_getCanonicalType(type).kind);
  return found == kNumbers.end() ? std::nullopt : std::optional(found->second);
}

bool is_array(CXType type) {
  return type.kind == CXType_ConstantArray || type.kind == CXType_IncompleteArray;
}

bool is_image(CXType type) {
  return type.kind >= CXType_OCLImage1dRO && type.kind <= CXType_OCLImage3dRW;
}

CXType innermost(CXType type, std::vector<std::uint64_t>& lengths) {
  for (; is_array(type); type = clang_getArrayElementType(type))
    lengths.push_back(static_cast<std::uint64_t>(std::max(clang_getArraySize(type), 0LL)));
  return type;
}

std::string qualifiers_of(CXType type) {
  const unsigned space = clang_getAddressSpace(type);
  return fmt::format("{}{}{}", space < kAddressSpaces.size() ? kAddressSpaces.at(space) : "",
                     clang_isConstQualifiedType(type) != 0 ? "const " : "",
                     clang_isVolatileQualifiedType(type) != 0 ? "volatile " : "");
}

std::vector<CXCursor> fields_of(CXType record) {
  std::vector<CXCursor> fields;
  clang_Type_visitFields(
      record,
      [](CXCursor field, CXClientData data) {
        static_cast<std::vector<CXCursor>*>(data)->push_back(field);
        return CXVisit_Continue;
      },
      &fields);
  return fields;
}

std::string spelling_of(CXType type) { return take(clang_getTypeSpelling(type)); }

/// Joins a type and a declarator the way that this project writes them: `float* a`.
std::string attach(const std::string& type, std::string declarator) {
  if (declarator.empty()) return type;
  if (declarator[0] != '*') return type + ' ' + declarator;
  if (declarator.size() > 1) declarator.insert(1, " ");
  return type + declarator;
}

}  // namespace

kernels::Parameter KernelTypes::parameter(CXCursor declaration, CXType type) {
  kernels::Parameter result;
  result.c_name = name_of(declaration);
  result.comment = comment_after(declaration);
  if (type.kind == CXType_Pipe) {
    result.takes = Takes::Pipe;
    result.c_type = pipe_type(declaration, type);
    result.declaration = attach(result.c_type, result.c_name);
    return result;
  }
  if (type.kind == CXType_Pointer) {
    const CXType pointee = clang_getPointeeType(type);
    std::vector<std::uint64_t> lengths;
    result.takes = clang_getAddressSpace(pointee) == kLocalSpace ? Takes::Local : Takes::Array;
    result.element = element(innermost(pointee, lengths));
  } else if (is_image(type)) {
    result.takes = Takes::Image;
  } else if (type.kind == CXType_OCLSampler || type.kind == CXType_OCLQueue) {
    result.takes = type.kind == CXType_OCLSampler ? Takes::Sampler : Takes::Queue;
  } else {
    result.element = element(type);
    if (result.element.kind == Element::Kind::Void)
      throw Unsupported("a struct without bytes can't be passed");
  }
  result.c_type = declare(type, "");
  result.declaration = declare(type, result.c_name);
  return result;
}

/// libclang has no function for a pipe's packet, but a packet that has a name is a child.
std::string KernelTypes::pipe_type(CXCursor declaration, CXType type) {
  std::string text = spelling_of(type);
  for (const CXCursor child : children(declaration)) {
    const CXType packet = clang_getCanonicalType(clang_getCursorType(child));
    if (child.kind == CXCursor_TypeRef && packet.kind != CXType_Pipe)
      return text.substr(0, text.find("pipe ")) + "pipe " + base_name(packet);
  }
  return text;
}

Element KernelTypes::element(CXType type, const std::optional<Identity>& owner) {
  if (type.kind == CXType_Atomic) type = clang_Type_getValueType(type);
  type = clang_getCanonicalType(type);
  if (type.kind == CXType_Void) return {};
  if (type.kind == CXType_Record || type.kind == CXType_Enum) {
    const CXCursor declaration = clang_getTypeDeclaration(type);
    for (const auto& [cursor, found] : known_) {
      if (clang_equalCursors(cursor, declaration) != 0) return found;
    }
    const CXType plain = clang_getCanonicalType(clang_getCursorType(declaration));
    if (clang_Type_getSizeOf(plain) <= 0) return {};
    const Element made = type.kind == CXType_Enum ? enumeration(plain) : record(plain, owner);
    known_.emplace_back(declaration, made);
    return made;
  }
  const bool is_vector = type.kind == CXType_ExtVector;
  const auto lanes = is_vector ? static_cast<unsigned>(clang_getNumElements(type)) : 1U;
  const std::optional<Number> number = number_of(is_vector ? clang_getElementType(type) : type);
  if (!number || (is_vector && std::ranges::count(std::array{2U, 3U, 4U, 8U, 16U}, lanes) == 0))
    throw Unsupported(fmt::format("the host has no type for '{}'", spelling_of(type)));
  return {Element::Kind::Number, *number, lanes};
}

/// The first typedef of a type is what its source calls it, and otherwise its tag is.
std::optional<KernelTypes::Identity> KernelTypes::identity(CXType type) const {
  const CXCursor declaration = clang_getTypeDeclaration(type);
  const CXType plain = clang_getCanonicalType(clang_getCursorType(declaration));
  std::vector<std::string> comment = comment_on(declaration);
  for (const CXCursor cursor : unit_->top_level()) {
    if (cursor.kind != CXCursor_TypedefDecl) continue;
    if (clang_equalTypes(clang_getCanonicalType(clang_getCursorType(cursor)), plain) == 0) continue;
    return Identity{name_of(cursor), name_of(cursor),
                    comment.empty() ? comment_on(cursor) : comment};
  }
  const std::string tag = name_of(declaration);
  if (tag.empty() || tag.find('(') != std::string::npos) return std::nullopt;
  const char* keyword = declaration.kind == CXCursor_UnionDecl ? "union " : "struct ";
  return Identity{tag, (type.kind == CXType_Enum ? "enum " : keyword) + tag, comment};
}

Element KernelTypes::record(CXType type, const std::optional<Identity>& owner) {
  std::optional<Identity> named = identity(type);
  if (!named) named = owner;
  if (!named) throw Unsupported("its struct has no name: give it a tag or a typedef of its own");
  kernels::Record made{{named->name, {}, named->comment},
                       named->c_type,
                       clang_getTypeDeclaration(type).kind == CXCursor_UnionDecl,
                       static_cast<std::uint64_t>(clang_Type_getSizeOf(type)),
                       static_cast<std::uint64_t>(clang_Type_getAlignOf(type)),
                       {}};
  add_fields(type, type, made);
  module_->records.push_back(std::move(made));
  return {Element::Kind::Record, {}, 1, module_->records.size() - 1};
}

void KernelTypes::add_fields(CXType holder, CXType outermost, kernels::Record& record) {
  for (const CXCursor cursor : fields_of(holder)) {
    const CXType type = clang_getCanonicalType(clang_getCursorType(cursor));
    // A flexible array has no bytes in the struct.
    if (clang_Type_getSizeOf(type) <= 0) continue;
    if (clang_Cursor_isAnonymousRecordDecl(clang_getTypeDeclaration(type)) != 0) {
      add_fields(type, outermost, record);
      continue;
    }
    kernels::Field field;
    field.c_name = name_of(cursor);
    field.comment = comment_on(cursor);
    const long long bits = clang_Type_getOffsetOf(outermost, field.c_name.c_str());
    if (bits < 0 || clang_Cursor_isBitField(cursor) != 0) {
      throw Unsupported(
          fmt::format("the field '{}' of {} has no offset in bytes", field.c_name, record.c_name));
    }
    field.offset = static_cast<std::uint64_t>(bits) / kBitsInByte;
    field.size = static_cast<std::uint64_t>(clang_Type_getSizeOf(type));
    const CXType item = innermost(type, field.lengths);
    std::string first_item = fmt::format("(({}*)0)->{}", record.c_type, field.c_name);
    for (std::size_t i = 0; i < field.lengths.size(); ++i) first_item += "[0]";
    field.element = element(item, Identity{record.c_name + '_' + field.c_name,
                                           fmt::format("__typeof__({})", first_item),
                                           {}});
    if (item.kind == CXType_Pointer) {
      field.declaration = field.c_name;
      field.comment.emplace_back("A pointer, which the host sees only as a device's address.");
    } else {
      field.c_element = base_name(item);
      field.declaration =
          field.c_element.starts_with("__typeof__") ? field.c_name : declare(type, field.c_name);
    }
    record.fields.push_back(std::move(field));
  }
}

Element KernelTypes::enumeration(CXType type) {
  const CXCursor declaration = clang_getTypeDeclaration(type);
  const Number number = element(clang_getEnumDeclIntegerType(declaration)).number;
  const std::optional<Identity> named = identity(type);
  if (!named) return {Element::Kind::Number, number};
  kernels::Enum made{{named->name, {}, named->comment}, named->c_type, number, {}};
  for (const CXCursor child : children(declaration)) {
    if (child.kind != CXCursor_EnumConstantDecl) continue;
    const std::int64_t value =
        kernels::facts(number).is_signed
            ? clang_getEnumConstantDeclValue(child)
            : static_cast<std::int64_t>(clang_getEnumConstantDeclUnsignedValue(child));
    made.enumerators.push_back({{name_of(child), {}, comment_on(child)}, value});
  }
  module_->enums.push_back(std::move(made));
  return {Element::Kind::Enum, number, 1, module_->enums.size() - 1};
}

std::string KernelTypes::declare(CXType type, const std::string& declarator,
                                 std::string qualifiers) {
  // A canonical array has the qualifiers of its items.
  if (qualifiers.empty()) qualifiers = qualifiers_of(type);
  if (is_array(type)) {
    const long long length = clang_getArraySize(type);
    return declare(
        clang_getArrayElementType(type),
        fmt::format("{}[{}]", declarator.starts_with('*') ? '(' + declarator + ')' : declarator,
                    length < 0 ? "" : std::to_string(length)),
        qualifiers);
  }
  if (type.kind == CXType_Pointer)
    return declare(clang_getPointeeType(type), '*' + qualifiers + declarator);
  return attach(qualifiers + base_name(type), declarator);
}

std::string KernelTypes::base_name(CXType type) {
  if (is_image(type)) return spelling_of(type).substr(2);  // From "__read_only image2d_t".
  static const std::map<CXTypeKind, std::string> kNames{{CXType_Void, "void"},
                                                        {CXType_Bool, "bool"},
                                                        {CXType_SChar, "signed char"},
                                                        {CXType_OCLSampler, "sampler_t"},
                                                        {CXType_OCLQueue, "queue_t"}};
  if (const auto found = kNames.find(type.kind); found != kNames.end()) return found->second;
  const Element item = element(type);
  if (item.kind == Element::Kind::Record) return module_->records[item.index].c_type;
  if (item.kind == Element::Kind::Enum) return module_->enums[item.index].c_type;
  if (item.kind == Element::Kind::Number)
    return (type.kind == CXType_Atomic ? "atomic_" : "") + lower_case(item.number_name());
  // What is left is a struct that is empty or only declared.
  if (const std::optional<Identity> named = identity(type)) return named->c_type;
  throw Unsupported("its struct has no name: give it a tag or a typedef of its own");
}

}  // namespace clframe::gen::parse
// NOLINTEND(misc-no-recursion)
