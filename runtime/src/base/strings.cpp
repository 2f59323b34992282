#include "base/strings.hpp"

#include <algorithm>
#include <charconv>
#include <numeric>

namespace clframe {
namespace {

/// The length of the UTF-8 sequence that starts the text, or 0 if it is malformed.
std::size_t sequence_length(std::string_view text) {
  const auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  if (byte(0) < 0x80) return 1;
  if (byte(0) < 0xC2 || byte(0) > 0xF4) return 0;
  const std::size_t length = 2U + (byte(0) >= 0xE0 ? 1U : 0U) + (byte(0) >= 0xF0 ? 1U : 0U);
  if (text.size() < length) return 0;
  std::uint32_t point = byte(0) & (0x7FU >> length);
  for (std::size_t i = 1; i < length; ++i) {
    if ((byte(i) & 0xC0U) != 0x80) return 0;
    point = (point << 6U) | (byte(i) & 0x3FU);
  }
  const bool is_overlong = (length == 3 && point < 0x800) || (length == 4 && point < 0x10000);
  const bool is_surrogate = point >= 0xD800 && point < 0xE000;
  return is_overlong || is_surrogate || point > 0x10FFFF ? 0 : length;
}

/// How many characters must be inserted, deleted or replaced to turn one text into the other.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t i = 1; i < row.size(); ++i) {
      const std::size_t replaced = diagonal + (letter == to[i - 1] ? 0 : 1);
      diagonal = row[i];
      row[i] = std::min({replaced, row[i] + 1, row[i - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::optional<std::uint32_t> parse_number(std::string_view text) {
  std::uint32_t number = 0;
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(end - text.size(), end, number);
  return error == std::errc() && stop == end ? std::optional(number) : std::nullopt;
}

std::optional<Version> parse_platform_version(std::string_view text) {
  const auto words = split_list(text, kBlanks);
  if (words.size() < 2 || words[0] != "OpenCL") return std::nullopt;
  const auto numbers =
      split_list(words[1].substr(0, words[1].find_first_not_of("0123456789.")), ".");
  if (numbers.size() < 2) return std::nullopt;
  const auto major = parse_number(numbers[0]);
  const auto minor = parse_number(numbers[1]);
  if (!major || !minor || *major == 0) return std::nullopt;
  return Version{*major, *minor, 0};
}

Version unpack_version(std::uint32_t packed) {
  return {packed >> 22U, (packed >> 12U) & 0x3FFU, packed & 0xFFFU};
}

std::vector<std::string_view> split_list(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> parts;
  while (!text.empty()) {
    const std::string_view part = text.substr(0, text.find_first_of(separators));
    text.remove_prefix(std::min(text.size(), part.size() + 1));
    const std::size_t first = part.find_first_not_of(kBlanks);
    if (first == std::string_view::npos) continue;
    parts.push_back(part.substr(first, part.find_last_not_of(kBlanks) + 1 - first));
  }
  return parts;
}

std::string joined(const std::vector<std::string_view>& parts, std::string_view separator) {
  std::string text;
  for (const std::string_view& part : parts) {
    if (&part != parts.data()) text += separator;
    text += part;
  }
  return text;
}

std::string_view closest_to(std::string_view name, const std::vector<std::string_view>& choices) {
  std::string_view best;
  // A third of the name may be wrong. Two swapped letters count as two edits.
  std::size_t bound = std::max<std::size_t>(name.size() / 3, name.size() > 3 ? 2 : 1) + 1;
  for (const std::string_view choice : choices) {
    const std::size_t distance = edit_distance(folded(name), folded(choice));
    if (distance >= bound) continue;
    best = choice;
    bound = distance;
  }
  return best;
}

std::string_view until_nul(std::string_view text) { return text.substr(0, text.find('\0')); }

std::string folded(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

std::uint64_t fnv1a(std::string_view bytes) {
  std::uint64_t hash = 0xCBF29CE484222325;
  for (const char byte : bytes) hash = (hash ^ static_cast<unsigned char>(byte)) * 0x100000001B3;
  return hash;
}

std::string json_string(std::string_view text) {
  constexpr std::string_view kDigits = "0123456789abcdef";
  std::string quoted = "\"";
  while (!text.empty()) {
    const std::size_t length = sequence_length(text);
    const auto first = static_cast<unsigned char>(text[0]);
    if (length == 0) {
      quoted += "\\ufffd";
    } else if (first < ' ' || first == '"' || first == '\\') {
      quoted += {'\\', 'u', '0', '0', kDigits[first >> 4U], kDigits[first & 15U]};
    } else {
      quoted += text.substr(0, length);
    }
    text.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return quoted + '"';
}

}  // namespace clframe
