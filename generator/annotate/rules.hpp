// The `parameters` and `functions` sections of opencl.yaml: what they say of each function.
#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "annotate/index.hpp"
#include "config/node.hpp"

namespace clframe::gen {

/// Several rules for one thing, in order of precedence. The first rule that has a key decides it.
class Layers {
 public:
  void add(const config::Node& rule) {
    if (rule.kind == config::Node::Kind::Map) rules_.push_back(&rule);
  }
  const config::Node& operator[](std::string_view key) const;
  [[nodiscard]] const std::vector<const config::Node*>& all() const { return rules_; }

 private:
  std::vector<const config::Node*> rules_;
};

/// One way to bind a function. Most functions have one form, with no name of its own.
struct Form {
  std::string name;
  std::vector<Layers> parameters;
};

struct FunctionRules {
  Layers function;
  std::vector<Form> forms;
};

class Rules {
 public:
  Rules(const Index& index, const config::Node& config, const config::Reader& reader);

  /// Returns the function's own rules, then those of the extension function that it was promoted
  /// from, and then the conventions.
  FunctionRules of(const CFunction& function);
  /// Reports the rules that no call of `of` has used.
  void report_unused() const;

 private:
  void check_parameter_rule(const config::Node& rule) const;
  void check_parameter_rules(const config::Node& rules) const;
  void check_conflicts(const CFunction& function, const Layers& own) const;
  void add_named(Layers& layers, const config::Node& rules, const std::string& name);
  void add_conventions(Layers& layers, const CParameter& parameter);

  const Index* index_;
  const config::Node* config_;
  const config::Reader* reader_;
  std::set<const config::Node*> used_;
};

}  // namespace clframe::gen
