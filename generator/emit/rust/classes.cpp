// Writes the classes and their methods. A method with optional parameters has a twin, whose name
// ends in `_with`, that takes a closure to set them. So a later version can add an optional
// parameter without breaking a caller.
#include <algorithm>
#include <array>
#include <map>
#include <set>
#include <utility>

#include "emit/rust/layers.hpp"
#include "emit/rust/naming.hpp"
#include "emit/rust/types.hpp"
#include "support/text.hpp"

namespace clframe::gen::rust {
namespace {

/// A method that borrows host memory and returns this class returns `Pending` instead, which gives
/// the memory back when the event has ended.
constexpr std::string_view kEvent = "Event";

/// Tells which types contain a given kind of value, directly, in a list or in a record.
template <class Kind>
class Holders {
 public:
  explicit Holders(const Surface& surface) {
    for (const Record& record : surface.records) {
      if (std::ranges::any_of(record.fields,
                              [](const RecordField& field) { return is<Kind>(field.type); })) {
        records_.insert(record.name);
      }
    }
  }
  [[nodiscard]] bool has(const Type& type) const {
    const auto* record = std::get_if<type::Record>(&element_of(type).kind);
    return record != nullptr ? records_.contains(record->name) : is<Kind>(element_of(type));
  }

 private:
  std::set<std::string> records_;
};

/// Gives the type its element type if it is that of a typed class, or a list of one. A type of
/// options has one type parameter, `E`, whichever element type that stands for.
Type with_element_type(Type type, const Class& owner, bool is_optional) {
  if (auto* list = std::get_if<type::List>(&type.kind))
    list->element = std::make_shared<Type>(with_element_type(*list->element, owner, is_optional));
  auto* object = std::get_if<type::Object>(&type.kind);
  if (object != nullptr &&
      (type.has_other_elements() || (owner.is_typed && object->class_name == owner.name)))
    object->class_name += '<' + (is_optional ? "E" : element_type(object->elements)) + '>';
  return type;
}

/// Gives arrays their element types. Neither a type nor borrowed operands can be kept among the
/// options, so those two are always required.
Method with_element_types(const Class& owner, Method method) {
  for (Parameter& parameter : method.parameters) {
    parameter.type = with_element_type(parameter.type, owner, parameter.optional);
    if (is<type::ElementType>(parameter.type) || is<type::Operands>(parameter.type))
      parameter.optional = false;
  }
  if (method.result) method.result = with_element_type(*method.result, owner, false);
  return method;
}

/// The trait of the element types that a method works on.
const char* bound_of(Needs needs) {
  return std::array{"Element", "Numeric", "Ordered", "SortKey"}.at(static_cast<std::size_t>(needs));
}

/// The element type of a method's optional array, or nothing if it has none.
std::string optional_elements(const Method& method) {
  for (const Parameter& parameter : method.parameters) {
    const auto* object = std::get_if<type::Object>(&parameter.type.kind);
    if (object != nullptr && object->class_name.ends_with("<E>"))
      return element_type(object->elements);
  }
  return "";
}

/// The method of `Frame` that runs an operation and converts a result of this type.
const char* receiver_of(const Type& result) {
  const auto* element = std::get_if<type::Element>(&result.kind);
  if (element == nullptr) return "receive";
  return element->is_number ? "receive_number" : "receive_element";
}

/// A method, with all that is decided about its Rust form.
struct Plan {
  const Method* method = nullptr;
  std::string name;
  std::string twin;
  std::vector<Passing> passings;
  /// The type that holds the optional parameters; empty if there are none.
  std::string options;
  std::string safety;
  std::string generics;
  std::string result;
  /// The parameter whose memory comes back with the result, if any.
  std::string pending;
  bool has_receiver = false;
  bool makes_objects = false;
};

class ClassWriter {
 public:
  explicit ClassWriter(const Surface& surface) : addresses_(surface), objects_(surface) {
    options_.line(kObjectImports);
  }

