#include "annotate/operations.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "annotate/effects.hpp"
#include "annotate/formulas.hpp"
#include "annotate/gates.hpp"
#include "annotate/names.hpp"
#include "annotate/queries.hpp"
#include "annotate/roles.hpp"
#include "annotate/variants.hpp"
#include "support/text.hpp"

namespace clframe::gen {
namespace {

class Annotator {
 public:
  Annotator(Catalog& catalog, const CApi& runtime, const config::Node& config,
            const config::Reader& reader)
      : catalog_(catalog),
        index_(catalog.index()),
        config_(config),
        reader_(reader),
        rules_(index_, config, reader),
        queries_(catalog, config, reader),
        ranges_(read_signature_breaks(index_.api(), config, reader)) {
    for (const CFunction& function : runtime.functions) runtime_functions_.push_back(function.name);
    for (const KindFunctions& kind : catalog.kinds()) {
      for (const std::string& name : kind.retain) counting_.emplace(name, "clf_object_share");
      for (const std::string& name : kind.release) counting_.emplace(name, "clf_object_close");
    }
  }

  Annotated run() {
    for (const CFunction& function : index_.api().functions) {
      const FunctionRules rules = rules_.of(function);
      result_.gates.push_back(gate_of(function, rules.function, ranges_, reader_));
      result_.coverage[function.name] = bind(function, rules);
    }
    assign_svm_families();
    rules_.report_unused();
    queries_.report_unused();
    return std::move(result_);
  }

 private:
  void error(const config::Node& node, const std::string& message) {
    reader_.diagnostics().error(node.location, message);
  }

  Coverage bind(const CFunction& function, const FunctionRules& rules) {
    if (const config::Node& reason = rules.function["raw_only"]) {
      return {Coverage::Status::RawOnly, {}, reader_.text(reason)};
    }
    if (const config::Node& by_hand = rules.function["by_hand"]) {
      const std::vector<std::string> names = reader_.texts(by_hand);
      for (const std::string& name : names) {
        if (std::ranges::find(runtime_functions_, name) != runtime_functions_.end()) continue;
        error(by_hand, fmt::format("the runtime has no function '{}'{}", name,
                                   did_you_mean(name, runtime_functions_)));
      }
      return {Coverage::Status::ByHand, names, {}};
    }
    if (const auto counted = counting_.find(function.name); counted != counting_.end()) {
      return {Coverage::Status::ByHand, {counted->second}, {}};
    }
    std::vector<Operation> operations;
    std::vector<Roles> roles_of_forms;
    for (const Form& form : rules.forms) {
      Roles roles = assign_roles(function, form, catalog_, reader_);
      if (!roles.unexplained.empty()) return unexplained_parameters(function, roles.unexplained);
      Operation operation{.function = function, .slots = roles.slots};
      std::string problem = read_result(operation, rules.function, roles);
      if (problem.empty()) problem = find_receiver(operation, rules.function);
      if (problem.empty()) problem = check_shape(operation);
      if (!problem.empty()) return unexplained(function, problem, "raw_only: <the reason>");
      describe(operation, rules.function, form, roles);
      operations.push_back(std::move(operation));
      roles_of_forms.push_back(std::move(roles));
    }
    assign_effects(operations, rules, config_, catalog_, reader_);
    for (std::size_t i = 0; i < operations.size(); ++i) {
      for (Operation& variant : variants_of(operations[i], roles_of_forms[i], index_)) {
        result_.operations.push_back(std::move(variant));
      }
    }
    return {};
  }

  Coverage unexplained(const CFunction& function, const std::string& reason,
                       const std::string& lines) {
    reader_.diagnostics().warning(
        function.origin.location,
        fmt::format("{0} is bound in the raw layer only: {1}. To bind it, or to silence this, add "
                    "to opencl.yaml or to a file laid over it:\n  functions:\n    {0}:\n      {2}",
                    function.name, reason, lines));
    return {Coverage::Status::Unexplained, {}, reason};
  }

