#include "config/patterns.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace clframe::gen::config {

Patterns::Patterns(const Node& list, Diagnostics& diagnostics) : diagnostics_(&diagnostics) {
  add(list, nullptr);
}

void Patterns::add(const Node& list, const Entry* owner) {
  for (const Node& node : Reader(*diagnostics_).scalars(list)) {
    if (node.scalar.find('*') != std::string::npos) {
      wild_.push_back(items_.size());
    } else {
      for (std::string& name : split(node.scalar, "|")) {
        exact_.emplace(std::move(name), items_.size());
      }
    }
    items_.push_back({&node, owner});
  }
}

std::vector<const Patterns::Item*> Patterns::find_all(const std::string& name) {
  tried_.push_back(name);
  std::vector<const Item*> found;
  for (auto [at, end] = exact_.equal_range(name); at != end; ++at) {
    items_[at->second].used = true;
    found.push_back(&items_[at->second]);
  }
  std::ranges::sort(found);
  const bool is_exact = !found.empty();
  for (const std::size_t index : wild_) {
    Item& item = items_[index];
    if (!matches(item.node->scalar, name)) continue;
    item.used = true;
    if (!is_exact) found.push_back(&item);
  }
  return found;
}

const Node* Patterns::match(const std::string& name) {
  const std::vector<const Item*> found = find_all(name);
  return found.empty() ? nullptr : found.front()->node;
}

void Patterns::report_unused() const {
  if (!diagnostics_->strict()) return;
  for (const Item& item : items_) {
    if (item.used) continue;
    diagnostics_->unused(item.node->location,
                         fmt::format("'{}' matches nothing in the headers{}", item.node->scalar,
                                     did_you_mean(item.node->scalar, tried_)));
  }
}

PatternRules::PatternRules(const Node& map, Diagnostics& diagnostics) : patterns_(diagnostics) {
  for (const Entry& entry : Reader(diagnostics).map(map)) patterns_.add(entry.value, &entry);
}

std::optional<PatternRules::Claim> PatternRules::find(const std::string& name) {
  const std::vector<const Patterns::Item*> found = patterns_.find_all(name);
  if (found.empty()) return std::nullopt;
  const Patterns::Item& first = *found.front();
  for (const Patterns::Item* other : found) {
    if (other->owner == first.owner) continue;
    const Location& at = first.node->location;
    patterns_.diagnostics_->error(
        other->node->location,
        fmt::format("conflicting rules: this gives {} to '{}', but {}:{}:{} gives it to '{}'", name,
                    other->owner->key, at.file, at.line, at.column, first.owner->key));
  }
  return Claim{first.owner->key, first.node->location};
}

}  // namespace clframe::gen::config
