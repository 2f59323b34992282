#include "surface/build.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "annotate/operations.hpp"
#include "lower/flat.hpp"
#include "lower/requirements.hpp"
#include "support/text.hpp"
#include "surface/methods.hpp"

namespace clframe::gen {
namespace {

/// Adds methods to their classes, and makes sure that no two of them get the same name.
class Members {
 public:
  Members(Catalog& catalog, const config::Node& config, const config::Reader& reader)
      : catalog_(&catalog), diagnostics_(&reader.diagnostics()) {
    for (const config::Entry& entry : reader.map(config["reserved_names"])) {
      for (const Class& owner : catalog.classes()) {
        if (!matches(entry.key, owner.name)) continue;
        for (const std::string& name : reader.texts(entry.value)) taken_.insert({owner.name, name});
      }
    }
  }

  void add_by_hand(const RuntimeMethod& added) {
    by_hand_.insert(added.method.flat_function);
    place(added.class_name, added.method);
  }
  void reserve_flat(const std::string& function) { flat_.insert(function); }

  /// Adds a generated method, under its whole C name if its short name is taken. If the runtime has
  /// a hand-written method of that name, this adds nothing and leaves `flat_function` empty.
  void add(const std::string& class_name, Method& method, const Location& location) {
    if (by_hand_.contains(flat_name(class_name, method))) return;
    if (!is_free(class_name, method) && !method.c_name.empty()) {
      const std::string whole = snake_case(without_cl(method.c_name));
      const bool is_async = method.name.ends_with("_async");
      method.name =
          (whole.starts_with("cl_") ? whole.substr(3) : whole) + (is_async ? "_async" : "");
    }
    if (method.name.empty() || !is_free(class_name, method)) {
      diagnostics_->error(
          location, fmt::format("{} would be a second {}.{}: give it a `name`",
                                method.c_name.empty() ? "a class's own method" : method.c_name,
                                class_name, method.name));
      return;
    }
    if (method.kind == MethodKind::Constructor && method.name != "create")
      method.kind = MethodKind::Static;
    method.flat_function = flat_name(class_name, method);
    place(class_name, method);
  }

  [[nodiscard]] static std::string flat_name(const std::string& class_name, const Method& method) {
    return "clf_" + snake_case(class_name) + "_" + method.name;
  }

 private:
  bool is_free(const std::string& class_name, const Method& method) {
    return !flat_.contains(flat_name(class_name, method)) &&
           std::ranges::none_of(catalog_->classes(), [&](const Class& other) {
             return taken_.contains({other.name, method.name}) &&
                    (catalog_->is_a(class_name, other.name) ||
                     catalog_->is_a(other.name, class_name));
           });
  }

  void place(const std::string& class_name, const Method& method) {
    taken_.insert({class_name, method.name});
    flat_.insert(method.flat_function);
    catalog_->find_class(class_name)->methods.push_back(method);
  }

