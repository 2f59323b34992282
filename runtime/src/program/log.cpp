#include "program/log.hpp"

#include <algorithm>
#include <ranges>

#include "base/strings.hpp"
#include "driver/platform.hpp"
#include "program/directives.hpp"
#include "program/program.hpp"

namespace clframe {
namespace {

/// The position, such as "blur.cl:12", of a line of the whole source; empty if it has none.
std::string position_of(std::uint32_t line, const Outline& outline) {
  std::string number;
  for (const Directive& each : std::views::reverse(outline.directives)) {
    const std::optional<LineMark> mark = each.next_line <= line ? each.line_mark() : std::nullopt;
    if (!mark) continue;
    if (number.empty()) number = text_of(mark->number + line - each.next_line);
    if (!mark->name.empty()) return text_of(mark->name, ":", number);
  }
  return {};
}

}  // namespace

bool needs_file_lines(const Object& program) {
  return !program.platform->quirks().log_name_despite_line.empty() &&
         program.as<ProgramState>().source.starts_with(kAssemblyStart);
}

std::string with_file_lines(const Object& program, std::string_view log) {
  const std::string name = text_of(program.platform->quirks().log_name_despite_line, ":");
  const Outline outline(program.as<ProgramState>().source);
  std::string changed;
  for (std::size_t at = 0; (at = log.find(name)) != std::string_view::npos;) {
    const std::size_t start = at + name.size();
    const std::size_t end = std::min(log.find_first_not_of("0123456789", start), log.size());
    const std::string position =
        position_of(parse_number(log.substr(start, end - start)).value_or(0), outline);
    changed +=
        position.empty() ? std::string(log.substr(0, end)) : text_of(log.substr(0, at), position);
    log.remove_prefix(end);
  }
  return changed.append(log);
}

}  // namespace clframe
