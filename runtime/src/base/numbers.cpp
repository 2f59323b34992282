#include "base/numbers.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

#include "base/failure.hpp"
#include "base/strings.hpp"

namespace clframe::numbers {
namespace {

static_assert(std::endian::native == std::endian::little, "a number is in its value's first bytes");

constexpr std::array<std::string_view, 11> kNames{
    "char", "uchar", "short", "ushort", "int", "uint", "long", "ulong", "half", "float", "double"};

constexpr int kHalfFraction = 10;
constexpr int kHalfLeastExponent = -14;
constexpr std::uint64_t kHalfSign = 0x8000;
constexpr std::uint64_t kHalfInfinity = 0x7C00;
constexpr std::uint64_t kHalfNan = 0x7E00;

constexpr bool is_signed(std::uint32_t code) {
  return code == CLF_ARG_INTEGER || (is_typed(code) && code % 2 == 0);
}

/// An integer's bits, extended to 64 by its sign or with zeros.
std::uint64_t widened(std::uint32_t code, std::uint64_t bits) {
  const std::size_t unused = 64 - (8 * size_of(code));
  // NOLINTNEXTLINE(hicpp-signed-bitwise): the shift is to be arithmetic.
  return is_signed(code)
             ? static_cast<std::uint64_t>(static_cast<std::int64_t>(bits << unused) >> unused)
             : bits << unused >> unused;
}

double from_half(std::uint64_t bits) {
  const auto exponent = static_cast<int>((bits & kHalfInfinity) >> kHalfFraction);
  const std::uint64_t fraction = bits % (1U << kHalfFraction);
  double size = fraction == 0 ? std::numeric_limits<double>::infinity()
                              : std::numeric_limits<double>::quiet_NaN();
  if ((bits & kHalfInfinity) != kHalfInfinity) {
    size = std::ldexp(static_cast<double>(fraction + (exponent != 0 ? 1U << kHalfFraction : 0U)),
                      std::max(exponent, 1) - 1 + kHalfLeastExponent - kHalfFraction);
  }
  return (bits & kHalfSign) != 0 ? -size : size;
}

std::optional<std::uint64_t> to_half(double value) {
  const std::uint64_t sign = std::signbit(value) ? kHalfSign : 0;
  if (!std::isfinite(value)) return sign | (std::isnan(value) ? kHalfNan : kHalfInfinity);
  const int exponent =
      value == 0 ? kHalfLeastExponent : std::max(std::ilogb(value), kHalfLeastExponent);
  // The leading bit, and a carry from rounding to even, each add one to the exponent's field.
  const auto units = static_cast<std::uint64_t>(
      std::nearbyint(std::ldexp(std::fabs(value), kHalfFraction - exponent)));
  const std::uint64_t bits =
      (static_cast<std::uint64_t>(exponent - kHalfLeastExponent) << kHalfFraction) + units;
  return bits < kHalfInfinity ? std::optional(sign | bits) : std::nullopt;
}

double as_real(std::uint32_t code, std::uint64_t bits) {
  if (code == CLF_ARG_REAL || code == CLF_ARG_DOUBLE) return std::bit_cast<double>(bits);
  if (code == CLF_ARG_FLOAT) return std::bit_cast<float>(static_cast<std::uint32_t>(bits));
  if (code == CLF_ARG_HALF) return from_half(bits);
  const std::uint64_t whole = widened(code, bits);
  return is_signed(code) ? static_cast<double>(static_cast<std::int64_t>(whole))
                         : static_cast<double>(whole);
}

}  // namespace

std::uint32_t type_named(std::string_view name) {
  std::string word(name);
  if (name.starts_with("unsigned ")) word = text_of("u", name.substr(name.find(' ') + 1));
  if (name.starts_with("signed ")) word = name.substr(name.find(' ') + 1);
  const std::string_view base = std::string_view(word).substr(0, word.find_first_of("0123456789"));
  const auto* found = std::ranges::find(kNames, base);
  const std::uint32_t lanes = parse_number(word.substr(base.size())).value_or(0);
  if (found == kNames.end() || (base.size() != word.size() && !is_lane_count(lanes))) return 0;
  return (CLF_ARG_CHAR + static_cast<std::uint32_t>(found - kNames.begin())) |
         (lanes << CLF_ARG_COUNT_SHIFT);
}

std::string name_of(std::uint32_t type) {
  const std::uint32_t code = code_of(type);
  const std::uint32_t lanes = count_of(type);
  if (is_typed(code))
    return text_of(kNames.at(code - CLF_ARG_CHAR), lanes != 0 ? text_of(lanes) : "");
  const char* kind = is_real(code) ? "floating-point number" : "integer";
  return lanes != 0 ? text_of("vector of ", lanes, " ", kind, "s") : kind;
}

std::optional<std::uint64_t> convert(std::uint32_t from, std::uint64_t bits, std::uint32_t to) {
  if (from == to) return bits;
  if (!is_real(to)) {
    const std::uint64_t whole = widened(from, bits);
    const bool flips_sign =
        is_signed(from) != is_signed(to) && static_cast<std::int64_t>(whole) < 0;
    if (is_real(from) || flips_sign || widened(to, whole) != whole) return std::nullopt;
    return whole;
  }
  const double value = as_real(from, bits);
  if (to == CLF_ARG_DOUBLE) return std::bit_cast<std::uint64_t>(value);
  if (to == CLF_ARG_HALF) return to_half(value);
  // From here up, a double rounds to a float's infinity.
  constexpr double kFloatOverflow = 0x1.ffffffp127;
  if (std::fabs(value) >= kFloatOverflow && std::isfinite(value)) return std::nullopt;
  return std::bit_cast<std::uint32_t>(static_cast<float>(value));
}

std::string to_text(std::uint32_t code, std::uint64_t bits) {
  if (is_real(code)) return text_of(as_real(code, bits));
  const std::uint64_t whole = widened(code, bits);
  return is_signed(code) ? text_of(static_cast<std::int64_t>(whole)) : text_of(whole);
}

}  // namespace clframe::numbers
