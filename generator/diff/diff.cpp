#include "diff/diff.hpp"

#include <fmt/core.h>

#include "diff/inventory.hpp"

namespace clframe::gen {
namespace {

struct Section {
  std::string lines;
  std::size_t count = 0;

  void add(const std::string& name, const std::string& detail) {
    lines += "  " + name + detail + '\n';
    ++count;
  }
  [[nodiscard]] std::string titled(std::string_view title) const {
    return count == 0 ? std::string() : fmt::format("{}:\n{}\n", title, lines);
  }
};

std::string detail_of(const InventoryItem& item) {
  return item.description.empty() ? "" : ": " + item.description;
}

}  // namespace

std::optional<ApiDifference> diff_apis(const std::filesystem::path& old_file,
                                       const std::filesystem::path& new_file,
                                       Diagnostics& diagnostics) {
  const auto before = read_inventory(old_file, diagnostics);
  const auto after = read_inventory(new_file, diagnostics);
  if (!before || !after) return std::nullopt;

  Section added;
  Section changed;
  Section broken;
  Section removed;
  for (const auto& [name, item] : *after) {
    if (!before->contains(name)) added.add(name, detail_of(item));
  }
  for (const auto& [name, was] : *before) {
    const auto found = after->find(name);
    if (found == after->end()) {
      removed.add(name, detail_of(was));
      continue;
    }
    const InventoryItem& now = found->second;
    if (now.description == was.description && now.contract == was.contract) continue;
    (now.contract == was.contract ? changed : broken)
        .add(name, fmt::format("\n    was {}\n    now {}", was.description, now.description));
  }

  const std::size_t breaks = broken.count + removed.count;
  return ApiDifference{
      added.titled("Added") + changed.titled("Changed, compatibly") +
          broken.titled("Changed, which is a break") + removed.titled("Removed, which is a break") +
          fmt::format("{} added, {} changed, {} removed; {} breaking\n", added.count,
                      changed.count + broken.count, removed.count, breaks),
      breaks};
}

}  // namespace clframe::gen