  OutputFile write(const Class& a_class) {
    Writer out = begin_file();
    out.line("{}\nuse std::convert::identity;", kObjectImports);
    if (!a_class.built_in) write_declaration(out, a_class);
    out.gap();
    out.open(a_class.is_typed ? "impl<T: Element> " + type_name(a_class.name) + "<T> {"
                              : "impl " + type_name(a_class.name) + " {");
    for (const Method& declared : a_class.methods) {
      if (is_written_by_hand(declared)) continue;
      const Method method = with_element_types(a_class, declared);
      const Plan plan = make_plan(a_class, method);
      if (!plan.options.empty()) write_short_form(out, plan);
      write_full_form(out, plan);
    }
    out.close("}");
    return end_file(module_name(a_class), out);
  }

  [[nodiscard]] OutputFile options() const { return end_file("options", options_); }

 private:
  static void write_declaration(Writer& out, const Class& a_class) {
    const std::string name = type_name(a_class.name);
    out.gap();
    out.open(a_class.base.empty() ? "class! {" : "subclass! {");
    write_text(out, a_class.summary);
    if (!a_class.c_name.empty()) out.line("#[doc(alias = {})]", rust::quoted(a_class.c_name));
    if (a_class.base.empty()) {
      out.line("shared {}", name);
    } else {
      out.line("{}: {} = {}", name, type_name(a_class.base), a_class.kind);
    }
    out.close("}");
    if (a_class.is_abstract) out.line("abstract_class!({});", name);
    out.line("object_argument!({});", name);
  }

  Plan make_plan(const Class& owner, const Method& method) {
    Plan plan{.method = &method,
              .name = method_name(owner, method),
              .twin = twin_name(owner, method),
              .safety = method.safety};
    plan.has_receiver = method.kind == MethodKind::Instance || method.kind == MethodKind::Property;
    plan.result = method.result ? owned_type(*method.result) : "()";
    plan.makes_objects =
        method.result && (objects_.has(*method.result) || is<type::Properties>(*method.result));
    for (const Parameter& parameter : method.parameters) {
      Passing& passing = plan.passings.emplace_back(passing_of(parameter));
      if (method.safety.empty() && addresses_.has(parameter.type)) {
        plan.safety += fmt::format(
            "The driver follows an address in {}, which must be valid for as long as it does. ",
            parameter.name);
      }
      if (is<type::ElementType>(parameter.type)) plan.generics = "<U: Element>";
      if (passing.memory_bound.empty()) continue;
      plan.generics = "<M: " + passing.memory_bound + ">";
      if (plan.result == kEvent) {
        plan.result = "Pending<M>";
        plan.pending = parameter_name(parameter.name);
      } else {
        passing.prepared += ".with_token()?";
      }
    }
    plan.options = declare_options(owner, plan);
    if (const std::string elements = optional_elements(method); !elements.empty())
      plan.options += '<' + elements + '>';
    return plan;
  }

  /// Declares the type that holds a method's optional parameters, and returns its name. An `_async`
  /// method shares the type of its plain form if their optional parameters are the same.
  std::string declare_options(const Class& owner, const Plan& plan) {
    const std::vector<Parameter>& parameters = plan.method->parameters;
    std::string shape;
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (parameters[i].optional)
        shape += parameters[i].name + ':' + plan.passings[i].declared + ',';
    }
    if (shape.empty()) return "";
    const Method& method = *plan.method;
    std::string name =
        owner.name + pascal_case(method.kind == MethodKind::Constructor ? plan.name : method.name);
    if (!method.plain_form.empty()) {
      const auto plain = shapes_.find(owner.name + pascal_case(method.plain_form));
      if (plain != shapes_.end() && plain->second == shape) return "options::" + plain->first;
    }
    while (!shapes_.emplace(name, shape).second) name += '_';
    write_options(name, type_name(owner.name), plan);
    return "options::" + name;
  }

