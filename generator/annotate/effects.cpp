#include "annotate/effects.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "config/migrate.hpp"
#include "support/text.hpp"

namespace clframe::gen {
namespace {

template <class Enum>
Enum read_word(const config::Node& node, const char* key, const std::map<std::string, Enum>& words,
               const config::Reader& reader) {
  const std::string word = reader.text(node);
  if (const auto found = words.find(word); found != words.end()) return found->second;
  if (node.kind == config::Node::Kind::Scalar) {
    reader.diagnostics().error(node.location, fmt::format("'{}' must be {}, and not '{:.80}'", key,
                                                          join(keys_of(words), " or "), word));
  }
  return Enum::None;
}

bool is_memory(const Role& role, Catalog& catalog) {
  if (const auto* handle = std::get_if<role::Handle>(&role)) {
    return catalog.is_a(handle->class_name, "MemObject");
  }
  if (const auto* array = std::get_if<role::Array>(&role)) {
    const auto* object = as<type::Object>(array->element);
    return object != nullptr && catalog.is_a(object->class_name, "MemObject");
  }
  return std::holds_alternative<role::SvmPointer>(role);
}

/// Whether a parameter's `access` is a mistake if the parameter is not the memory of a command.
bool must_fit(const Layers& rules, const config::Node& config) {
  const config::Node& access = rules["access"];
  const bool is_convention = std::ranges::any_of(
      config["parameters"].items,
      [&](const config::Node& convention) { return &convention["rule"]["access"] == &access; });
  // An overlay may give a parameter another role, but has no way to remove the rule below it.
  const bool is_overruled = rules["role"] && rules["role"].location.file != access.location.file &&
                            access.location.file == config["format"].location.file;
  return !is_convention && !is_overruled && !config::is_from_migration(access.location);
}

void assign_access(std::vector<Operation>& operations, std::size_t slot, const FunctionRules& rules,
                   const config::Node& config, Catalog& catalog, const config::Reader& reader) {
  std::set<const config::Node*> accepted;
  for (std::size_t form = 0; form < operations.size(); ++form) {
    Slot& each = operations[form].slots[slot];
    const Layers& layers = rules.forms[form].parameters[slot];
    const config::Node& rule = layers["access"];
    const bool fits = operations[form].is_command && is_memory(each.role, catalog);
    if (fits) each.access = rule ? read_access(rule, reader) : Access::Write;
    if (!rule || fits || !must_fit(layers, config)) accepted.insert(&rule);
  }
  // A rule for all the forms need only fit one: the source of a copy may be host memory in another.
  for (std::size_t form = 0; form < operations.size(); ++form) {
    const config::Node& rule = rules.forms[form].parameters[slot]["access"];
    if (accepted.contains(&rule)) continue;
    const Operation& operation = operations[form];
    reader.diagnostics().error(
        rule.location,
        operation.is_command
            ? fmt::format("'access' is for memory objects and SVM, but {} of {} is neither",
                          operation.slots[slot].parameter.name, operation.function.name)
            : fmt::format("'access' is for the memory of a command, but {} is no command",
                          operation.function.name));
  }
}

void assign_effect(Operation& operation, const config::Node& rule, const config::Reader& reader) {
  if (operation.class_name == "CommandQueue" && operation.receiver && !operation.is_command &&
      c_spelling(operation.function.signature.result) == "cl_int") {
    operation.method.effect = read_effect(rule, reader);
  } else if (!config::is_from_migration(rule.location)) {
    reader.diagnostics().error(rule.location,
                               fmt::format("{} can't have an 'effect', which is for a method of "
                                           "CommandQueue that returns cl_int and is no command",
                                           operation.function.name));
  }
}

}  // namespace

Access read_access(const config::Node& word, const config::Reader& reader) {
  return read_word<Access>(word, "access", {{"read", Access::Read}, {"write", Access::Write}},
                           reader);
}

Effect read_effect(const config::Node& word, const config::Reader& reader) {
  return read_word<Effect>(word, "effect", {{"flush", Effect::Flush}, {"finish", Effect::Finish}},
                           reader);
}

void assign_effects(std::vector<Operation>& operations, const FunctionRules& rules,
                    const config::Node& config, Catalog& catalog, const config::Reader& reader) {
  for (std::size_t slot = 0; slot < operations.front().slots.size(); ++slot) {
    assign_access(operations, slot, rules, config, catalog, reader);
  }
  if (const config::Node& rule = rules.function["effect"]) {
    for (Operation& operation : operations) assign_effect(operation, rule, reader);
  }
}

}  // namespace clframe::gen
