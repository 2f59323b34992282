// The classes of the catalog: those of opencl.yaml, and one for each other counted handle type.
#include <fmt/core.h>

#include <algorithm>

#include "annotate/catalog.hpp"
#include "support/text.hpp"

namespace clframe::gen {
namespace {

// An id has seven bits for its kind. Extensions' classes start high, which leaves the runtime room
// for more classes of its own.
constexpr std::uint32_t kFirstExtensionKind = 32;
constexpr std::uint32_t kLastKind = 127;

std::map<std::string, KindFunctions> counting_functions(const CApi& api) {
  std::map<std::string, KindFunctions> result;
  for (const CFunction& function : api.functions) {
    const std::vector<CParameter>& parameters = function.signature.parameters;
    if (parameters.size() != 1 || parameters[0].type.pointers != 0) continue;
    KindFunctions& entry = result[parameters[0].type.name];
    if (function.name.starts_with("clRetain")) entry.retain.push_back(function.name);
    if (function.name.starts_with("clRelease")) entry.release.push_back(function.name);
  }
  return result;
}

}  // namespace

void Catalog::read_classes() {
  Diagnostics& diagnostics = reader_->diagnostics();
  counting_ = counting_functions(index_->api());
  for (const config::Entry& entry : reader_->map((*config_)["classes"])) {
    if (classes_.size() > kLastKind) break;  // add_class has said that there are too many.
    const config::Node& rule = entry.value;
    reader_->allow(rule, {"handle", "base", "summary", "keeps_arguments"});
    Class added{.name = entry.key,
                .base = reader_->text(rule["base"]),
                .summary = reader_->text(rule["summary"]),
                .c_name = reader_->text(rule["handle"])};
    const bool keeps = reader_->boolean(rule["keeps_arguments"]).value_or(false);
    const config::Node key{config::Node::Kind::Scalar, entry.location, entry.key};
    if (!check_identifier(key, diagnostics)) continue;
    // A file of format 1 may list a class that its migration has added already.
    if (find_class(entry.key) != nullptr) continue;
    if (!added.base.empty()) {
      Class* base = find_class(added.base);
      if (base == nullptr) {
        diagnostics.error(rule["base"].location,
                          fmt::format("no class '{}' is listed before this one{}", added.base,
                                      did_you_mean(added.base, keys_of(class_positions_))));
        continue;
      }
      base->is_abstract = true;
      added.c_name = base->c_name;
    } else if (!added.c_name.empty() && !index_->is_handle(added.c_name)) {
      diagnostics.unused(rule["handle"].location,
                         fmt::format("the headers have no handle type '{}'", added.c_name));
      continue;
    }
    add_class(std::move(added), keeps);
  }
  for (const CHandle& handle : index_->api().handles) {
    if (class_of_handle_.contains(handle.name) || counting_[handle.name].release.empty()) continue;
    // A handle type that was promoted to core takes the description of the extension's type.
    const auto twin = std::ranges::find_if(classes_, [&](const Class& each) {
      return index_->stem(each.c_name) == index_->stem(handle.name);
    });
    const bool has_twin = twin != classes_.end();
    add_class({.name = pascal_case(without_cl(handle.name)),
               .summary = has_twin ? twin->summary : fmt::format("An OpenCL {}.", handle.name),
               .c_name = handle.name},
              has_twin && keeps_arguments(twin->name));
  }
  for (const CConstant& constant : runtime_->constants) {
    if (!constant.name.starts_with("CLF_KIND_")) continue;
    const std::string name = pascal_case(lower_case(constant.name.substr(9)));
    if (find_class(name) == nullptr) {
      diagnostics.error((*config_)["classes"].location,
                        fmt::format("the runtime needs a class '{}'", name));
      add_class({.name = name}, false);
    }
  }
}

void Catalog::add_class(Class added, bool keeps_arguments) {
  const std::string constant = "CLF_KIND_" + upper_case(snake_case(added.name));
  const auto known = std::ranges::find(runtime_->constants, constant, &CConstant::name);
  added.built_in = known != runtime_->constants.end();
  if (added.built_in) {
    added.kind = static_cast<std::uint32_t>(bits_of(*known));
    added.is_typed = constant == "CLF_KIND_DEVICE_ARRAY";
    if (added.is_typed) added.stands_for = "Buffer";
  } else {
    added.kind = kFirstExtensionKind;
    for (const Class& each : classes_) added.kind = std::max(added.kind, each.kind + 1);
  }
  if (added.kind > kLastKind) {
    reader_->diagnostics().error(
        (*config_)["classes"].location,
        fmt::format("there are more handle types than an id can tell apart, from {} on",
                    added.name));
  }
  KindFunctions functions = counting_[added.c_name];
  functions.class_name = added.name;
  functions.keeps_arguments = keeps_arguments;
  kinds_.push_back(std::move(functions));
  if (!added.c_name.empty()) class_of_handle_.emplace(added.c_name, added.name);
  class_positions_[added.name] = classes_.size();
  classes_.push_back(std::move(added));
}

Class* Catalog::find_class(const std::string& name) {
  const auto found = class_positions_.find(name);
  return found == class_positions_.end() ? nullptr : &classes_[found->second];
}

bool Catalog::is_a(const std::string& name, const std::string& ancestor) {
  for (const Class* each = find_class(name); each != nullptr; each = find_class(each->base)) {
    if (each->name == ancestor) return true;
  }
  return false;
}

bool Catalog::keeps_arguments(const std::string& class_name) const {
  const auto found = class_positions_.find(class_name);
  return found != class_positions_.end() && kinds_[found->second].keeps_arguments;
}

}  // namespace clframe::gen
