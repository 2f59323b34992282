#include "support/diagnostics.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <ostream>

#include "support/text.hpp"

namespace clframe::gen {
namespace {

std::string render(const Diagnostics::Entry& entry) {
  const Location& at = entry.location;
  std::string text = at.file.empty() ? "clframe-gen" : at.file;
  if (at.line != 0) text += fmt::format(":{}:{}", at.line, at.column);
  text += entry.severity == Diagnostics::Severity::Error ? ": error: " : ": warning: ";
  text += entry.message;
  // Messages quote their input, so control characters are replaced before they reach a terminal.
  std::ranges::replace_if(
      text, [](unsigned char c) { return (c < ' ' && c != '\n') || c == '\x7f'; }, '?');
  return text;
}

/// Insertions, removals, replacements and swaps of neighbours each count as one.
std::size_t edit_distance(std::string_view a, std::string_view b) {
  std::vector<std::size_t> before(b.size() + 1);
  std::vector<std::size_t> last(b.size() + 1);
  std::vector<std::size_t> row(b.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  for (std::size_t i = 1; i <= a.size(); ++i) {
    before.swap(last);
    last.swap(row);
    row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t replace = last[j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1);
      row[j] = std::min({last[j] + 1, row[j - 1] + 1, replace});
      if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
        row[j] = std::min(row[j], before[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

void Diagnostics::add(Severity severity, const Location& location, std::string message) {
  Entry entry{severity, location, std::move(message)};
  if (seen_.insert(render(entry)).second) entries_.push_back(std::move(entry));
}

void Diagnostics::error(const Location& location, std::string message) {
  add(Severity::Error, location, std::move(message));
}

void Diagnostics::warning(const Location& location, std::string message) {
  add(Severity::Warning, location, std::move(message));
}

void Diagnostics::unused(const Location& location, std::string message) {
  if (strict_) error(location, std::move(message));
}

bool Diagnostics::failed() const {
  return std::ranges::any_of(entries_,
                             [](const Entry& entry) { return entry.severity == Severity::Error; });
}

void Diagnostics::print(std::ostream& out) const {
  std::string text;
  for (const Entry& entry : entries_) text += render(entry) + '\n';
  out << text;
}

std::string did_you_mean(std::string_view name, const std::vector<std::string>& candidates) {
  constexpr std::size_t kLongestName = 128;
  constexpr std::size_t kMostEdits = 6;
  if (name.size() > kLongestName) return {};
  const std::string wanted = lower_case(name);
  std::size_t limit = std::min(((name.size() + 1) / 3) + 1, kMostEdits + 1);
  const std::string* best = nullptr;
  for (const std::string& candidate : candidates) {
    const std::size_t gap =
        std::max(name.size(), candidate.size()) - std::min(name.size(), candidate.size());
    if (gap >= limit) continue;
    const std::size_t distance = edit_distance(wanted, lower_case(candidate));
    if (distance < limit) {
      limit = distance;
      best = &candidate;
    }
  }
  return best == nullptr ? std::string() : fmt::format("; did you mean '{}'?", *best);
}

}  // namespace clframe::gen
