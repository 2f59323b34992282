#include "annotate/gates.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

#include "support/text.hpp"

namespace clframe::gen {
namespace {

std::optional<Version> read_version(const config::Node& node, const config::Reader& reader) {
  if (!node) return std::nullopt;
  constexpr std::uint32_t kLargest = 1023;
  const std::vector<std::string> pieces = split(reader.text(node), ".");
  std::array<std::uint32_t, 3> parts{};
  bool good = pieces.size() == 2 || pieces.size() == 3;
  for (std::size_t i = 0; good && i < pieces.size(); ++i) {
    const char* end = pieces[i].data() + pieces[i].size();
    const auto read = std::from_chars(pieces[i].data(), end, parts.at(i));
    good = read.ptr == end && read.ec == std::errc() && parts.at(i) <= kLargest;
  }
  if (good) return Version{parts[0], parts[1], parts[2]};
  reader.diagnostics().error(
      node.location, fmt::format("'{}' is not a version such as 1.2 or 0.9.5", node.scalar));
  return std::nullopt;
}

}  // namespace

std::map<std::string, Gate> read_signature_breaks(const CApi& raw, const config::Node& config,
                                                  const config::Reader& reader) {
  std::map<std::string, Gate> ranges;
  for (const config::Entry& entry : reader.map(config["signature_breaks"])) {
    const auto extension = std::ranges::find(raw.extensions, entry.key, &Extension::name);
    if (extension == raw.extensions.end()) {
      reader.diagnostics().unused(entry.location,
                                  fmt::format("the headers have no extension '{}'", entry.key));
      continue;
    }
    // An extension whose header states no version is taken to be older than every break.
    const Version described = extension->version.value_or(Version{});
    Gate& range = ranges[entry.key];
    for (const config::Node& node : reader.sequence(entry.value)) {
      const Version point = read_version(node, reader).value_or(Version{});
      if (point <= described) {
        range.oldest = std::max(range.oldest, point);
      } else {
        range.next_break = std::min(range.next_break.value_or(point), point);
      }
    }
  }
  return ranges;
}

Gate gate_of(const CFunction& function, const Layers& rules,
             const std::map<std::string, Gate>& ranges, const config::Reader& reader) {
  const auto range = ranges.find(function.origin.extension);
  Gate gate = range == ranges.end() ? Gate{} : range->second;
  gate.function = function.name;
  gate.extension = function.origin.extension;
  gate.since = function.origin.since;
  gate.until = read_version(rules["until"], reader);
  gate.instead = reader.text(rules["instead"]);
  return gate;
}

}  // namespace clframe::gen
