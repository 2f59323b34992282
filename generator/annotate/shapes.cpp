#include "annotate/shapes.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace clframe::gen {
namespace {

/// Ignores typedefs and `const`, in which an extension's copy of a core function may differ.
bool is_alike(const CType& a, const CType& b) {
  const bool is_named = a.base == TypeBase::Handle || a.base == TypeBase::Record;
  return a.base == b.base && a.pointers == b.pointers &&
         (is_named ? a.name == b.name : a.primitive == b.primitive);
}

const CParameter* find_parameter(const CFunction& function, const std::string& name) {
  const std::vector<CParameter>& all = function.signature.parameters;
  const auto found = std::ranges::find(all, name, &CParameter::name);
  return found == all.end() ? nullptr : &*found;
}

std::string parameter_types(const CFunction& function) {
  std::vector<std::string> types;
  types.reserve(function.signature.parameters.size());
  for (const CParameter& each : function.signature.parameters)
    types.push_back(c_spelling(each.type));
  return join(types, ", ");
}

/// Returns the words by which a rule may refer to parameters, when it is applied to the function.
std::vector<std::string> words_used(const config::Node& rule, const CFunction& function) {
  std::vector<std::string> words;
  const auto add_formula = [&](const config::Node& formula) {
    for (std::string& word : split(formula.scalar, "(), ")) words.push_back(std::move(word));
  };
  const auto add_parameters = [&](const config::Node& rules) {
    for (const CParameter& parameter : function.signature.parameters) {
      for (const config::Entry& each : rules.entries) {
        if (!matches(each.key, parameter.name)) continue;
        if (each.value["role"]) words.push_back(parameter.name);
        for (const char* key : {"default", "extent", "count", "size"}) add_formula(each.value[key]);
      }
    }
  };
  for (const config::Node& check : rule["checks"].items) add_formula(check);
  add_formula(rule["allocates"]["size"]);
  add_parameters(rule["parameters"]);
  for (const config::Entry& form : rule["forms"].entries) add_parameters(form.value);
  return words;
}

/// Returns how the function differs from the one that the rule was written for, or an empty string.
std::string difference(const config::Node& rule, const CFunction& function,
                       const CFunction& meant) {
  const Signature& own = function.signature;
  const Signature& expected = meant.signature;
  // Hand-written code makes one particular call, so it relies on the whole signature.
  if (rule["by_hand"] && !std::ranges::equal(own.parameters, expected.parameters, is_alike,
                                             &CParameter::type, &CParameter::type)) {
    return fmt::format("it takes ({}), not ({})", parameter_types(function),
                       parameter_types(meant));
  }
  const bool relies_on_result = rule["by_hand"] || rule["returns"] || rule["allocates"];
  if (relies_on_result && !is_alike(own.result, expected.result))
    return fmt::format("it returns {}, not {}", c_spelling(own.result),
                       c_spelling(expected.result));
  for (const std::string& word : words_used(rule, function)) {
    const CParameter* const original = find_parameter(meant, word);
    if (original == nullptr) continue;
    const CParameter* const parameter = find_parameter(function, word);
    if (parameter == nullptr) return fmt::format("it has no parameter '{}'", word);
    // One role serves pointers to many types, and one formula integers of any width.
    if (parameter->type.pointers != original->type.pointers) {
      return fmt::format("its '{}' is {}, not {}", word, c_spelling(parameter->type),
                         c_spelling(original->type));
    }
  }
  return {};
}

}  // namespace

std::optional<Misfit> find_misfit(const config::Entry& entry, const CFunction& function,
                                  const CApi& api) {
  std::optional<Misfit> misfit;
  for (const std::string& pattern : split(entry.key, "|")) {
    if (!matches(pattern, function.name)) continue;
    const CFunction* meant = nullptr;
    for (const CFunction& each : api.functions) {
      const bool is_shorter = meant == nullptr || each.name.size() < meant->name.size();
      if (is_shorter && matches(pattern, each.name)) meant = &each;
    }
    std::string found = meant == nullptr ? "" : difference(entry.value, function, *meant);
    if (found.empty()) return std::nullopt;
    misfit = Misfit{pattern, meant->name, std::move(found)};
  }
  return misfit;
}

}  // namespace clframe::gen
