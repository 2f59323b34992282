// Numbers, flags and lists as error messages show them.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace clframe {

/// Formats a number like "0x10f0".
std::string hexadecimal(std::uint64_t value);
/// Joins the parts like "R, RG, RGBA", or gives "none" if there are none.
std::string joined(const std::vector<std::string>& parts, const char* separator = ", ");

struct FlagName {
  std::uint64_t bit;
  const char* name;
};
/// Formats flags like "READ_ONLY | HOST_NO_ACCESS". Bits that have no name are shown as one number.
std::string flags_text(std::uint64_t flags, std::span<const FlagName> names);

}  // namespace clframe
