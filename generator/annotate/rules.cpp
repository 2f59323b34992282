#include "annotate/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "annotate/catalog.hpp"
#include "annotate/effects.hpp"
#include "annotate/shapes.hpp"
#include "config/migrate.hpp"
#include "support/text.hpp"

namespace clframe::gen {
namespace {

bool is_named(const std::vector<config::Entry>& entries, const std::string& function) {
  return std::ranges::any_of(entries, [&](const config::Entry& entry) {
    return !config::is_from_migration(entry.location) &&
           std::ranges::count(split(entry.key, "|"), function) != 0;
  });
}

void warn(const config::Entry& entry, const CFunction& function, const Misfit& misfit,
          const config::Reader& reader) {
  reader.diagnostics().warning(
      entry.location,
      fmt::format("the pattern '{0}' catches {1}, which has another shape than {2}: {3}. The rule "
                  "is not applied to it. Replace the pattern with the names that it means, or give "
                  "{1} an entry of its own in `functions`",
                  misfit.pattern, function.name, misfit.meant, misfit.difference));
}

}  // namespace

const config::Node& Layers::operator[](std::string_view key) const {
  static const config::Node none;
  for (const config::Node* rule : rules_) {
    if (const config::Node& value = (*rule)[key]) return value;
  }
  return none;
}

Rules::Rules(const Index& index, const config::Node& config, const config::Reader& reader)
    : index_(&index), config_(&config), reader_(&reader) {
  for (const config::Node& convention : reader.sequence(config["parameters"])) {
    reader.allow(convention, {"match", "type", "rule", "legacy"});
    check_parameter_rule(convention["rule"]);
  }
  for (const config::Entry& entry : reader.map(config["functions"])) {
    const config::Node& rule = entry.value;
    reader.allow(rule, {"name", "summary", "raw_only", "by_hand", "until", "instead", "deprecated",
                        "returns", "allocates", "on_platform", "safety", "checks", "parameters",
                        "forms", "drop", "effect"});
    read_effect(rule["effect"], reader);
    reader.allow(rule["allocates"],
                 {"size", "free", "set_argument", "map", "unmap", "host_visible"});
    if (rule["name"]) check_identifier(rule["name"], reader.diagnostics());
    check_parameter_rules(rule["parameters"]);
    for (const config::Entry& form : reader.map(rule["forms"])) {
      check_identifier({config::Node::Kind::Scalar, form.location, form.key}, reader.diagnostics());
      check_parameter_rules(form.value);
    }
  }
}

void Rules::check_parameter_rule(const config::Node& rule) const {
  reader_->allow(rule, {"role", "name", "class", "optional", "default", "extent", "count", "size",
                        "length", "fill", "value", "element", "platform_key", "alias", "access"});
  read_access(rule["access"], *reader_);
  if (rule["name"]) check_identifier(rule["name"], reader_->diagnostics());
}

void Rules::check_parameter_rules(const config::Node& rules) const {
  for (const config::Entry& entry : reader_->map(rules)) check_parameter_rule(entry.value);
}

void Rules::check_conflicts(const CFunction& function, const Layers& own) const {
  const auto conflict = [&](const config::Node& first, const config::Node& second,
                            const std::string& what) {
    reader_->diagnostics().error(second.location,
                                 fmt::format("conflicting rules for {}: {}, here and on line {}",
                                             function.name, what, first.location.line));
  };
  if (own["raw_only"] && own["by_hand"]) {
    conflict(own["raw_only"], own["by_hand"], "it is both raw_only and by_hand");
  }
  // A later file may overrule an earlier one, but one file must agree with itself.
  const auto compare = [&](const config::Node& first, const config::Node& second,
                           const std::string& prefix) {
    for (const config::Entry& entry : second.entries) {
      const config::Node& other = first[entry.key];
      if (other.kind == config::Node::Kind::Scalar && other.scalar != entry.value.scalar &&
          other.location.file == entry.location.file) {
        conflict(other, entry.value, fmt::format("{}'{}' has two values", prefix, entry.key));
      }
    }
  };
  const std::vector<const config::Node*>& rules = own.all();
  for (std::size_t i = 0; i < rules.size(); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      compare(*rules[i], *rules[j], "");
      for (const config::Entry& entry : (*rules[j])["parameters"].entries) {
        compare((*rules[i])["parameters"][entry.key], entry.value, entry.key + "'s ");
      }
    }
  }
}

void Rules::add_named(Layers& layers, const config::Node& rules, const std::string& name) {
  for (const config::Entry& entry : rules.entries) {
    if (!matches(entry.key, name)) continue;
    used_.insert(&entry.value);
    layers.add(entry.value);
  }
}

