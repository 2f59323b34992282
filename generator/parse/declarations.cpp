#include "parse/declarations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/number.hpp"

namespace clframe::gen::parse {
namespace {

constexpr std::uint64_t kBitsPerByte = 8;

std::vector<CXCursor> fields_of(CXType record) {
  std::vector<CXCursor> fields;
  clang_Type_visitFields(
      clang_getCanonicalType(record),
      [](CXCursor field, CXClientData data) {
        static_cast<std::vector<CXCursor>*>(data)->push_back(field);
        return CXVisit_Continue;
      },
      &fields);
  return fields;
}

std::uint64_t byte_size(CXType type) {
  return static_cast<std::uint64_t>(clang_Type_getSizeOf(type));
}
std::uint64_t alignment_of(CXType type) {
  return static_cast<std::uint64_t>(clang_Type_getAlignOf(type));
}
bool is_complete(CXType type) { return clang_Type_getSizeOf(type) > 0; }

bool is_handle(CXType type) {
  if (type.kind != CXType_Pointer) return false;
  const CXType pointee = clang_getCanonicalType(clang_getPointeeType(type));
  return pointee.kind == CXType_Void || (pointee.kind == CXType_Record && !is_complete(pointee));
}

/// Keeps a record's size and alignment where its fields can't be described.
CField opaque_field(const CRecord& record) {
  Primitive word = Primitive::U8;
  for (const Primitive wider : {Primitive::U16, Primitive::U32, Primitive::U64}) {
    if (size_of(wider) <= record.alignment) word = wider;
  }
  return {
      "opaque",
      {.name = c_spelling(word), .primitive = word, .array_length = record.size / size_of(word)},
      0,
      record.size};
}

class DeclarationReader {
 public:
  DeclarationReader(const Unit& unit, const Outlines& outlines, TypeReader& types, CApi& api,
                    Diagnostics& diagnostics)
      : unit_(&unit),
        outlines_(&outlines),
        types_(&types),
        api_(&api),
        diagnostics_(&diagnostics) {}

  void run() {
    std::vector<CXCursor> cursors = unit_->top_level();
    std::erase_if(cursors, [](CXCursor cursor) {
      return clang_isDeclaration(cursor.kind) == 0 || !is_bound(cursor);
    });
    // A record takes the name of its first typedef. That may come after the record is used, so all
    // records are named before anything is read.
    for (const CXCursor cursor : cursors) {
      if (cursor.kind == CXCursor_TypedefDecl) attempt(cursor, &DeclarationReader::name_record);
    }
    for (const CXCursor cursor : cursors) attempt(cursor, &DeclarationReader::add);
  }

 private:
  void attempt(CXCursor cursor, void (DeclarationReader::*step)(CXCursor)) {
    try {
      (this->*step)(cursor);
    } catch (const Unsupported& reason) {
      diagnostics_->warning(unit_->locate(cursor),
                            fmt::format("{} is left out: {}", name_of(cursor), reason.what()));
    }
  }

  [[nodiscard]] Origin origin(CXCursor cursor) const { return {.location = unit_->locate(cursor)}; }

  [[nodiscard]] std::string documentation(CXCursor cursor) const {
    const Location start = unit_->locate(clang_getRangeStart(clang_getCursorExtent(cursor)));
    const auto outline = outlines_->find(start.file);
    return outline == outlines_->end() ? std::string() : outline->second.documentation(start.line);
  }

  void name_record(CXCursor alias) {
    const CXType target = unelaborated(clang_getTypedefDeclUnderlyingType(alias));
    if (target.kind != CXType_Record || !is_complete(target)) return;
    const CXCursor record = clang_getTypeDeclaration(target);
    if (!is_bound(record) || types_->find(record) != nullptr) return;
    // Only the kind of type is noted here. A vector's element can't be read until its typedef has
    // been.
    const std::string name = portable_name(alias);
    const TypeBase base = lanes_in(name, target) == 0 ? TypeBase::Record : TypeBase::Vector;
    types_->define(record, {base, name});
  }

  /// A vector is a union that starts with an array, and is named after its element and its lanes.
  static std::uint32_t lanes_in(std::string_view name, CXType type) {
    const CXCursor record = clang_getTypeDeclaration(clang_getCanonicalType(type));
    if (record.kind != CXCursor_UnionDecl || !is_complete(type)) return 0;
    const CXType element = clang_getArrayElementType(clang_getCursorType(fields_of(type).front()));
    const std::string element_name = take(clang_getTypeSpelling(element));
    if (element.kind == CXType_Invalid || !name.starts_with(element_name)) return 0;
    return parse_number<std::uint32_t>(name.substr(element_name.size())).value_or(0);
  }

  void add(CXCursor cursor) {
    if (cursor.kind == CXCursor_StructDecl || cursor.kind == CXCursor_UnionDecl) {
      const CXType type = clang_getCursorType(cursor);
      const bool has_name =
          types_->find(cursor) != nullptr || clang_Cursor_isAnonymous(cursor) == 0;
      if (clang_isCursorDefinition(cursor) != 0 && has_name) add_record(type, name_of(cursor));
    } else if (cursor.kind == CXCursor_EnumDecl) {
      add_enumerators(cursor);
    } else if (cursor.kind == CXCursor_TypedefDecl && declared_.insert(name_of(cursor)).second) {
      add_typedef(cursor);
    } else if (cursor.kind == CXCursor_FunctionDecl &&
               clang_getCursorLinkage(cursor) == CXLinkage_External &&
               declared_.insert(name_of(cursor)).second) {
      api_->functions.push_back({portable_name(cursor),
                                 types_->signature(clang_getCursorType(cursor), cursor),
                                 origin(cursor), std::nullopt, documentation(cursor)});
    }
  }