  Catalog* catalog_;
  Diagnostics* diagnostics_;
  std::set<std::pair<std::string, std::string>> taken_;
  std::set<std::string> flat_;
  std::set<std::string> by_hand_;
};

/// Renames a function that has the name of a type, since C has one name space for both. So the
/// property Device.type is clf_device_get_type.
void keep_flat_names_apart(Api& api, Shim& shim) {
  std::set<std::string> types;
  for (const CTypedef& each : api.flat.typedefs) types.insert(each.name);
  for (const CRecord& each : api.flat.records) types.insert(each.name);
  const auto rename = [&](const std::string& class_name, Method& method) {
    if (!types.contains(method.flat_function)) return;
    method.flat_function = "clf_" + snake_case(class_name) + "_get_" + method.name;
  };
  for (Class& owner : api.surface.classes) {
    for (Method& method : owner.methods) rename(owner.name, method);
  }
  for (Operation& operation : shim.operations) {
    rename(operation.class_name, operation.method);
    for (Query& query : operation.queries) rename(operation.class_name, query.method);
  }
}

void check_names(const Api& api, const config::Node& config, Diagnostics& diagnostics) {
  std::set<std::string> types;
  const auto add = [&](const auto& all) {
    for (const auto& each : all) {
      if (types.insert(each.name).second) continue;
      diagnostics.error(
          config.location,
          fmt::format("two types would be called {}: give {} a `name`", each.name, each.c_name));
    }
  };
  add(api.surface.classes);
  add(api.surface.enumerations);
  add(api.surface.records);
  add(api.surface.property_lists);
  for (const CFunction& function : api.flat.functions) {
    std::set<std::string> names;
    for (const CParameter& parameter : function.signature.parameters) {
      if (names.insert(parameter.name).second) continue;
      diagnostics.error(config.location, fmt::format("{} would have two parameters called {}: give "
                                                     "one a `name`",
                                                     function.name, parameter.name));
    }
  }
}

/// Gives each `_async` method the name of its plain form, and that form's parameter descriptions
/// where it has none, so that the runtime's header needs to have them only once.
void link_plain_forms(Class& owner) {
  for (const Method& plain : owner.methods) {
    const auto async = std::ranges::find(owner.methods, plain.name + "_async", &Method::name);
    if (async == owner.methods.end()) continue;
    async->plain_form = plain.name;
    for (Parameter& parameter : async->parameters) {
      const auto same = std::ranges::find(plain.parameters, parameter.name, &Parameter::name);
      if (parameter.summary.empty() && same != plain.parameters.end())
        parameter.summary = same->summary;
    }
  }
}

/// Gives each hand-written method the name and the page of the OpenCL function that it offers.
void link_by_hand(Api& api) {
  std::map<std::string, const CFunction*> offered;
  for (const CFunction& function : api.raw.functions) {
    const Coverage& coverage = api.coverage[function.name];
    for (const std::string& name : coverage.flat_functions) offered.emplace(name, &function);
  }
  for (Class& owner : api.surface.classes) {
    for (Method& method : owner.methods) {
      const auto found = offered.find(method.flat_function);
      if (!method.c_name.empty() || found == offered.end()) continue;
      method.c_name = found->second->name;
      method.url = found->second->url;
    }
  }
}

}  // namespace

Api build_api(CApi raw, const CApi& runtime, const config::Node& config, Diagnostics& diagnostics) {
  Api api{.raw = std::move(raw), .flat = runtime};
  const config::Reader reader(diagnostics);
  const Index index(api.raw);
  Catalog catalog(index, runtime, config, reader);
  Members members(catalog, config, reader);
  Descriptions descriptions(index, config, reader);
  for (CRecord& record : api.flat.records) {
    const std::optional<Record> added = runtime_record(record, catalog);
    if (!added) continue;
    catalog.add_record(*added);
    record.comment = added->summary;
  }
  std::set<std::string> runtime_functions;
  for (CFunction& function : api.flat.functions) {
    if (auto added = runtime_method(function, catalog)) {
      descriptions.describe(added->class_name, added->method);
      members.add_by_hand(*added);
    }
    members.reserve_flat(function.name);
    runtime_functions.insert(function.name);
    function.comment = without_tags(function.comment);
  }

  Annotated annotated = annotate(catalog, runtime, config, reader);
  auto shim = std::make_shared<Shim>();
  shim->operations = std::move(annotated.operations);
  shim->gates = std::move(annotated.gates);
  shim->kinds = catalog.kinds();
  api.coverage = std::move(annotated.coverage);
  for (const KindFunctions& kind : shim->kinds) {
    for (NativeAccess& access : native_access(*catalog.find_class(kind.class_name), kind)) {
      descriptions.describe(access.class_name, access.method);
      members.add(access.class_name, access.method, config["classes"].location);
      shim->native_access.push_back(std::move(access));
    }
  }
  for (Operation& operation : shim->operations) {
    describe_methods(operation, catalog, descriptions);
    members.add(operation.class_name, operation.method, operation.function.origin.location);
    for (Query& query : operation.queries) {
      const bool has_twin = operation.function.origin.extension.empty() &&
                            !query.origin.extension.empty() &&
                            std::ranges::any_of(api.raw.functions, [&](const CFunction& other) {
                              return other.origin.extension == query.origin.extension &&
                                     other.name.starts_with(operation.function.name);
                            });
      // If an extension has its own version of the info function, its queries belong to that one.
      if (!has_twin) members.add(operation.class_name, query.method, query.origin.location);
    }
    std::erase_if(operation.queries,
                  [](const Query& each) { return each.method.flat_function.empty(); });
  }
  api.surface = catalog.surface();
  for (Class& owner : api.surface.classes) link_plain_forms(owner);
  descriptions.describe_fields_and_keys(api.surface);
  descriptions.report_unused();
  shim->list_ends = catalog.list_ends();
  shim->first_generated_function = api.flat.functions.size();
  shim->first_generated_record = api.flat.records.size();
  shim->first_generated_typedef = api.flat.typedefs.size();

  Lowering lowering(api.surface, api.flat);
  keep_flat_names_apart(api, *shim);
  for (const Class& owner : api.surface.classes) {
    for (const Method& method : owner.methods) {
      if (!runtime_functions.contains(method.flat_function)) lowering.add_function(owner, method);
    }
  }
  for (const Operation& operation : shim->operations) {
    const std::string& name = operation.method.flat_function;
    api.coverage[operation.function.name].flat_functions.push_back(
        name.empty() ? Members::flat_name(operation.class_name, operation.method) : name);
  }
  std::erase_if(shim->operations,
                [](const Operation& each) { return each.method.flat_function.empty(); });
  link_by_hand(api);
  check_names(api, config, diagnostics);
  api.requirements = requirements(api.surface, api.flat, lowering);
  api.shim = std::move(shim);
  return api;
}

}  // namespace clframe::gen
