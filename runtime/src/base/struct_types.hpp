// Structs that a host language defines: their layout in OpenCL C, and their declarations.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace clframe::structs {

struct Field {
  std::string name;
  /// The CLF_ARG_ type of a number or a vector, or the `type` of a struct.
  std::uint64_t type = 0;
  /// The lengths of an array, outermost first. A field that is no array has none.
  std::vector<std::uint64_t> dimensions;

  bool operator==(const Field&) const = default;
};

/// A definition never changes, and lives to the end of the process.
struct Definition {
  std::string name;
  std::vector<Field> fields;
  /// A hash of the name and the fields, so it is the same in every process.
  std::uint64_t type = 0;
  std::uint64_t size = 0;
  std::uint64_t alignment = 1;
  std::vector<std::uint64_t> offsets;
};

/// Checks and lays out a struct. Defining the same struct again takes no more memory.
const Definition& define(std::string name, std::vector<Field> fields, bool allow_reserved_names);
/// Whether the number has the form of a `Definition::type`, which no CLF_ARG_ type has.
bool is_struct_type(std::uint64_t type);
/// Throws unless `define` has given this type.
const Definition& definition_of(std::uint64_t type);
/// The struct's typedef in OpenCL C, after those of the structs inside it.
std::string declaration(const Definition& outermost);

}  // namespace clframe::structs
