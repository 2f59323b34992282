// The generated flat functions.
#include <algorithm>
#include <array>
#include <map>

#include "emit/c/body.hpp"
#include "emit/c/c.hpp"

namespace clframe::gen::c {
namespace {

using FlatFunctions = std::map<std::string, const CFunction*>;

Writer new_shim() {
  Writer out = new_file();
  out.line(
      "#include \"property_lists.hpp\"\n#include \"call/shim.hpp\"\n\nusing namespace clframe;");
  return out;
}

std::string query_spec(const Query& query) {
  static constexpr std::array kReplies{"Value",   "Boolean",      "Object",    "Values",
                                       "Objects", "Bytes",        "Text",      "Words",
                                       "Names",   "TextPointers", "Properties"};
  const auto* list = std::get_if<type::List>(&query.type.kind);
  const auto* object =
      std::get_if<type::Object>(&(list != nullptr ? *list->element : query.type).kind);
  const auto* properties = std::get_if<type::Properties>(&query.type.kind);
  std::string needs = query.origin.extension;
  if (needs.empty() && query.origin.since > Version{1, 0, 0})
    needs = "OpenCL " + to_string(query.origin.since);
  std::string spec = fmt::format(
      "{:#x}, {}, {}, Reply::{}, {}, {}", query.value, literal(query.constant), literal(needs),
      kReplies.at(static_cast<std::size_t>(query.reply)), query.element_size, query.length);
  if (object != nullptr)
    spec += fmt::format(", Kind::{}, {}", object->class_name, object->nullable);
  if (properties != nullptr) spec += fmt::format(", Kind::None, false, &k{}", properties->name);
  return spec;
}

void write_operation(Writer& out, const Operation& operation, const Api& api, const char* name) {
  out.indent();
  out.open("return operation(frame, {}, [&](Call& call) {{", name);
  write_body(out, operation, api);
  out.close("});");
  out.close("}");
}

/// Writes one function that calls an OpenCL info function, and for each query a small flat function
/// that forwards to it.
void write_queries(Writer& out, const Operation& operation, const Api& api,
                   const FlatFunctions& flat) {
  const CFunction& any = *flat.at(operation.method.flat_function);
  const std::string worker = "answer_" + operation.function.name;
  std::vector<std::string> parameters{"const char* name", "const QuerySpec& spec"};
  std::vector<std::string> arguments{"__func__", "spec"};
  // The worker finds the selector in `spec`, and writes a result of any type through a void*.
  const Slot& selector = *std::ranges::find_if(operation.slots, [](const Slot& slot) {
    const auto* supplied = std::get_if<role::Supplied>(&slot.role);
    return supplied != nullptr && *supplied == role::Supplied::Selector;
  });
  for (const CParameter& each : any.signature.parameters) {
    if (each.name == selector.name) continue;
    const bool is_result = &each == &any.signature.parameters.back();
    parameters.push_back(is_result ? "void* " + each.name : declare(each.type, each.name));
    arguments.push_back(each.name);
  }
  out.gap();
  out.list(fmt::format("static int32_t {}(", worker), parameters, ") {");
  write_operation(out, operation, api, "name");

  const auto forward = [&](const CFunction& function, const std::string& spec) {
    out.gap();
    prototype(out, "", function, " {");
    out.indent();
    out.line(spec);
    out.list(fmt::format("return {}(", worker), arguments, ");");
    out.close("}");
  };
  forward(any, fmt::format("const QuerySpec spec{{{}}};", selector.name));
  for (const Query& query : operation.queries) {
    forward(*flat.at(query.method.flat_function),
            fmt::format("static constexpr QuerySpec spec{{\n    {}}};", query_spec(query)));
  }
}

void write_native_access(Writer& out, const NativeAccess& access, const CFunction& function) {
  out.gap();
  prototype(out, "", function, " {");
  out.indent();
  if (access.direction == NativeAccess::Direction::Lend) {
    out.line("return lend_native(frame, __func__, Kind::{}, receiver, result);", access.class_name);
  } else {
    out.list("return wrap_native(",
             {"frame", "__func__", "Kind::" + access.class_name, "handle",
              access.method.parameters.size() > 1 ? "context" : "0",
              access.direction == NativeAccess::Direction::Adopt ? "Reference::Given"
                                                                 : "Reference::Borrowed",
              "result"},
             ");");
  }
  out.close("}");
}

}  // namespace

OutputFiles shim(const Api& api) {
  FlatFunctions flat;
  for (const CFunction& each : api.flat.functions) flat[each.name] = &each;
  Writer operations = new_shim();
  Writer queries = new_shim();
  for (const NativeAccess& access : api.shim->native_access) {
    write_native_access(operations, access, *flat.at(access.method.flat_function));
  }
  for (const Operation& operation : api.shim->operations) {
    if (operation.is_info) {
      write_queries(queries, operation, api, flat);
      continue;
    }
    operations.gap();
    prototype(operations, "", *flat.at(operation.method.flat_function), " {");
    write_operation(operations, operation, api, "__func__");
  }
  return {{"runtime/generated/operations.cpp", operations.text()},
          {"runtime/generated/queries.cpp", queries.text()}};
}

}  // namespace clframe::gen::c