  Coverage unexplained_parameters(const CFunction& function,
                                  const std::vector<CParameter>& parameters) {
    std::vector<std::string> described;
    std::string lines = "parameters:";
    for (const CParameter& parameter : parameters) {
      const CType& type = parameter.type;
      const bool is_untyped = type.base == TypeBase::Primitive && type.primitive == Primitive::Void;
      const char* guess = type.is_const ? "array, count: <its count>" : "output";
      if (is_untyped) guess = "host_memory, extent: <its size>";
      if (type.pointers != 1) guess = "fixed";
      described.push_back(fmt::format("{} ({})", parameter.name, c_spelling(type)));
      lines +=
          fmt::format("\n        {}: {{role: {}}}  # if that is what it is", parameter.name, guess);
    }
    return unexplained(function, "no rule explains " + join(described, ", "), lines);
  }

  /// This function and the next two return the reason why the function can't be bound, or an empty
  /// string if it can.
  std::string read_result(Operation& operation, const Layers& rules, const Roles& roles) {
    const CType& result = operation.function.signature.result;
    if (const config::Node& rule = rules["allocates"]) {
      if (c_spelling(result) != "void*")
        error(rule, "only a function that returns void* allocates");
      operation.allocator = read_allocator(rule, roles);
      operation.created_class = "SvmMemory";
      return {};
    }
    if (c_spelling(result) == "void" || c_spelling(result) == "cl_int") return {};
    const std::optional<Type> type = result.pointers == 0 ? catalog_.of(result) : std::nullopt;
    const auto* object = type ? as<type::Object>(*type) : nullptr;
    if (object == nullptr) return "no rule explains its result, " + c_spelling(result);
    operation.created_class = object->class_name;
    if (const config::Node& narrower = rules["returns"]) {
      if (catalog_.is_a(reader_.text(narrower), object->class_name)) {
        operation.created_class = narrower.scalar;
      } else {
        error(narrower, fmt::format("'{}' is not a class of {}", narrower.scalar, result.name));
      }
    }
    return {};
  }

  std::string find_receiver(Operation& operation, const Layers& rules) {
    Method& method = operation.method;
    if (reader_.boolean(rules["on_platform"]).value_or(false)) {
      operation.class_name = "Platform";
      return {};
    }
    for (std::size_t i = 0; i < operation.slots.size(); ++i) {
      const auto* handle = std::get_if<role::Handle>(&operation.slots[i].role);
      if (handle == nullptr) continue;
      operation.receiver = i;
      operation.class_name = handle->class_name;
      operation.slots[i].optional = false;
      operation.slots[i].fallback.reset();
      return {};
    }
    for (Slot& slot : operation.slots) {
      const auto* array = std::get_if<role::Array>(&slot.role);
      const auto* object = array != nullptr ? as<type::Object>(array->element) : nullptr;
      if (object == nullptr) continue;
      const bool creates = !operation.created_class.empty();
      operation.class_name = creates ? operation.created_class : object->class_name;
      method.kind = creates ? MethodKind::Constructor : MethodKind::Static;
      slot.optional = false;
      return {};
    }
    return "it takes no object, so its platform is unknown (`on_platform: true` gives it one)";
  }

  static std::string check_shape(Operation& operation) {
    int results = operation.created_class.empty() ? 0 : 1;
    int outputs = 0;
    int memories = 0;
    for (const Slot& slot : operation.slots) {
      const auto* supplied = std::get_if<role::Supplied>(&slot.role);
      const bool is_event = supplied != nullptr && *supplied == role::Supplied::Event;
      operation.is_command = operation.is_command || is_event;
      results += is_event || std::holds_alternative<role::Filled>(slot.role) ||
                         std::holds_alternative<role::OutputArray>(slot.role)
                     ? 1
                     : 0;
      outputs += std::holds_alternative<role::Output>(slot.role) ? 1 : 0;
      memories += std::holds_alternative<role::HostMemory>(slot.role) ? 1 : 0;
    }
    if (results + std::min(outputs, 1) > 1) return "it has results of more than one kind";
    if (operation.is_command && !operation.receiver) return "it is a command without a queue";
    return memories > 1 ? "it takes host memory twice" : "";
  }

