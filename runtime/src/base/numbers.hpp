// The number types of kernel arguments, by their CLF_ARG_ codes, and conversion between them.
#pragma once

#include <clframe/launch.h>

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace clframe::numbers {

inline constexpr std::uint32_t code_of(std::uint32_t type) { return type & CLF_ARG_CODE_MASK; }
inline constexpr std::uint32_t count_of(std::uint32_t type) { return type >> CLF_ARG_COUNT_SHIFT; }
inline constexpr bool is_bare(std::uint32_t code) {
  return code >= CLF_ARG_INTEGER && code <= CLF_ARG_REAL;
}
inline constexpr bool is_typed(std::uint32_t code) {
  return code >= CLF_ARG_CHAR && code <= CLF_ARG_DOUBLE;
}
inline constexpr bool is_real(std::uint32_t code) {
  return code == CLF_ARG_REAL || code >= CLF_ARG_HALF;
}
inline constexpr bool is_lane_count(std::uint32_t count) {
  return count == 2 || count == 3 || count == 4 || count == 8 || count == 16;
}

inline constexpr std::size_t size_of(std::uint32_t code) {
  constexpr std::array<std::uint8_t, 11> kSizes{1, 1, 2, 2, 4, 4, 8, 8, 2, 4, 8};
  return is_typed(code) ? kSizes.at(code - CLF_ARG_CHAR) : 8;
}

/// The code of an OpenCL C type name, such as "float4" or "unsigned int"; 0 for a non-number.
std::uint32_t type_named(std::string_view name);
/// The type's name, such as "float4", or "integer" for an integer that was given without a type.
std::string name_of(std::uint32_t type);

/// Converts a number's bits from one type to another. The result is empty if the number is out of
/// the new type's range, or if it is floating-point and the new type is an integer.
std::optional<std::uint64_t> convert(std::uint32_t from, std::uint64_t bits, std::uint32_t to);
std::string to_text(std::uint32_t code, std::uint64_t bits);

}  // namespace clframe::numbers