  void add_enumerators(CXCursor enumeration) {
    for (const CXCursor member : children(enumeration)) {
      if (member.kind != CXCursor_EnumConstantDecl) continue;
      CConstant constant{portable_name(member), types_->read(clang_getCursorType(member), member)};
      if (is_signed(constant.type.primitive)) {
        constant.value = std::int64_t{clang_getEnumConstantDeclValue(member)};
      } else {
        constant.value = std::uint64_t{clang_getEnumConstantDeclUnsignedValue(member)};
      }
      constant.origin = origin(member);
      constant.comment = documentation(member);
      api_->constants.push_back(std::move(constant));
    }
  }

  void add_typedef(CXCursor cursor) {
    const std::string name = portable_name(cursor);
    const CXType written = clang_getTypedefDeclUnderlyingType(cursor);
    if (is_handle(written)) {
      api_->handles.push_back({name, origin(cursor)});
      types_->define(cursor, {TypeBase::Handle, name});
      return;
    }
    // The model has no typedefs of other pointers, arrays or functions. Where one of those is used,
    // the type that it stands for is read instead.
    const CXTypeKind kind = clang_getCanonicalType(written).kind;
    if (!is_complete(written) || kind == CXType_Pointer || kind == CXType_ConstantArray ||
        kind == CXType_FunctionProto || kind == CXType_FunctionNoProto) {
      return;
    }
    if (const std::uint32_t lanes = lanes_in(name, written); lanes != 0) {
      const CXCursor array = fields_of(written).front();
      const CType element =
          types_->read(clang_getArrayElementType(clang_getCursorType(array)), array);
      api_->vectors.push_back({name, element, lanes, byte_size(written), alignment_of(written)});
      types_->define(cursor, {TypeBase::Vector, name});
      return;
    }
    CType type = types_->read(written, cursor);
    if (type.name == name || type.base == TypeBase::Vector) return;
    if (name == "cl_bitfield" || bitfields_.contains(type.name)) bitfields_.insert(name);
    api_->typedefs.push_back({name, type, bitfields_.contains(name), origin(cursor)});
    type.name = name;
    types_->define(cursor, type);
  }

  /// Reads a struct or a union. It gets `name` only if no typedef has named it.
  void add_record(CXType type, const std::string& name) {
    if (!is_complete(type)) return;
    const CXCursor cursor = clang_getTypeDeclaration(type);
    types_->define(cursor, {TypeBase::Record, name});
    const CType known = *types_->find(cursor);
    if (known.base != TypeBase::Record || !records_.insert(known.name).second) return;

    CRecord record{known.name, cursor.kind == CXCursor_UnionDecl, byte_size(type),
                   alignment_of(type)};
    record.origin = origin(cursor);
    record.comment = documentation(cursor);
    try {
      add_fields(record, type, 0);
    } catch (const Unsupported& reason) {
      diagnostics_->warning(
          record.origin.location,
          fmt::format("{} is bound without its fields: {}", record.name, reason.what()));
      record.fields = {opaque_field(record)};
    }
    api_->records.push_back(std::move(record));
  }

  void add_fields(CRecord& record, CXType holder, std::uint64_t base) {
    for (const CXCursor field : fields_of(holder)) {
      if (clang_Cursor_isBitField(field) != 0) throw Unsupported("it has a bit field");
      const CXType type = clang_getCursorType(field);
      const std::uint64_t offset =
          base + (static_cast<std::uint64_t>(clang_Cursor_getOffsetOfField(field)) / kBitsPerByte);
      CXType held = clang_getCanonicalType(type);
      while (held.kind == CXType_ConstantArray) held = clang_getArrayElementType(held);
      const CXCursor nested = clang_getTypeDeclaration(held);
      if (clang_Cursor_isAnonymousRecordDecl(nested) != 0) {
        add_fields(record, held, offset);
        continue;
      }
      const std::string name = portable_name(field);
      if (held.kind == CXType_Record) {
        const bool has_tag = clang_Cursor_isAnonymous(nested) == 0;
        add_record(held, has_tag ? portable_name(nested) : record.name + '_' + name);
      }
      record.fields.push_back({name, types_->read(type, field), offset, byte_size(type)});
      if (offset % alignment_of(held) != 0 || record.alignment < alignment_of(held)) {
        throw Unsupported("it is packed");
      }
    }
  }

  const Unit* unit_;
  const Outlines* outlines_;
  TypeReader* types_;
  CApi* api_;
  Diagnostics* diagnostics_;
  std::unordered_set<std::string> declared_;
  std::unordered_set<std::string> records_;
  std::unordered_set<std::string> bitfields_;
};

}  // namespace

void read_declarations(const Unit& unit, const Outlines& outlines, TypeReader& types, CApi& api,
                       Diagnostics& diagnostics) {
  DeclarationReader(unit, outlines, types, api, diagnostics).run();
}

Outlines outline_files(const Unit& unit) {
  Outlines outlines;
  for (const Unit::File& file : unit.files()) outlines.try_emplace(file.name, file.text);
  return outlines;
}

}  // namespace clframe::gen::parse
