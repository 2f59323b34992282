#include "algorithms/types.hpp"

#include <algorithm>
#include <bit>
#include <cstring>

#include "base/failure.hpp"
#include "base/numbers.hpp"
#include "base/struct_types.hpp"

namespace clframe::algorithms {
namespace {

/// The code of the narrowest floating-point type that NumPy takes to hold the type's numbers.
std::uint32_t real_code_for(const ElementType& type) {
  if (numbers::is_real(type.number())) return type.number();
  if (type.size() == 1) return CLF_ARG_HALF;
  return type.size() == 2 ? CLF_ARG_FLOAT : CLF_ARG_DOUBLE;
}

}  // namespace

NumberKind number_kind(const ElementType& type) {
  if (type.is_struct()) return NumberKind::Struct;
  if (type.is_complex()) return NumberKind::Complex;
  if (type.code() == CLF_ELEMENT_BOOL) return NumberKind::Bool;
  if (numbers::is_real(type.number())) return NumberKind::Real;
  // Each signed code is even, and the unsigned one follows it.
  return type.number() % 2 == 0 ? NumberKind::Signed : NumberKind::Unsigned;
}

bool has_known_fields(const ElementType& type) {
  if (!structs::is_struct_type(type.code())) return false;
  const std::vector<structs::Field>& fields = structs::definition_of(type.code()).fields;
  const structs::Field& first = fields.front();
  return fields.size() != 1 || first.type != CLF_ARG_UCHAR || first.dimensions.size() != 1 ||
         (first.name != "bytes" && !first.name.starts_with("bytes_"));
}

ElementType with_lanes(std::uint32_t number, const ElementType& like) {
  return ElementType(number | (like.lanes() > 1 ? like.lanes() << CLF_ARG_COUNT_SHIFT : 0));
}

ElementType unsigned_type(const ElementType& type) { return with_lanes(type.number() | 1U, type); }

ElementType promoted(const ElementType& a, const ElementType& b) {
  const bool is_ascending = number_kind(a) <= number_kind(b);
  const ElementType& low = is_ascending ? a : b;
  const ElementType& high = is_ascending ? b : a;
  if (number_kind(low) == NumberKind::Bool) return high;
  if (number_kind(high) >= NumberKind::Real) {
    const std::uint32_t code = std::max(real_code_for(low), real_code_for(high));
    if (!high.is_complex()) return ElementType(code);
    return ElementType(code == CLF_ARG_DOUBLE ? CLF_ELEMENT_COMPLEX_DOUBLE
                                              : CLF_ELEMENT_COMPLEX_FLOAT);
  }
  if (high.size() > low.size()) return high;
  if (number_kind(low) == number_kind(high)) return low;
  // Only the next wider signed type holds both.
  return ElementType(low.number() == CLF_ARG_ULONG ? CLF_ARG_DOUBLE : low.number() + 1);
}

ElementType held_type(const ElementType& type) {
  return type.number() == CLF_ARG_HALF ? with_lanes(CLF_ARG_FLOAT, type) : type;
}

std::string c_name(const ElementType& type) { return with_lanes(type.number(), type).name(); }

std::string converted(std::string_view variable, const ElementType& from, const ElementType& to) {
  if (from.code() == to.code()) return std::string(variable);
  if (number_kind(to) == NumberKind::Bool)
    return text_of(from.is_complex() ? "any(" : "(", variable, " != 0)");
  const ElementType part(to.number());
  if (from.is_complex() && !to.is_complex())
    return converted(text_of(variable, ".x"), ElementType(from.number()), to);
  if (to.is_complex() && !from.is_complex())
    return text_of("(", c_name(to), ")(", converted(variable, from, part), ", 0)");
  if (number_kind(from) != NumberKind::Real || !is_integer(to))
    return text_of("convert_", c_name(to), "(", variable, ")");
  // A saturated conversion should make 0 of NaN, but Intel's to uint does not.
  return text_of("convert_", c_name(to), "_sat(isnan(", variable, ") ? (", c_name(from),
                 ")0 : ", variable, ")");
}

clf_number number_in(std::string_view bytes, const ElementType& type) {
  const auto part = [&](std::size_t index, std::uint32_t as) {
    std::uint64_t bits = 0;
    const std::size_t size = numbers::size_of(type.number());
    std::memcpy(&bits, &bytes[index * size], size);
    return numbers::convert(type.number(), bits, as).value_or(0);
  };
  clf_number number{type.code(), 0, 0, 0};
  if (number_kind(type) < NumberKind::Real) {
    number.integer = part(0, CLF_ARG_LONG | (type.number() % 2));
  } else {
    number.real = std::bit_cast<double>(part(0, CLF_ARG_DOUBLE));
    if (type.is_complex()) number.imaginary = std::bit_cast<double>(part(1, CLF_ARG_DOUBLE));
  }
  return number;
}

}  // namespace clframe::algorithms
