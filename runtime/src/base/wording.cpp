#include "base/wording.hpp"

#include <array>
#include <charconv>

namespace clframe {

std::string hexadecimal(std::uint64_t value) {
  std::array<char, 16> digits{};
  char* end = std::to_chars(digits.data(), digits.data() + digits.size(), value, 16).ptr;
  return std::string("0x").append(digits.data(), end);
}

std::string joined(const std::vector<std::string>& parts, const char* separator) {
  std::string text;
  for (const std::string& part : parts) text.append(text.empty() ? "" : separator).append(part);
  return parts.empty() ? "none" : text;
}

std::string flags_text(std::uint64_t flags, std::span<const FlagName> names) {
  std::vector<std::string> parts;
  for (const auto& [bit, name] : names) {
    if ((flags & bit) != 0) parts.emplace_back(name);
    flags &= ~bit;
  }
  if (flags != 0) parts.push_back(hexadecimal(flags));
  return joined(parts, " | ");
}

}  // namespace clframe
