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
  /// Returns the items that equal the name, or if there are none, the patterns that match it.
  std::vector<const Item*> find_all(const std::string& name);

  Diagnostics* diagnostics_;
  std::vector<Item> items_;
  std::unordered_multimap<std::string, std::size_t> exact_;
  std::vector<std::size_t> wild_;
  std::vector<std::string> tried_;
};

/// Reads a YAML map whose values are lists of patterns, and finds the key whose list matches a
/// name.
class PatternRules {
 public:
  PatternRules(const Node& map, Diagnostics& diagnostics);

  struct Claim {
    std::string answer;
    Location location;  ///< Where the matching pattern was written.
  };
  /// Returns the key whose list matches the name. Reports an error if two keys match equally well.
  std::optional<Claim> find(const std::string& name);
  void report_unused() const { patterns_.report_unused(); }

 private:
  Patterns patterns_;
};

}  // namespace clframe::gen::config
