#include "base/struct_types.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <limits>
#include <map>
#include <set>

#include "base/failure.hpp"
#include "base/identifiers.hpp"
#include "base/numbers.hpp"
#include "base/strings.hpp"

namespace clframe::structs {
namespace {

/// The largest size of a struct. Java and the preprocessor both count in signed 64-bit numbers.
constexpr std::uint64_t kLargest = std::numeric_limits<std::int64_t>::max();
/// This bit is set in the type of every struct, and in no CLF_ARG_ type.
constexpr std::uint64_t kStructBit = std::uint64_t{1} << 62U;

struct Entry {
  Definition definition;
  const Entry* older;
};

/// The definitions are in a hash table that only grows. It has no lock, because a forked child,
/// which may still define structs, could inherit one that is held.
std::atomic<const Entry*>& bucket_of(std::uint64_t type) {
  static std::array<std::atomic<const Entry*>, 256> buckets{};
  return buckets.at(type % buckets.size());
}

const Definition* find(std::uint64_t type) {
  for (const Entry* each = bucket_of(type); each != nullptr; each = each->older) {
    if (each->definition.type == type) return &each->definition;
  }
  return nullptr;
}

/// Adds a definition to the table. Two threads may both add the same one, which is harmless.
const Definition& remember(Definition definition) {
  if (const Definition* known = find(definition.type)) {
    if (known->name == definition.name && known->fields == definition.fields) return *known;
    fail(CLF_INTERNAL_ERROR, "structs ", known->name, " and ", definition.name,
         " have the same hash: rename one of them");
  }
  std::atomic<const Entry*>& bucket = bucket_of(definition.type);
  auto* entry = new Entry{std::move(definition), bucket};
  while (!bucket.compare_exchange_weak(entry->older, entry)) {
  }
  return entry->definition;
}

bool is_struct(const Field& field) { return is_struct_type(field.type); }

struct Element {
  std::string name;
  std::uint64_t size;
  std::uint64_t alignment;
};

/// The type of a field, without its array dimensions.
Element element_of(const Field& field) {
  if (is_struct(field)) {
    const Definition& inner = definition_of(field.type);
    return {inner.name, inner.size, inner.alignment};
  }
  const auto type = static_cast<std::uint32_t>(field.type);
  const std::uint32_t lanes = numbers::count_of(type);
  if (type != field.type || !numbers::is_typed(numbers::code_of(type)) ||
      (lanes != 0 && !numbers::is_lane_count(lanes))) {
    fail(CLF_INVALID_ARGUMENT, "the type of field ", field.name, ", ", field.type,
         ", is not that of a typed number, a vector or a struct");
  }
  // A vector of three takes the room of four, and numbers and vectors are aligned to their size.
  const std::uint64_t size =
      numbers::size_of(numbers::code_of(type)) * (lanes == 3 ? 4 : std::max(lanes, 1U));
  return {numbers::name_of(type), size, size};
}

/// The field as OpenCL C declares it, such as "float3 corners[2][4]".
std::string declarator(const Field& field) {
  std::string text = text_of(element_of(field).name, " ", field.name);
  for (const std::uint64_t length : field.dimensions) text += text_of("[", length, "]");
  return text;
}

void refuse_name_if(bool is_bad, const Definition& owner, std::string_view name,
                    std::string_view reason) {
  if (!is_bad) return;
  fail(CLF_INVALID_ARGUMENT, "struct ", owner.name, ": '", name,
       "' can't be a name in OpenCL C, because it is ", reason);
}

void check_name(const Definition& owner, std::string_view name, bool allow_reserved) {
  refuse_name_if(!is_identifier(name), owner, name, "not a C identifier");
  if (allow_reserved) return;
  refuse_name_if(is_keyword(name), owner, name, "a keyword");
  refuse_name_if(is_type_name(name), owner, name, "a built-in type");
}

void lay_out(Definition& made) {
  const auto require_fit = [&](bool fits) {
    if (!fits) fail(CLF_INVALID_ARGUMENT, "struct ", made.name, " is over ", kLargest, " bytes");
  };
  const auto align_end = [&](std::uint64_t alignment) {
    made.size = (made.size + alignment - 1) / alignment * alignment;
    require_fit(made.size <= kLargest);
  };
  for (const Field& field : made.fields) {
    const Element element = element_of(field);
    std::uint64_t size = element.size;
    for (const std::uint64_t length : field.dimensions) {
      if (length == 0)
        fail(CLF_INVALID_ARGUMENT, "struct ", made.name, ": ", declarator(field), " is empty");
      require_fit(length <= kLargest / size);
      size *= length;
    }
    align_end(element.alignment);
    made.offsets.push_back(made.size);
    require_fit(size <= kLargest - made.size);
    made.size += size;
    made.alignment = std::max(made.alignment, element.alignment);
  }
  align_end(made.alignment);
}

/// Hashes the name and the fields with FNV-1a.
std::uint64_t type_of(const Definition& made) {
  std::string text = made.name;
  for (const Field& field : made.fields) text += text_of(";", field.type, " ", declarator(field));
  return (fnv1a(text) & kLargest) | kStructBit;
}

/// The typedef inside an include guard. The guard's value is the struct's type, so that a repeat
/// can be told from another struct of the same name. The first line is empty in case the source
/// before it does not end its last line.
std::string guarded_typedef(const Definition& each) {
  const std::string guard = "CLFRAME_STRUCT_" + each.name;
  std::string members;
  for (const Field& field : each.fields) members += text_of("    ", declarator(field), ";\n");
  return text_of("\n#ifndef ", guard, "\n#define ", guard, " ", each.type,  //
                 "\ntypedef struct {\n", members, "} ", each.name, ";",     //
                 "\n#elif ", guard, " != ", each.type,                      //
                 "\n#error \"two different structs are named ", each.name, ": rename one\"",
                 "\n#endif\n");
}

using TypesByName = std::map<std::string_view, std::uint64_t>;

// NOLINTNEXTLINE(misc-no-recursion): a struct can only hold structs that were defined before it.
void declare(const Definition& each, TypesByName& declared, std::string& source) {
  const auto [known, is_new] = declared.emplace(each.name, each.type);
  if (known->second != each.type)
    fail(CLF_INVALID_ARGUMENT, "two different structs are named ", each.name, ": rename one");
  if (!is_new) return;
  check_name(each, each.name, false);
  for (const Field& field : each.fields) {
    // A compiler only warns of `int const;`, and drops the field. `int uint;` is legal.
    refuse_name_if(is_keyword(field.name), each, field.name, "a keyword");
    if (is_struct(field)) declare(definition_of(field.type), declared, source);
  }
  source += guarded_typedef(each);
}

}  // namespace

const Definition& define(std::string name, std::vector<Field> fields, bool allow_reserved_names) {
  Definition made{.name = std::move(name), .fields = std::move(fields)};
  check_name(made, made.name, allow_reserved_names);
  if (made.fields.empty()) fail(CLF_INVALID_ARGUMENT, "struct ", made.name, " has no fields");
  std::set<std::string_view> names;
  for (const Field& field : made.fields) {
    check_name(made, field.name, allow_reserved_names);
    if (!names.insert(field.name).second)
      fail(CLF_INVALID_ARGUMENT, "struct ", made.name, " has two of ", field.name);
  }
  lay_out(made);
  made.type = type_of(made);
  return remember(std::move(made));
}

bool is_struct_type(std::uint64_t type) { return (type & kStructBit) != 0; }

const Definition& definition_of(std::uint64_t type) {
  const Definition* known = find(type);
  if (known == nullptr) fail(CLF_INVALID_ARGUMENT, "no struct has been defined with type ", type);
  return *known;
}

std::string declaration(const Definition& outermost) {
  TypesByName declared;
  std::string source;
  declare(outermost, declared, source);
  return source;
}

}  // namespace clframe::structs
