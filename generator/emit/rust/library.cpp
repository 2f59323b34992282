// A library's module for Rust, over clframe::library. It has no inner attributes, so that
// `include!` takes it too.
#include <algorithm>

#include "emit/rust/naming.hpp"
#include "library/emit.hpp"
#include "support/text.hpp"

namespace clframe::gen::library {
namespace {

using rust::quoted;
using rust::write_text;

constexpr const char* kAllowed = "#[allow(dead_code, clippy::too_many_arguments)]";

std::string number_type(const std::string& number) {
  static const std::map<std::string, std::string> kTypes{{"char", "i8"},
                                                         {"uchar", "u8"},
                                                         {"short", "i16"},
                                                         {"ushort", "u16"},
                                                         {"int", "i32"},
                                                         {"uint", "u32"},
                                                         {"long", "i64"},
                                                         {"ulong", "u64"},
                                                         {"size", "usize"},
                                                         {"float", "f32"},
                                                         {"double", "f64"},
                                                         {"half", "clframe::Half"},
                                                         {"cfloat", "clframe::Complex<f32>"},
                                                         {"cdouble", "clframe::Complex<f64>"}};
  return kTypes.at(number);
}

std::string item_type(const Value& value) {
  if (value.kind == Kind::Number) return number_type(value.type);
  if (value.kind == Kind::Text) return "String";
  if (value.kind == Kind::Memory) return "clframe::Buffer";
  return value.kind == Kind::Object ? "clframe::" + value.type : rust::type_name(value.type);
}

std::string input_type(const Value& value) {
  const bool is_copied = value.kind == Kind::Number || value.kind == Kind::Enumeration;
  std::string item = value.kind == Kind::Text ? "&str" : (is_copied ? "" : "&") + item_type(value);
  if (value.is_list) return "&[" + item + ']';
  if (value.is_optional) return "Option<" + item + '>';
  if (value.kind != Kind::Memory || value.type == "any") return item;
  return fmt::format("&impl clframe::library::Memory<{}>", number_type(value.type));
}

/// One item as it is, and any other number of them as a tuple.
std::string tuple(const std::vector<std::string>& items) {
  return items.size() == 1 ? items[0] : '(' + join(items, ", ") + ')';
}

std::string constant_of(const Function& function) { return "C_" + upper_case(function.name); }

std::string variant_name(const Member& member) {
  return rust::identifier(pascal_case(lower_case(member.name)));
}

void write_enumeration(Writer& out, const Enumeration& enumeration) {
  const std::string name = rust::type_name(enumeration.name);
  std::vector<std::pair<const Member*, const Member*>> aliases;
  std::vector<std::string> variants;
  out.gap();
  write_text(out, enumeration.comment);
  out.line(
      "#[allow(dead_code, clippy::enum_variant_names)]\n#[derive(Clone, Copy, Debug, PartialEq, "
      "Eq, Hash)]\n#[repr(i64)]");
  out.open("pub enum {} {{", name);
  for (const Member& member : enumeration.members) {
    const Member& first = *std::ranges::find(enumeration.members, member.value, &Member::value);
    if (&first != &member) {
      aliases.emplace_back(&member, &first);
      continue;
    }
    write_text(out, member.comment);
    out.line("{} = {},", variant_name(member), member.value);
    variants.push_back("Self::" + variant_name(member));
  }
  out.close("}");
  out.gap();
  out.line("#[allow(dead_code)]");
  out.open("impl {} {{", name);
  out.list(fmt::format("const VARIANTS_: [Self; {}] = [", variants.size()), variants, "];");
  for (const auto& [alias, first] : aliases) {
    write_text(out, alias->comment);
    out.line("pub const {}: Self = Self::{};", alias->name, variant_name(*first));
  }
  out.close("}");
}

void write_handle(Writer& out, const HandleType& handle) {
  const std::string name = rust::type_name(handle.name);
  out.gap();
  write_text(out, summary(handle));
  out.line("#[allow(dead_code)]\n#[derive(Clone, Debug, PartialEq, Eq, Hash)]");
  out.line("pub struct {}(clframe::library::Handle);", name);
  out.gap();
  out.open("impl {} {{", name);
  write_text(out, "Closes it now, as dropping it does. Clones keep it alive.");
  out.line("#[allow(dead_code)]\npub fn close(self) {}");
  out.close("}");
}

std::string argument_of(const Value& value, const std::string& name) {
  if (value.kind == Kind::Enumeration) return "&(" + name + " as i64)";
  if (value.kind != Kind::Handle) return '&' + name;
  return '&' + name + (value.is_optional ? ".map(|each| &each.0)" : ".0");
}

std::string output_of(const Value& value) {
  if (value.kind == Kind::Handle) return item_type(value) + "(outputs.take())";
  if (value.kind != Kind::Enumeration) return "outputs.take()";
  return fmt::format("outputs.member(&{}::VARIANTS_, |each| each as i64)?", item_type(value));
}

void write_documentation(Writer& out, const Function& function, bool is_async) {
  write_text(out, summary(function, is_async));
  if (const std::string order = output_order(function); !order.empty()) write_text(out, order);
  out.line("///");
  rust::write_reference(out, function.c_name);
  if (is_async ||
      std::ranges::any_of(function.inputs, [](const Value& each) { return !each.comment.empty(); }))
    out.line("///\n/// # Arguments\n///");
  for (const Value& each : function.inputs) {
    if (!each.comment.empty()) rust::write_item(out, each.name, each.comment);
  }
  if (is_async) rust::write_item(out, "wait_for", kWaitForComment);
  if (function.trusts_sizes) {
    out.line("///\n/// # Safety\n///");
    write_text(out,
               "The memory must be large enough for the other arguments. The library may check "
               "that, but clframe does not.");
  }
}

void write_form(Writer& out, const Function& function, bool is_async) {
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  std::vector<std::string> types;
  std::vector<std::string> outputs;
  for (const Value& each : function.inputs) {
    const std::string name = rust::identifier(each.name);
    parameters.push_back(name + ": " + input_type(each));
    arguments.push_back(argument_of(each, name));
  }
  if (is_async) parameters.emplace_back("wait_for: &[&clframe::Event]");
  for (const Value& each : function.outputs) {
    types.push_back(each.is_list ? "Vec<" + item_type(each) + '>' : item_type(each));
    outputs.push_back(output_of(each));
  }

  out.gap();
  write_documentation(out, function, is_async);
  out.line("#[doc(alias = {})]",
           quoted(function.c_name + (function.c_name == function.name ? "()" : "")));
  out.line("{}\n#[track_caller]", kAllowed);
  out.list(fmt::format("pub {}fn {}(", function.trusts_sizes ? "unsafe " : "",
                       rust::identifier(function.name + (is_async ? "_async" : ""))),
           parameters,
           fmt::format(") -> clframe::Result<{}> {{", is_async ? "clframe::Event" : tuple(types)));
  out.indent();
  out.line("// SAFETY: the description and these types come from the library's header.");
  const std::string call = "unsafe { " + constant_of(function);
  if (is_async) {
    out.list(call + ".start(&[", arguments, "], wait_for) }");
  } else if (outputs.empty()) {
    out.list(call + ".call(&[", arguments, "]) }.map(std::mem::drop)");
  } else {
    out.list("let mut outputs = " + call + ".call(&[", arguments, "]) }?;");
    const bool is_fallible = outputs.size() == 1 && outputs[0].ends_with('?');
    out.line(is_fallible ? outputs[0].substr(0, outputs[0].size() - 1)
                         : "Ok(" + tuple(outputs) + ')');
  }
  out.close("}");
}

/// Writes pieces of text as one string literal, each on a line of its own.
void write_literal(Writer& out, const std::vector<std::string>& pieces, const char* separator,
                   const char* tail) {
  for (const std::string& piece : pieces) {
    const std::string literal = quoted(piece);
    out.line("{}{}{}", &piece == &pieces.front() ? '"' : ' ', literal.substr(1, literal.size() - 2),
             &piece == &pieces.back() ? std::string("\"") + tail : separator + std::string("\\"));
  }
}

}  // namespace

OutputFile emit_rust(const Module& module) {
  Writer out(4);
  out.line("// " + module.notice);
  for (const auto& [name, reason] : module.left_out) {
    out.line("//");
    for (const std::string& line : wrap(name + " is not bound: " + reason + '.', 96))
      out.line("// " + line);
  }
  out.gap();
  out.open("static LIBRARY: &str =");
  write_literal(out, module.description, "\\n", ";");
  out.close();
  for (const Enumeration& each : module.enumerations) write_enumeration(out, each);
  for (const HandleType& each : module.handles) write_handle(out, each);
  for (const Function& function : module.functions) {
    out.gap();
    out.open("static {}: clframe::library::Function = clframe::library::Function::new(",
             constant_of(function));
    out.line("LIBRARY,");
    write_literal(out, description_lines(function), "", ",");
    out.close(");");
    write_form(out, function, false);
    if (function.has_async_form()) write_form(out, function, true);
  }
  return {"", out.text()};
}

}  // namespace clframe::gen::library