void Rules::add_conventions(Layers& layers, const CParameter& parameter) {
  const std::vector<config::Node>& conventions = (*config_)["parameters"].items;
  // The conventions are tried from the last to the first, so that those of an overlay win.
  for (auto each = conventions.rbegin(); each != conventions.rend(); ++each) {
    if (!matches(reader_->text((*each)["match"]), parameter.name)) continue;
    const std::vector<std::string> types = reader_->texts((*each)["type"]);
    if (!types.empty() && std::ranges::find(types, c_spelling(parameter.type)) == types.end()) {
      continue;
    }
    used_.insert(&*each);
    layers.add((*each)["rule"]);
  }
}

FunctionRules Rules::of(const CFunction& function) {
  // Checking for conflicts takes time that is quadratic in this.
  constexpr std::size_t kMostRules = 64;
  FunctionRules result;
  const std::vector<config::Entry>& entries = (*config_)["functions"].entries;
  for (auto each = entries.rbegin(); each != entries.rend(); ++each) {
    if (!matches(each->key, function.name)) continue;
    used_.insert(&each->value);
    if (const std::optional<Misfit> misfit = find_misfit(*each, function, index_->api())) {
      // An entry that names the function shows that someone has looked at it.
      if (!is_named(entries, function.name)) warn(*each, function, *misfit, *reader_);
      continue;
    }
    if (result.function.all().size() == kMostRules) {
      reader_->diagnostics().error(each->location,
                                   fmt::format("over {} rules match one function", kMostRules));
      break;
    }
    result.function.add(each->value);
  }
  check_conflicts(function, result.function);
  if (function.origin.extension.empty()) {
    for (const char* mark : {"KHR", "EXT"}) {
      const CFunction* const twin = index_->find_function(function.name + mark);
      if (twin == nullptr) continue;
      for (const config::Entry& entry : entries) {
        const bool is_new = !matches(entry.key, function.name);
        // A core function inherits the rules of the extension function that it was promoted from,
        // except those that leave the function out or bind it by hand.
        const bool is_general = !entry.value["raw_only"] && !entry.value["by_hand"];
        if (is_new && is_general && matches(entry.key, twin->name) &&
            !find_misfit(entry, *twin, index_->api())) {
          result.function.add(entry.value);
        }
      }
    }
  }

  const config::Node& forms = result.function["forms"];
  const std::vector<config::Entry> one(1);
  for (const config::Entry& entry : forms.entries.empty() ? one : forms.entries) {
    Form form{entry.key, {}};
    for (const CParameter& parameter : function.signature.parameters) {
      Layers& layers = form.parameters.emplace_back();
      add_named(layers, entry.value, parameter.name);
      for (const config::Node* rule : result.function.all()) {
        add_named(layers, (*rule)["parameters"], parameter.name);
      }
      add_conventions(layers, parameter);
    }
    result.forms.push_back(std::move(form));
  }
  return result;
}

void Rules::report_unused() const {
  Diagnostics& diagnostics = reader_->diagnostics();
  for (const config::Node& convention : (*config_)["parameters"].items) {
    if (!used_.contains(&convention) && !reader_->boolean(convention["legacy"]).value_or(false)) {
      diagnostics.unused(convention.location, "this convention matches no parameter");
    }
  }
  std::vector<std::string> functions;
  for (const CFunction& each : index_->api().functions) functions.push_back(each.name);
  for (const config::Entry& entry : (*config_)["functions"].entries) {
    if (config::is_from_migration(entry.location)) continue;
    if (!used_.contains(&entry.value)) {
      diagnostics.unused(entry.location, fmt::format("'{}' matches no function{}", entry.key,
                                                     did_you_mean(entry.key, functions)));
      continue;
    }
    std::vector<std::string> parameters;
    if (const CFunction* function = index_->find_function(entry.key)) {
      for (const CParameter& each : function->signature.parameters) parameters.push_back(each.name);
    }
    const auto report = [&](const config::Node& rules) {
      for (const config::Entry& rule : rules.entries) {
        if (used_.contains(&rule.value)) continue;
        diagnostics.unused(rule.location,
                           fmt::format("'{}' matches no parameter of {}{}", rule.key, entry.key,
                                       did_you_mean(rule.key, parameters)));
      }
    };
    report(entry.value["parameters"]);
    for (const config::Entry& form : entry.value["forms"].entries) report(form.value);
  }
}

}  // namespace clframe::gen