  Allocator read_allocator(const config::Node& rule, const Roles& roles) {
    const auto function = [&](const char* key) {
      std::string name = reader_.text(rule[key]);
      if (index_.find_function(name) != nullptr) return name;
      if (rule[key] || std::string_view(key) == "free") {
        error(rule[key] ? rule[key] : rule,
              fmt::format("'{}' must name a function of the headers", key));
      }
      return std::string();
    };
    Allocator allocator{function("free"), function("set_argument"), function("map"),
                        function("unmap"), reader_.boolean(rule["host_visible"]).value_or(false)};
    const CFunction* const free = index_.find_function(allocator.free);
    if (free != nullptr && free->signature.parameters.size() != 2)
      error(rule["free"], fmt::format("{} must take only a context and a pointer", free->name));
    if (!rule["size"]) {
      error(rule, "'allocates' needs the 'size' parameter");
    } else if (const auto size = read_formula(rule["size"], Yields::Size, roles.slots, roles.names,
                                              reader_.diagnostics())) {
      allocator.size = size->slots.front();
    }
    return allocator;
  }

  void describe(Operation& operation, const Layers& rules, const Form& form, const Roles& roles) {
    for (const config::Node* rule : rules.all()) {
      for (const config::Node& check : reader_.sequence((*rule)["checks"])) {
        if (auto formula = read_formula(check, Yields::Nothing, roles.slots, roles.names,
                                        reader_.diagnostics())) {
          operation.checks.push_back(std::move(*formula));
        }
      }
    }
    for (const Slot& slot : operation.slots) {
      const auto* supplied = std::get_if<role::Supplied>(&slot.role);
      if (supplied == nullptr || *supplied != role::Supplied::Selector) continue;
      operation.queries = queries_.of(slot.parameter.type.name);
      operation.is_info = true;
    }
    operation.keeps_arguments = !operation.is_info && !operation.is_command &&
                                catalog_.keeps_arguments(operation.class_name);

    Method& method = operation.method;
    const std::string chosen = form.name.empty() ? reader_.text(rules["name"]) : form.name;
    method.name = method_name(operation, chosen, reader_.text(rules["drop"]), catalog_);
    method.summary = reader_.text(rules["summary"]);
    method.safety = reader_.text(rules["safety"]);
    method.deprecated =
        reader_.boolean(rules["deprecated"]).value_or(operation.function.deprecated_in.has_value());
  }

  /// Restricts each SVM pointer to one family of allocators. An extension that has allocators of
  /// its own takes only their memory, and every other function takes core SVM. Memory belongs to
  /// the family of the function that frees it.
  void assign_svm_families() {
    std::set<std::string> families;
    for (const Operation& operation : result_.operations) {
      if (!operation.allocator) continue;
      if (const CFunction* free = index_.find_function(operation.allocator->free))
        families.insert(free->origin.extension);
    }
    for (Operation& operation : result_.operations) {
      const std::string& extension = operation.function.origin.extension;
      for (Slot& slot : operation.slots) {
        auto* pointer = std::get_if<role::SvmPointer>(&slot.role);
        if (pointer != nullptr && families.contains(extension)) pointer->family = extension;
      }
    }
  }

  Catalog& catalog_;
  const Index& index_;
  const config::Node& config_;
  const config::Reader& reader_;
  Rules rules_;
  Queries queries_;
  std::map<std::string, Gate> ranges_;
  std::vector<std::string> runtime_functions_;
  std::map<std::string, std::string> counting_;
  Annotated result_;
};

}  // namespace

Annotated annotate(Catalog& catalog, const CApi& runtime, const config::Node& config,
                   const config::Reader& reader) {
  return Annotator(catalog, runtime, config, reader).run();
}

}  // namespace clframe::gen
