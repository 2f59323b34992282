#include <fmt/core.h>

#include <algorithm>

#include "config/patterns.hpp"
#include "parse/declarations.hpp"
#include "parse/origins.hpp"
#include "parse/parse.hpp"
#include "support/text.hpp"

namespace clframe::gen::parse {
namespace {

struct SortedMacros {
  std::vector<Macro> markers;
  std::vector<Macro> constants;
};

std::optional<SortedMacros> sort_macros(const HeaderSet& headers, const config::Node& omitted,
                                        Diagnostics& diagnostics) {
  const Unit unit(headers.sources, {target_argument(headers.versions.back())});
  if (!unit.check(diagnostics)) return std::nullopt;
  config::Patterns omit(omitted, diagnostics);
  SortedMacros sorted;
  for (Macro& macro : find_macros(unit)) {
    if (omit.match(macro.name) || macro.location.file == headers.version_file) continue;
    (is_marker(macro.name) ? sorted.markers : sorted.constants).push_back(std::move(macro));
  }
  omit.report_unused();
  return sorted;
}

std::vector<std::string> extension_files(const Unit& unit, const HeaderSet& headers) {
  std::vector<std::string> files;
  std::set<std::string> seen;
  for (const Unit::File& file : unit.files()) {
    if (seen.insert(file.name).second && file.include >= headers.core_includes) {
      files.push_back(file.name);
    }
  }
  return files;
}

/// Returns the nearest run of adjacent comments above a constant, within its extension. Comments
/// about reserved values are skipped, since they head no group.
std::vector<std::string> headings_of(const Location& at, const Outlines& outlines,
                                     const Sections& sections) {
  unsigned section_start = 0;
  if (const auto file = sections.find(at.file); file != sections.end()) {
    const auto next = file->second.upper_bound(at.line);
    if (next != file->second.begin()) section_start = std::prev(next)->first;
  }
  const std::vector<Comment>& comments = outlines.at(at.file).comments();
  auto above = std::ranges::lower_bound(comments, at.line, {}, &Comment::last_line);
  std::vector<std::string> stack;
  while (above != comments.begin() && std::prev(above)->last_line > section_start) {
    --above;
    if (!stack.empty() && above->last_line + 1 != std::next(above)->first_line) break;
    if (!stack.empty() || !matches("*reserved*|*Reserved*", above->text))
      stack.push_back(above->text);
  }
  return stack;
}

/// Returns the address of a function's page on the Khronos site.
std::string reference_url(const CFunction& function) {
  const std::string& extension = function.origin.extension;
  if (extension.empty() || extension.starts_with("cl_khr_")) {
    return fmt::format("https://registry.khronos.org/OpenCL/sdk/3.0/docs/man/html/{}.html",
                       function.name);
  }
  // Vendors' functions have no page of their own, and their specifications no regular address.
  return "https://registry.khronos.org/OpenCL/";
}

}  // namespace

OpenClHeaders opencl_headers(const std::filesystem::path& folder, const config::Node& configuration,
                             Diagnostics& diagnostics) {
  OpenClHeaders result;
  const auto headers = find_headers(folder, configuration["headers"], diagnostics);
  if (!headers) return result;
  const auto macros = sort_macros(*headers, configuration["constants"]["omit"], diagnostics);
  if (!macros) return result;

  CApi& api = result.api;
  api.versions = headers->versions;
  const Unit unit(headers->sources, {target_argument(api.versions.back())},
                  probes(macros->constants));
  const Outlines outlines = outline_files(unit);
  TypeReader types(unit);
  read_declarations(unit, outlines, types, api, diagnostics);
  std::vector<CConstant> enumerators = std::move(api.constants);
  api.constants = evaluate_macros(unit, macros->constants, outlines, types, diagnostics);
  std::unordered_set<std::string> names;
  for (const CConstant& constant : api.constants) names.insert(constant.name);
  for (CConstant& enumerator : enumerators) {
    if (!names.contains(enumerator.name)) api.constants.push_back(std::move(enumerator));
  }

  const Sections sections =
      find_extensions(extension_files(unit, *headers), outlines, macros->markers, api);
  assign_extensions(sections, configuration["extensions"], api, diagnostics);
  assign_versions(*headers, outlines, api);
  for (CFunction& function : api.functions) function.url = reference_url(function);
  for (const CConstant& constant : api.constants) {
    result.headings[constant.name] = headings_of(constant.origin.location, outlines, sections);
  }
  return result;
}

}  // namespace clframe::gen::parse
