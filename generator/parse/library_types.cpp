#include "parse/library_types.hpp"

#include <algorithm>

#include "parse/outline.hpp"
#include "parse/types.hpp"
#include "support/text.hpp"

namespace clframe::gen::parse {
namespace {

using library::HeaderType;
using library::Kind;

/// The typedefs whose names say more than the types behind them.
const std::map<std::string, std::pair<Kind, std::string>>& known_types() {
  static const std::map<std::string, std::pair<Kind, std::string>> kTypes{
      {"size_t", {Kind::Number, "size"}},
      {"cl_half", {Kind::Number, "half"}},
      {"cl_float2", {Kind::Number, "cfloat"}},
      {"cl_double2", {Kind::Number, "cdouble"}},
      {"cl_mem", {Kind::Memory, "any"}},
      {"cl_platform_id", {Kind::Object, "Platform"}},
      {"cl_device_id", {Kind::Object, "Device"}},
      {"cl_context", {Kind::Object, "Context"}},
      {"cl_command_queue", {Kind::Object, "CommandQueue"}},
      {"cl_sampler", {Kind::Object, "Sampler"}},
      {"cl_program", {Kind::Object, "Program"}},
      {"cl_kernel", {Kind::Object, "Kernel"}},
      {"cl_event", {Kind::Object, "Event"}}};
  return kTypes;
}

/// The runtime's name for a built-in number or an enumeration's; empty for any other type.
std::string number_name(CXType type) {
  static const std::map<CXTypeKind, std::string> kNames{
      {CXType_Bool, "uchar"},    {CXType_Char_S, "char"},  {CXType_SChar, "char"},
      {CXType_UChar, "uchar"},   {CXType_Short, "short"},  {CXType_UShort, "ushort"},
      {CXType_Int, "int"},       {CXType_UInt, "uint"},    {CXType_Long, "long"},
      {CXType_LongLong, "long"}, {CXType_ULong, "ulong"},  {CXType_ULongLong, "ulong"},
      {CXType_Float, "float"},   {CXType_Double, "double"}};
  type = clang_getCanonicalType(type);
  if (type.kind == CXType_Enum)
    return number_name(clang_getEnumDeclIntegerType(clang_getTypeDeclaration(type)));
  const auto found = kNames.find(type.kind);
  return found != kNames.end() ? found->second : "";
}

/// Reads an enumeration, and gives the name that it had where it was first met.
std::string add_enumeration(CXCursor declaration, const std::string& name,
                            library::Header& header) {
  library::HeaderEnumeration made{summary_of(comment_of(declaration)), {}};
  for (const CXCursor member : children(declaration)) {
    if (member.kind != CXCursor_EnumConstantDecl) continue;
    const bool is_unsigned = number_name(clang_getCursorType(member)) == "uint";
    made.members.push_back(
        {portable_name(member),
         is_unsigned ? static_cast<std::int64_t>(clang_getEnumConstantDeclUnsignedValue(member))
                     : clang_getEnumConstantDeclValue(member),
         summary_of(comment_of(member))});
  }
  if (made.members.empty()) throw Unsupported("the enumeration " + name + " has no members");
  for (const auto& [known, each] : header.enumerations) {
    if (each.members[0].name == made.members[0].name) return known;
  }
  header.enumerations.emplace(name, std::move(made));
  return name;
}

/// Fills in a type that the rules list as a handle. One that is a struct takes up a pointer.
void make_handle(HeaderType& result, const std::string& name, CXType type) {
  const CXTypeKind kind = clang_getCanonicalType(type).kind;
  const bool is_pointee = kind == CXType_Record || kind == CXType_Void;
  if (is_pointee ? result.pointers == 0 : kind == CXType_Float || kind == CXType_Double) return;
  if (is_pointee) {
    --result.pointers;
    result.is_const = false;
  }
  result.kind = Kind::Handle;
  result.name = name;
  result.number = number_name(type);
}

bool is_command_word(const std::string& word) {
  return word.starts_with('@') || word.starts_with('\\');
}

}  // namespace

HeaderType library_type(CXType type, const library::Rules& rules, library::Header& header) {
  HeaderType result;
  result.spelling = take(clang_getTypeSpelling(type));
  for (;;) {
    result.is_const = result.is_const || clang_isConstQualifiedType(type) != 0;
    type = unelaborated(type);
    const bool is_array = clang_getArrayElementType(type).kind != CXType_Invalid;
    if (type.kind == CXType_Pointer || is_array) {
      type = is_array ? clang_getArrayElementType(type) : clang_getPointeeType(type);
      result = {.pointers = result.pointers + 1,
                .is_const = is_array && result.is_const,
                .spelling = result.spelling};
      continue;
    }
    const CXCursor declaration = clang_getTypeDeclaration(type);
    const std::string name = name_of(declaration);
    if (is_identifier(name)) result.aliases.push_back(name);
    if (!name.empty() && rules["handles"][name]) {
      make_handle(result, name, type);
    } else if (const auto known = known_types().find(name); known != known_types().end()) {
      std::tie(result.kind, result.name) = known->second;
      if (result.kind == Kind::Number) result.number = result.name;
    } else if (type.kind == CXType_Typedef) {
      type = clang_getTypedefDeclUnderlyingType(declaration);
      continue;
    } else if (result.number = number_name(type); result.number.empty()) {
      if (type.kind == CXType_Void) result.kind = Kind::Void;
    } else if (type.kind == CXType_Enum && !result.aliases.empty()) {
      result.kind = Kind::Enumeration;
      result.name = add_enumeration(declaration, result.aliases.front(), header);
    } else {
      result.kind = Kind::Number;
      result.name = result.number;
      result.aliases.push_back(result.number);
    }
    return result;
  }
}

std::string comment_of(CXCursor declaration) {
  const Outline outline(take(clang_Cursor_getRawCommentText(declaration)));
  std::vector<std::string> words;
  for (const Comment& comment : outline.comments()) {
    const std::size_t start = std::min(comment.text.find_first_not_of("!< "), comment.text.size());
    for (std::string& word : split(comment.text.substr(start), " ")) {
      const bool is_rule = word.size() > 2 && word.find_first_not_of("=-*/#") == std::string::npos;
      if (!is_rule) words.push_back(std::move(word));
    }
  }
  return join(words, " ");
}

std::string summary_of(const std::string& comment) {
  std::vector<std::string> words;
  for (const std::string& word : split(comment, " ")) {
    const std::string command = is_command_word(word) ? word.substr(1) : "";
    if (command.starts_with("param") || command.starts_with("ret")) break;
    if (command == "details" && !words.empty() && !words.back().ends_with('.')) words.back() += '.';
    if (command != "brief" && command != "details") words.push_back(word);
  }
  return join(words, " ");
}

std::string parameter_comment(const std::string& comment, const std::string& name) {
  const std::vector<std::string> words = split(comment, " ");
  for (auto word = words.begin(); words.end() - word > 1; ++word) {
    if (is_command_word(*word) && word->substr(1).starts_with("param") && word[1] == name)
      return join({word + 2, std::find_if(word + 2, words.end(), is_command_word)}, " ");
  }
  return "";
}

}  // namespace clframe::gen::parse
