// Rules that pick declarations by name, and that notice when they pick none.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "config/node.hpp"

namespace clframe::gen::config {

/// A list of names, or of patterns as `matches` takes them.
class Patterns {
 public:
  Patterns(const Node& list, Diagnostics& diagnostics);

  /// The item that matches, or null. An exact name is preferred to a pattern.
  const Node* match(const std::string& name);
  /// Reports each item that matched none of the names that were tried.
  void report_unused() const;

 private:
  friend class PatternRules;
  explicit Patterns(Diagnostics& diagnostics) : diagnostics_(&diagnostics) {}
  void add(const Node& list, const Entry* owner);

  struct Item {
    const Node* node;
    const Entry* owner;
    bool used = false;
  };
  /// The exact items if there are any, and otherwise the patterns.
  std::vector<const Item*> find_all(const std::string& name);

  Diagnostics* diagnostics_;
  std::vector<Item> items_;
  std::unordered_multimap<std::string, std::size_t> exact_;
  std::vector<std::size_t> wild_;
  std::vector<std::string> tried_;
};

/// A map from some answer to the list of patterns that get it.
class PatternRules {
 public:
  PatternRules(const Node& map, Diagnostics& diagnostics);

  struct Claim {
    std::string answer;
    Location location;  ///< Of the pattern.
  };
  /// Two entries with an equal claim to the name are an error.
  std::optional<Claim> find(const std::string& name);
  void report_unused() const { patterns_.report_unused(); }

 private:
  Patterns patterns_;
};

}  // namespace clframe::gen::config
