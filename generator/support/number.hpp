#pragma once

#include <charconv>
#include <memory>
#include <optional>
#include <string_view>

namespace clframe::gen {

/// Gives nothing unless all of the text is a number that fits.
template <class Integer>
std::optional<Integer> parse_number(std::string_view digits, int base = 10) {
  const char* const end = std::to_address(digits.end());
  Integer value = 0;
  const auto [stop, failure] = std::from_chars(std::to_address(digits.begin()), end, value, base);
  return failure == std::errc() && stop == end ? std::optional(value) : std::nullopt;
}

}  // namespace clframe::gen