  void write_options(const std::string& name, const std::string& owner, const Plan& plan) {
    Writer& out = options_;
    const std::vector<Parameter>& parameters = plan.method->parameters;
    out.gap();
    out.line("/// The optional parameters of [`{}::{}`].", owner, plan.twin);
    const bool is_generic = !optional_elements(*plan.method).empty();
    out.line(is_generic ? "#[must_use]" : "#[derive(Default)]\n#[must_use]");
    out.open("pub struct {}{} {{", name, is_generic ? "<E: Element>" : "");
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (parameters[i].optional)
        out.line("pub(crate) {}: {},", parameter_name(parameters[i].name), plan.passings[i].field);
    }
    out.close("}");
    out.gap();
    if (is_generic) write_generic_default(name, parameters);
    out.open(is_generic ? "impl<E: Element> " + name + "<E> {" : "impl " + name + " {");
    for (std::size_t i = 0; i < parameters.size(); ++i) {
      if (!parameters[i].optional) continue;
      const std::string field = parameter_name(parameters[i].name);
      out.gap();
      if (parameters[i].summary.empty()) out.line("/// Sets `{}`.", parameters[i].name);
      write_text(out, parameters[i].summary);
      out.line("#[inline]");
      out.open("pub fn {}(mut self, {}: {}) -> Self {{", identifier(parameters[i].name), field,
               plan.passings[i].declared);
      out.line("self.{} = {};\nself", field, plan.passings[i].to_field);
      out.close("}");
    }
    out.close("}");
  }

  /// A derived `Default` would ask the element type for a default too.
  void write_generic_default(const std::string& name, const std::vector<Parameter>& parameters) {
    Writer& out = options_;
    out.open("impl<E: Element> Default for {}<E> {{", name);
    out.open("fn default() -> Self {");
    out.open("Self {");
    for (const Parameter& parameter : parameters) {
      if (parameter.optional) out.line("{}: Default::default(),", parameter_name(parameter.name));
    }
    for (int depth = 0; depth < 3; ++depth) out.close("}");
    out.gap();
  }

  static void write_documentation(Writer& out, const Plan& plan, bool is_twin) {
    const Method& method = *plan.method;
    write_text(out, method.summary);
    if (is_twin) {
      out.line("///\n/// As [`Self::{}`], with a closure that sets optional arguments.", plan.name);
    } else if (!method.c_name.empty()) {
      out.line("///");
      write_reference(out, method.c_name, method.url);
    }
    if (!is_twin && !plan.options.empty())
      out.line("///\n/// [`Self::{}`] also takes the optional arguments.", plan.twin);
    for (const bool optional : {false, true}) {
      bool has_heading = false;
      for (const Parameter& parameter : method.parameters) {
        if (parameter.optional != optional || parameter.summary.empty()) continue;
        if (optional && !is_twin) break;
        if (!std::exchange(has_heading, true))
          out.line("///\n/// # {}\n///", optional ? "Optional arguments" : "Arguments");
        write_item(out, is<type::ElementType>(parameter.type) ? "U" : parameter.name,
                   parameter.summary);
      }
    }
  }

  static void write_head(Writer& out, const Plan& plan, bool is_twin) {
    const Method& method = *plan.method;
    std::vector<std::string> parameters;
    if (plan.has_receiver) parameters.emplace_back("&self");
    for (std::size_t i = 0; i < method.parameters.size(); ++i) {
      const Parameter& parameter = method.parameters[i];
      if (!parameter.optional && !plan.passings[i].declared.empty())
        parameters.push_back(parameter_name(parameter.name) + ": " + plan.passings[i].declared);
    }
    if (is_twin)
      parameters.push_back(fmt::format("configure: impl FnOnce({0}) -> {0}", plan.options));

    out.gap();
    write_documentation(out, plan, is_twin);
    if (!plan.safety.empty()) {
      out.line("///\n/// # Safety\n///");
      write_text(out, plan.safety);
    }
    if (!is_twin && !method.c_name.empty() && method.c_name != plan.name)
      out.line("#[doc(alias = {})]", rust::quoted(method.c_name));
    if (method.deprecated) out.line("#[deprecated = \"OpenCL has deprecated it\"]");
    if (plan.makes_objects) out.line("#[track_caller]");
    out.list(fmt::format("pub {}fn {}{}(", plan.safety.empty() ? "" : "unsafe ",
                         is_twin ? plan.twin : plan.name, plan.generics),
             parameters,
             fmt::format(") -> Result<{}>{} {{", plan.result,
                         method.needs == Needs::Nothing
                             ? ""
                             : fmt::format(" where T: {}", bound_of(method.needs))));
    out.indent();
  }

