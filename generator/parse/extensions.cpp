#include <fmt/core.h>

#include <algorithm>

#include "config/patterns.hpp"
#include "parse/origins.hpp"
#include "support/text.hpp"

namespace clframe::gen::parse {
namespace {

/// The extension that a comment announces, or nothing. Hand-written headers have no marker macro
/// for many, and write "cl_x extension", "Extension: cl_x", or the name in a box.
std::string announced_by(const Comment& comment) {
  const std::vector<std::string> words = split(comment.text, " ");
  if (words.size() > 1 && words[0] == "Extension:" && is_marker(words[1])) return words[1];
  if (words.empty() || !is_marker(words[0])) return {};
  return comment.is_boxed || (words.size() > 1 && words[1] == "extension") ? words[0] : "";
}

void read_extension_versions(CApi& api) {
  constexpr unsigned kMinorBits = 10;
  constexpr unsigned kPatchBits = 12;
  std::unordered_map<std::string_view, const CConstant*> constants;
  for (const CConstant& constant : api.constants) constants.emplace(constant.name, &constant);
  for (Extension& extension : api.extensions) {
    const auto found = constants.find(upper_case(extension.name) + "_EXTENSION_VERSION");
    if (found == constants.end()) continue;
    const auto packed = static_cast<std::uint32_t>(integer_bits(*found->second).value_or(0));
    if (packed == 0) continue;
    extension.version = {packed >> (kMinorBits + kPatchBits),
                         (packed >> kPatchBits) % (1U << kMinorBits), packed % (1U << kPatchBits)};
  }
}

}  // namespace

bool is_marker(std::string_view name) { return matches("cl_*_*", name) && is_identifier(name); }

Sections find_extensions(const std::vector<std::string>& files, const Outlines& outlines,
                         const std::vector<Macro>& markers, CApi& api) {
  Sections sections;
  std::set<std::string> beta;
  for (const std::string& file : files) {
    auto& starts = sections[file];
    for (const Comment& comment : outlines.at(file).comments()) {
      const std::string name = announced_by(comment);
      if (name.empty()) continue;
      starts[comment.last_line] = name;
      if (comment.text.find("(beta)") != std::string::npos) beta.insert(name);
    }
  }
  for (const Macro& marker : markers) {
    const auto file = sections.find(marker.location.file);
    if (file != sections.end()) file->second[marker.location.line] = marker.name;
  }
  std::set<std::string> listed;
  for (const std::string& file : files) {
    for (const auto& [line, name] : sections[file]) {
      if (listed.insert(name).second) api.extensions.push_back({name, {}, beta.contains(name)});
    }
  }
  read_extension_versions(api);
  return sections;
}

void assign_extensions(const Sections& sections, const config::Node& rules, CApi& api,
                       Diagnostics& diagnostics) {
  config::PatternRules corrections(rules, diagnostics);
  std::set<std::string> listed;
  for (const Extension& extension : api.extensions) listed.insert(extension.name);
  for (const config::Entry& rule : rules.entries) {
    if (is_marker(rule.key)) continue;
    diagnostics.error(rule.location,
                      fmt::format("'{}' is not an extension's name, like cl_khr_icd", rule.key));
  }

  for_each_origin(api, [&](const std::string& name, Origin& origin) {
    const auto rule = corrections.find(name);
    const auto file = sections.find(origin.location.file);
    if (file == sections.end()) return;
    if (rule) {
      origin.extension = rule->answer;
      if (listed.insert(rule->answer).second) api.extensions.push_back({rule->answer});
    } else if (const auto& starts = file->second; !starts.empty()) {
      // A declaration above the first extension of its file belongs to that extension.
      const auto next = starts.upper_bound(origin.location.line);
      origin.extension = (next == starts.begin() ? next : std::prev(next))->second;
    }
  });
  corrections.report_unused();

  for (const CFunction& function : api.functions) {
    if (!function.origin.extension.empty() || !sections.contains(function.origin.location.file)) {
      continue;
    }
    diagnostics.error(
        function.origin.location,
        fmt::format("{0} is in no extension, so no platform could offer it. Put `#define "
                    "cl_vendor_name 1` above it, or add:\n  extensions:\n    cl_vendor_name: [{0}]",
                    function.name));
  }
}

}  // namespace clframe::gen::parse
