// Numbers, flags and lists as error messages show them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace clframe {

/// Such as "0x10f0".
std::string hexadecimal(std::uint64_t value);
/// Such as "R, RG, RGBA", or "none".
std::string joined(const std::vector<std::string>& parts, const char* separator = ", ");

struct FlagName {
  std::uint64_t bit;
  const char* name;
};
/// Such as "READ_ONLY | HOST_NO_ACCESS". Bits that have no name are shown as one number.
std::string flags_text(std::uint64_t flags, std::span<const FlagName> names);

}  // namespace clframe