  static void write_short_form(Writer& out, const Plan& plan) {
    write_head(out, plan, false);
    std::vector<std::string> arguments;
    for (const Parameter& parameter : plan.method->parameters) {
      if (!parameter.optional && !is<type::ElementType>(parameter.type))
        arguments.push_back(parameter_name(parameter.name));
    }
    arguments.emplace_back("identity");
    const bool is_safe = plan.safety.empty();
    out.list(fmt::format("{}{}{}(", is_safe ? "" : "unsafe { ",
                         plan.has_receiver ? "self." : "Self::", plan.twin),
             arguments, is_safe ? ")" : ") }");
    out.close("}");
  }

  static void write_full_form(Writer& out, const Plan& plan) {
    const Method& method = *plan.method;
    write_head(out, plan, !plan.options.empty());
    if (!plan.options.empty()) out.line("let optional = configure(Default::default());");
    out.line("let frame = Frame::open()?;");
    std::vector<std::string> arguments = {"frame.as_ptr()"};
    std::vector<std::string> tokens;
    if (plan.has_receiver) arguments.emplace_back("self.as_id()");
    for (std::size_t i = 0; i < method.parameters.size(); ++i) {
      const Passing& passing = plan.passings[i];
      const std::string name = parameter_name(method.parameters[i].name);
      if (!passing.prepared.empty()) out.line("let {} = {};", name, passing.prepared);
      if (passing.has_token) tokens.push_back(name);
      // An argument that can fail is evaluated first, because `?` in the call's closure would not
      // return from the method.
      if (passing.arguments.front().ends_with('?')) {
        out.line("let {} = {};", name, passing.arguments.front());
        arguments.push_back(name);
      } else {
        arguments.insert(arguments.end(), passing.arguments.begin(), passing.arguments.end());
      }
    }

    const std::string function = "abi::" + identifier(method.flat_function) + '(';
    const std::string end = tokens.empty() ? "" : "?;";
    if (method.result) {
      arguments.emplace_back("result");
      out.open(tokens.empty() ? "unsafe {" : "let result = unsafe {");
      out.list(fmt::format("frame.{}(|result| {}", receiver_of(*method.result), function),
               arguments, "))");
      out.close("}" + end);
    } else {
      out.open("frame.check(unsafe {");
      out.list(function, arguments, ")");
      out.close("})" + end);
    }
    for (const std::string& token : tokens) {
      if (token != plan.pending) out.line("{}.keep();", token);
    }
    if (!plan.pending.empty()) {
      out.line("Ok({}.until(result))", plan.pending);
    } else if (!tokens.empty()) {
      out.line(method.result ? "Ok(result)" : "Ok(())");
    }
    out.close("}");
  }

  Holders<type::Address> addresses_;
  Holders<type::Object> objects_;
  Writer options_ = begin_file();
  /// The optional parameters that each declared type holds.
  std::map<std::string, std::string> shapes_;
};

}  // namespace

void emit_classes(const Surface& surface, OutputFiles& files) {
  ClassWriter writer(surface);
  for (const Class& a_class : surface.classes) files.push_back(writer.write(a_class));
  files.push_back(writer.options());
}

}  // namespace clframe::gen::rust
