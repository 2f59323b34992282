// The algorithms' rules for element types: their kinds, NumPy's promotion, and their OpenCL C.
#pragma once

#include <clframe/algorithms.h>

#include <string>
#include <string_view>

#include "base/elements.hpp"

namespace clframe::algorithms {

/// NumPy converts a kind to any later one without being asked. A vector has its numbers' kind.
enum class NumberKind : std::uint8_t { Bool, Unsigned, Signed, Real, Complex, Struct };

NumberKind number_kind(const ElementType& type);
inline bool is_integer(const ElementType& type) {
  return number_kind(type) == NumberKind::Unsigned || number_kind(type) == NumberKind::Signed;
}
inline bool is_vector(const ElementType& type) { return type.lanes() > 1 && !type.is_complex(); }
/// Whether the type is one bool, integer, floating-point or complex number.
inline bool is_number(const ElementType& type) { return !type.is_struct() && !is_vector(type); }

/// Whether the type is a struct that is defined field by field. The languages define any other
/// struct as one array of bytes, if at all.
bool has_known_fields(const ElementType& type);

/// The type with as many lanes as `like`, of other numbers.
ElementType with_lanes(std::uint32_t number, const ElementType& like);
/// The unsigned type of an integer type's width, in which overflow is defined.
ElementType unsigned_type(const ElementType& type);
/// The type that NumPy gives to the sum of two arrays of numbers.
ElementType promoted(const ElementType& a, const ElementType& b);
/// The type in which a kernel holds an element. It is float for half, which most devices can only
/// load and store.
ElementType held_type(const ElementType& type);

/// The name in OpenCL C of any type but a struct.
std::string c_name(const ElementType& type);
/// OpenCL C that converts a variable from one held type to another with the same lanes.
std::string converted(std::string_view variable, const ElementType& from, const ElementType& to);

/// The number in the bytes of one element.
clf_number number_in(std::string_view bytes, const ElementType& type);

}  // namespace clframe::algorithms
