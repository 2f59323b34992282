// The types of the object layer in Rust, and how each crosses the flat ABI.
#pragma once

#include <string>
#include <vector>

#include "model/surface.hpp"

namespace clframe::gen::rust {

/// The imports of every generated file of the object layer.
inline constexpr const char* kObjectImports = "use crate::glue::*;\nuse crate::*;";

/// An element type, where `T` is the receiver's and `U` is the one that the caller chooses.
std::string element_type(Elements elements);

/// The type of a result, of a record's field, or of a value in a property list.
std::string owned_type(const Type& type);

/// The flat form of `value`, an owned scalar, object, record or text. It may use `?`.
std::string flat_value(const Type& type, const std::string& value);

/// How one parameter is declared and passed.
struct Passing {
  /// Its type in a signature, which leaves it out if this is empty.
  std::string declared;
  /// For an optional parameter, the type of its field in the options, and the expression that
  /// converts the parameter to that type.
  std::string field;
  std::string to_field;
  /// If not empty, an expression that is bound to the parameter's name before the call.
  std::string prepared;
  std::vector<std::string> arguments;
  /// Whether the prepared value holds a token, which must be kept once the call has succeeded.
  bool has_token = false;
  /// The trait bound of the type parameter `M`, if the parameter is declared as an `M`.
  std::string memory_bound;
};

/// An optional parameter is read from its field in `optional`.
Passing passing_of(const Parameter& parameter);

/// The type itself, or that of its elements if it is a list.
const Type& element_of(const Type& type);

template <class Kind>
bool is(const Type& type) {
  return std::holds_alternative<Kind>(type.kind);
}

}  // namespace clframe::gen::rust
