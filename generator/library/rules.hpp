// A library's YAML file, checked as far as that needs no header. docs/libraries.md describes it.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "config/node.hpp"
#include "support/embedded.hpp"

namespace clframe::gen::library {

/// The keys that the matching rules give, by the last rule that gives each.
class Settings {
 public:
  /// A rule that is a single word stands for its `role`.
  void add(const config::Node& rule);
  /// A null node if no rule gives the key.
  const config::Node& operator[](const std::string& key) const;
  [[nodiscard]] bool is(const std::string& key, std::string_view word) const {
    return (*this)[key].scalar == word;
  }
  [[nodiscard]] const auto& all() const { return nodes_; }

 private:
  std::map<std::string, const config::Node*> nodes_;
};

class Rules {
 public:
  /// Reports every mistake in the file. Use the rules only if there is none.
  Rules(const SourceFile& file, Diagnostics& diagnostics);

  const config::Node& operator[](std::string_view key) const { return root_[key]; }
  [[nodiscard]] std::vector<std::string> texts(std::string_view key) const {
    return reader_.texts(root_[key]);
  }

  Settings of_function(const std::string& function);
  Settings of_parameter(const std::string& function, const std::string& parameter);
  Settings of_result(const std::string& function);
  /// The reason why a function or an enumeration's member is left out, if it is.
  std::optional<std::string> why_left_out(const std::string& name);
  /// The C name without the library's prefix, in snake case, unless `names` gives another.
  /// A member's name also loses that of its `owner`.
  std::string short_name(const std::string& name, const std::string& owner = {});
  /// Warns about each rule that has matched nothing.
  void report_unused(const std::vector<std::string>& names) const;

 private:
  void check_top_level() const;
  void check_function(const config::Node& rule) const;
  void check_parameter(const config::Node& rule) const;
  void check_word(const config::Node& node, const std::vector<std::string>& choices) const;
  void check_name(const config::Node& node) const;
  void require(const config::Node& map, std::string_view key, std::string_view purpose) const;
  std::vector<const config::Node*> matching(const config::Node& map, const std::string& name);

  config::Reader reader_;
  config::Node root_;
  std::set<const config::Entry*> used_;
};

}  // namespace clframe::gen::library
