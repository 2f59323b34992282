// Text that comes from drivers. Any bytes are accepted.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/tables.hpp"

namespace clframe {

/// Reads the version from a platform's version string, such as "OpenCL 1.2 and more".
std::optional<Version> parse_platform_version(std::string_view text);
/// Splits a cl_version into its parts.
Version unpack_version(std::uint32_t packed);
/// The parts between separators, without blanks at their ends, and without the empty ones.
std::vector<std::string_view> split_list(std::string_view text, std::string_view separators);
std::string joined(const std::vector<std::string_view>& parts, std::string_view separator);
/// The choice that a misspelt name most likely means; empty if none is near.
std::string_view closest_to(std::string_view name, const std::vector<std::string_view>& choices);
inline constexpr std::string_view kBlanks = " \t\r\n";
std::string_view until_nul(std::string_view text);
/// The text with its ASCII letters in lower case.
std::string folded(std::string_view text);
/// Parses a decimal number. The result is empty unless the whole text is one.
std::optional<std::uint32_t> parse_number(std::string_view text);
/// The text as a quoted JSON string. A byte that is not part of valid UTF-8 becomes U+FFFD.
std::string json_string(std::string_view text);
/// The 64-bit FNV-1a hash, which is the same on every machine.
std::uint64_t fnv1a(std::string_view bytes);

}  // namespace clframe
