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

/// Returns the type that the user passes for a slot, or nothing if the shim fills the slot itself.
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

/// The order of a method's parameters. Every transfer takes the device's memory first and the
/// host's next, in whichever direction it copies.
enum class Place : std::uint8_t { Required, HostMemory, Region, Properties, Optional, WaitList };

Place place_of(const Parameter& parameter) {
  if (parameter.optional) return parameter.is_wait_list ? Place::WaitList : Place::Optional;
  if (as<type::HostMemory>(parameter.type) != nullptr) return Place::HostMemory;
  if (as<type::Properties>(parameter.type) != nullptr) return Place::Properties;
  return parameter.name == "region" ? Place::Region : Place::Required;
}

std::string requirement(const Origin& origin) {
  if (!origin.extension.empty()) return fmt::format(" Needs {}.", origin.extension);
  return origin.since > Version{1, 0, 0} ? fmt::format(" Needs OpenCL {}.", to_string(origin.since))
                                         : "";
}

/// Says how a new buffer or image uses the host memory that it is given, if it is given any.
std::string_view initial_memory_note(const Operation& operation) {
  const bool adds_host_flag = std::ranges::any_of(operation.slots, [](const Slot& slot) {
    const auto* value = std::get_if<role::Value>(&slot.role);
    return value != nullptr && value->added_bits != 0;
  });
  for (const Slot& slot : operation.slots) {
    const auto* memory = std::get_if<role::HostMemory>(&slot.role);
    if (memory == nullptr || !adds_host_flag) continue;
    return memory->use == role::HostMemory::Use::DuringCall
               ? " It starts as a copy of the host memory."
               : " It lives in the host memory, which is kept until the driver is done with it.";
  }
  return "";
}

/// Returns where the host memory's rows lie, if the formula of its extent tells that.
std::optional<HostRows> host_rows(const Operation& operation) {
  const auto& slots = operation.slots;
  for (const Slot& slot : slots) {
    if (!std::holds_alternative<role::HostMemory>(slot.role) || !slot.extent) continue;
    const Formula& extent = *slot.extent;
    std::vector<std::string> names;
    names.reserve(extent.slots.size());
    for (const std::size_t each : extent.slots) names.push_back(slots[each].name);
    if (names.size() != 4) continue;
    if (extent.function == "rect_extent")
      return HostRows{HostRows::Of::Rectangle, names, {names[0], names[2], names[3]}};
    // An image's region has a default that depends on the origin, so that is an argument too.
    const std::optional<Formula>& region = slots[extent.slots[1]].fallback;
    if (extent.function == "image_extent" && region && region->function == "rest_of_image") {
      return HostRows{HostRows::Of::Image,
                      {names[0], slots[region->slots.back()].name, names[1], names[2], names[3]},
                      {names[2], names[3]}};
    }
  }
  return std::nullopt;
}

void complete_summary(Operation& operation) {
  Method& method = operation.method;
  if (method.summary.empty()) {
    method.summary = operation.is_info ? "The bytes of any query, as the driver gives them."
                                       : fmt::format("Calls {}.", method.c_name);
  }
  method.summary += initial_memory_note(operation);
  if (method.name.ends_with("_async")) method.summary += " Returns its event at once.";
  method.summary += requirement(operation.function.origin);
}

void describe_query(Query& query, const Operation& operation, Catalog& catalog,
                    Descriptions& descriptions) {
  Method& method = query.method;
  method = operation.method;
  std::erase_if(method.parameters, [](const Parameter& each) { return each.name == "query"; });
  const Index& index = catalog.index();
  method.name = lower_case(index.short_name(query.constant, snake_case(operation.class_name)));
  // An untyped query gets a suffix, so that the plain name is still free when its type is added.
  if (!query.is_typed) method.name += "_bytes";
  // The core function and the extension's may both answer a query, so the extension's method takes
  // the vendor's suffix.
  const std::string mark = index.suffix(operation.function.name);
  if (!mark.empty() && index.suffix(query.constant).empty()) method.name += "_" + mark;
  if (method.parameters.empty() && method.kind == MethodKind::Instance)
    method.kind = MethodKind::Property;
  method.result = query.type;
  method.c_name = query.constant;
  method.summary = descriptions.of_query(query.constant);
  if (method.summary.empty()) {
    method.summary =
        fmt::format("{} {}.", query.is_typed ? "The value of" : "The bytes of", query.constant);
  } else if (!query.is_typed) {
    method.summary += " The result is the bytes that the driver gives.";
  }
  method.summary += requirement(query.origin);
}

}  // namespace

void describe_methods(Operation& operation, Catalog& catalog, Descriptions& descriptions) {
  Method& method = operation.method;
  for (std::size_t i = 0; i < operation.slots.size(); ++i) {
    Slot& slot = operation.slots[i];
    const std::optional<Type> type = input_type(slot);
    if (!type || i == operation.receiver) continue;
    if (std::holds_alternative<role::Supplied>(slot.role)) slot.name = "query";
    const bool is_wait_list = slot.optional && slot.name == kWaitList;
    method.parameters.push_back({.name = slot.name,
                                 .type = *type,
                                 .optional = slot.optional,
                                 .is_wait_list = is_wait_list,
                                 .access = slot.access});
    const auto* object = as<type::Object>(*type);
    const bool runs_kernel = object != nullptr && object->class_name == "Kernel" &&
                             (operation.is_command || operation.keeps_arguments);
    if (method.safety.empty() && runs_kernel) method.safety = kKernelSafety;
    if (method.safety.empty() && has_address(*type, catalog)) method.safety = kAddressSafety;
  }
  std::ranges::stable_sort(method.parameters, {}, place_of);
  method.result = result_type(operation, catalog);
  method.allocates = operation.allocator || catalog.is_a(operation.created_class, "MemObject");
  method.host_rows = host_rows(operation);
  method.c_name = operation.function.name;
  method.url = operation.function.url;
  descriptions.describe(operation.class_name, method);
  complete_summary(operation);
  for (Query& query : operation.queries) describe_query(query, operation, catalog, descriptions);
  if (!operation.queries.empty() && !operation.function.origin.extension.empty()) {
    // If this function was promoted to core, it keeps only the queries of its own extension.
    const bool has_twin =
        catalog.index().find_function(catalog.index().stem(method.c_name)) != nullptr;
    std::erase_if(operation.queries, [&](const Query& query) {
      return has_twin && query.origin.extension != operation.function.origin.extension;
    });
  }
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
  // An extension's handle can be wrapped only if it has a retain function to keep it alive.
  if (owner.is_abstract || (!owner.built_in && functions.retain.empty())) return result;
  Method wrap{.name = "from_native",
              .kind = MethodKind::Static,
              .parameters = {{"handle", {type::Address{}}}},
              .result = Type{type::Object{owner.name}},
              .safety = fmt::format("The handle must be a valid {}.", owner.c_name),
              .summary = fmt::format("Wraps another library's {}, with a reference of its own.",
                                     owner.c_name)};
  // The functions of an extension are looked up on a platform, so the runtime can't ask such a
  // handle for its platform. The user gives the context instead.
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
