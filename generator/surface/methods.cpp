#include "surface/methods.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/text.hpp"

namespace clframe::gen {
namespace {

constexpr const char* kAddressSafety =
    "Each address must be valid for what the driver does with it.";
constexpr const char* kKernelSafety =
    "A kernel can read and write anywhere: it must stay within the memory that it is given.";

Type sizes() { return list_of({type::Number{Primitive::Size}}); }

/// What the user passes for a slot, if anything.
std::optional<Type> input_type(const Slot& slot) {
  using Result = std::optional<Type>;
  const auto of = [](auto kind) -> Result { return Type{std::move(kind)}; };
  return std::visit(
      Overloaded{
          [](const role::Value& value) -> Result { return value.type; },
          [&](const role::Handle& handle) {
            return of(type::Object{handle.class_name, slot.optional});
          },
          [&](const role::SvmPointer&) { return of(type::Object{"SvmMemory"}); },
          [](const role::Array& array) -> Result { return list_of(array.element); },
          [](const role::FixedArray&) -> Result { return sizes(); },
          [&](const role::Text&) { return of(type::Text{}); },
          [&](const role::Bytes&) { return of(type::Bytes{}); },
          [&](const role::Properties& list) { return of(type::Properties{list.list}); },
          [&](const role::Record& record) { return of(type::Record{record.name}); },
          [&](const role::HostMemory& memory) {
            return of(
                type::HostMemory{memory.writable, memory.use != role::HostMemory::Use::DuringCall});
          },
          [&](const role::Callback& callback) { return of(type::Callback{callback.payload}); },
          [&](role::Supplied what) {
            return what == role::Supplied::Selector ? of(type::Number{Primitive::U32}) : Result();
          },
          [](const role::Fixed&) { return Result(); },
          [](const role::Count&) { return Result(); },
          [](const role::Output&) { return Result(); },
          [](const role::OutputArray&) { return Result(); },
          [](const role::Filled&) { return Result(); },
      },
      slot.role);
}

std::optional<Type> result_type(const Operation& operation, Catalog& catalog) {
  if (!operation.created_class.empty()) return Type{type::Object{operation.created_class}};
  std::vector<RecordField> outputs;
  for (const Slot& slot : operation.slots) {
    if (const auto* output = std::get_if<role::Output>(&slot.role))
      outputs.push_back({slot.name, output->type});
    if (std::holds_alternative<role::OutputArray>(slot.role)) return sizes();
    if (const auto* filled = std::get_if<role::Filled>(&slot.role)) {
      return filled->element ? list_of(*filled->element) : Type{type::Bytes{}};
    }
    const auto* supplied = std::get_if<role::Supplied>(&slot.role);
    if (supplied != nullptr && *supplied == role::Supplied::Event)
      return Type{type::Object{"Event"}};
  }
  if (outputs.empty()) return std::nullopt;
  if (outputs.size() == 1) return outputs.front().type;
  for (RecordField& field : outputs) {
    if (auto* object = std::get_if<type::Object>(&field.type.kind)) object->nullable = true;
  }
  const std::string mark = catalog.index().suffix(snake_case(operation.class_name));
  return catalog.gather(pascal_case(operation.method.name + "_" + mark), std::move(outputs));
}

bool has_address(const Type& type, const Catalog& catalog) {
  if (const auto* list = as<type::List>(type)) return has_address(*list->element, catalog);
  if (const auto* record = as<type::Record>(type)) {
    return std::ranges::any_of(catalog.record(record->name).fields, [&](const RecordField& field) {
      return has_address(field.type, catalog);
    });
  }
  return as<type::Address>(type) != nullptr;
}

/// Every transfer takes the device's side first and the host's next, whichever way it goes.
enum class Place : std::uint8_t { Required, HostMemory, Region, Properties, Optional, WaitList };

Place place_of(const Parameter& parameter) {
  if (parameter.optional) return parameter.name == kWaitList ? Place::WaitList : Place::Optional;
  if (as<type::HostMemory>(parameter.type) != nullptr) return Place::HostMemory;
  if (as<type::Properties>(parameter.type) != nullptr) return Place::Properties;
  return parameter.name == "region" ? Place::Region : Place::Required;
}

std::string requirement(const Origin& origin) {
  if (!origin.extension.empty()) return fmt::format(" Needs {}.", origin.extension);
  return origin.since > Version{1, 0, 0} ? fmt::format(" Needs OpenCL {}.", to_string(origin.since))
                                         : "";
}

void describe_query(Query& query, const Operation& operation, Catalog& catalog) {
  Method& method = query.method;
  method = operation.method;
  std::erase_if(method.parameters, [](const Parameter& each) { return each.name == "query"; });
  const Index& index = catalog.index();
  method.name = lower_case(index.short_name(query.constant, snake_case(operation.class_name)));
  // The plain name is kept for the day when the type is known.
  if (!query.is_typed) method.name += "_bytes";
  // Two functions may answer one query: the core one, and the extension's that it came from.
  const std::string mark = index.suffix(operation.function.name);
  if (!mark.empty() && index.suffix(query.constant).empty()) method.name += "_" + mark;
  if (method.parameters.empty() && method.kind == MethodKind::Instance)
    method.kind = MethodKind::Property;
  method.result = query.type;
  method.c_name = query.constant;
  method.summary = fmt::format("{} {}.{}", query.is_typed ? "The value of" : "The bytes of",
                               query.constant, requirement(query.origin));
}

}  // namespace

void describe_methods(Operation& operation, Catalog& catalog) {
  Method& method = operation.method;
  for (std::size_t i = 0; i < operation.slots.size(); ++i) {
    Slot& slot = operation.slots[i];
    const std::optional<Type> type = input_type(slot);
    if (!type || i == operation.receiver) continue;
    if (std::holds_alternative<role::Supplied>(slot.role)) slot.name = "query";
    method.parameters.push_back({slot.name, *type, slot.optional});
    const auto* object = as<type::Object>(*type);
    const bool runs_kernel = object != nullptr && object->class_name == "Kernel" &&
                             (operation.is_command || operation.keeps_arguments);
    if (method.safety.empty() && runs_kernel) method.safety = kKernelSafety;
    if (method.safety.empty() && has_address(*type, catalog)) method.safety = kAddressSafety;
  }
  std::ranges::stable_sort(method.parameters, {}, place_of);
  method.result = result_type(operation, catalog);
  method.allocates = operation.allocator || catalog.is_a(operation.created_class, "MemObject");
  method.c_name = operation.function.name;
  method.url = reference_url(operation.function);
  for (Query& query : operation.queries) describe_query(query, operation, catalog);
  if (!operation.queries.empty() && !operation.function.origin.extension.empty()) {
    // Those of the core function stay with it.
    const bool has_twin =
        catalog.index().find_function(catalog.index().stem(method.c_name)) != nullptr;
    std::erase_if(operation.queries, [&](const Query& query) {
      return has_twin && query.origin.extension != operation.function.origin.extension;
    });
  }

  if (operation.is_info) method.summary = "The bytes of any query, as the driver gives them.";
  if (method.summary.empty() || method.summary.front() == ' ') {
    method.summary = fmt::format("Calls {}.{}", method.c_name, method.summary);
  }
  if (method.name.ends_with("_async")) method.summary += " Returns its event at once.";
  method.summary += requirement(operation.function.origin);
}

std::vector<NativeAccess> native_access(const Class& owner, const KindFunctions& functions) {
  using Direction = NativeAccess::Direction;
  std::vector<NativeAccess> result;
  if (owner.c_name.empty()) return result;
  if (owner.base.empty()) {
    result.push_back({owner.name,
                      Direction::Lend,
                      {.name = "native_handle",
                       .kind = MethodKind::Property,
                       .result = Type{type::Address{}},
                       .summary = fmt::format("Lends the driver's {}, which is valid while this "
                                              "object is open.",
                                              owner.c_name)}});
  }
  // Without a count, nothing could keep an extension's handle alive.
  if (owner.is_abstract || (!owner.built_in && functions.retain.empty())) return result;
  Method wrap{.name = "from_native",
              .kind = MethodKind::Static,
              .parameters = {{"handle", {type::Address{}}}},
              .result = Type{type::Object{owner.name}},
              .safety = fmt::format("The handle must be a valid {}.", owner.c_name),
              .summary = fmt::format("Wraps another library's {}, with a reference of its own.",
                                     owner.c_name)};
  // An extension's functions differ by platform, so its handles can't be asked where they belong.
  if (!owner.built_in) wrap.parameters.push_back({"context", {type::Object{"Context"}}});
  result.push_back({owner.name, Direction::Retain, wrap});
  if (functions.release.empty()) return result;
  wrap.name = "adopt_native";
  wrap.safety += " On success, the caller no longer owns its reference.";
  wrap.summary =
      fmt::format("Wraps another library's {}, and takes over its reference.", owner.c_name);
  result.push_back({owner.name, Direction::Adopt, wrap});
  return result;
}

}  // namespace clframe::gen
