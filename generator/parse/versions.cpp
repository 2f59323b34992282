#include <algorithm>

#include "parse/origins.hpp"
#include "support/number.hpp"
#include "support/text.hpp"

namespace clframe::gen::parse {
namespace {

/// Identifies a declaration by its name and its file, since a name may be in an extension's header
/// until a version of the core takes it over.
std::string key_of(const std::string& name, const Location& location) {
  return name + ' ' + location.file;
}

std::unordered_set<std::string> shown_at(const HeaderSet& headers, const Version& version) {
  const Unit unit(headers.sources, {target_argument(version)});
  std::unordered_set<std::string> keys;
  for (const CXCursor cursor : unit.top_level()) {
    if (!is_bound(cursor)) continue;
    const Location location = unit.locate(cursor);
    keys.insert(key_of(name_of(cursor), location));
    // A nested record or an enumerator is not visited here, so it is identified by its line.
    if (cursor.kind == CXCursor_MacroDefinition || cursor.kind == CXCursor_FunctionDecl) continue;
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    const unsigned last = unit.locate(clang_getRangeEnd(extent)).line;
    for (unsigned line = location.line; line <= last; ++line) {
      keys.insert(key_of(std::to_string(line), location));
    }
  }
  return keys;
}

/// Reads a macro such as CL_API_SUFFIX__VERSION_1_2_DEPRECATED, or its CL_EXT_ spelling.
void read_suffix(std::string_view statement, const std::vector<Version>& versions,
                 CFunction& function) {
  constexpr std::string_view kSuffix = "_SUFFIX__VERSION_";
  const std::size_t at = statement.rfind(kSuffix);
  if (at == std::string_view::npos) return;
  const std::vector<std::string> parts = split(statement.substr(at + kSuffix.size()), "_ \t\r\n");
  if (parts.size() < 2) return;
  const Version named{parse_number<std::uint32_t>(parts[0]).value_or(0),
                      parse_number<std::uint32_t>(parts[1]).value_or(0)};
  if (parts.size() > 2 && parts[2] == "DEPRECATED") {
    // A DEPRECATED macro names the last version before the deprecation, and does not tell when the
    // function was added.
    const auto next = std::ranges::upper_bound(versions, named);
    function.deprecated_in = next == versions.end() ? named : *next;
  } else if (function.origin.extension.empty()) {
    // If the macro and the #ifdef disagree, the later version wins, because calling a function that
    // the driver lacks is a crash.
    function.origin.since = std::max(function.origin.since, named);
  }
}

}  // namespace

void assign_versions(const HeaderSet& headers, const Outlines& outlines, CApi& api) {
  const std::vector<Version>& versions = headers.versions;
  for_each_origin(api, [&](const std::string&, Origin& origin) { origin.since = versions.back(); });
  for (auto version = versions.rbegin() + 1; version != versions.rend(); ++version) {
    const std::unordered_set<std::string> shown = shown_at(headers, *version);
    for_each_origin(api, [&](const std::string& name, Origin& origin) {
      if (shown.contains(key_of(name, origin.location)) ||
          shown.contains(key_of(std::to_string(origin.location.line), origin.location))) {
        origin.since = *version;
      }
    });
  }
  for (CFunction& function : api.functions) {
    const Location& at = function.origin.location;
    read_suffix(outlines.at(at.file).statement(at.line, at.column), versions, function);
  }
}

}  // namespace clframe::gen::parse
