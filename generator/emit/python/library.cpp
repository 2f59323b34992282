// A library's module for Python, over clframe.library.
#include "emit/python/names.hpp"
#include "library/emit.hpp"
#include "support/text.hpp"

namespace clframe::gen::library {
namespace {

using python::docstring;
using python::text_literal;

/// A name that also hides none of the built-ins that the module uses.
std::string identifier(const std::string& name) {
  return name == "complex" || name == "annotations" ? name + '_' : python::identifier(name);
}

/// The class of one item, which is also how `Function` is told what to expect.
std::string item_type(const Value& value) {
  if (value.kind == Kind::Text) return "str";
  if (value.kind == Kind::Memory) return "_library.Memory";
  if (value.kind == Kind::Object) return "_cl." + value.type;
  if (value.kind != Kind::Number) return identifier(value.type);
  if (is_complex(value.type)) return "complex";
  return is_real(value.type) ? "float" : "int";
}

std::string kind_of(const Value& value) {
  const bool is_ulong = value.kind == Kind::Number && value.type == "ulong";
  const std::string item = is_ulong ? "_library.Unsigned" : item_type(value);
  return value.is_list ? '[' + item + ']' : item;
}

std::string input_type(const Value& value) {
  const std::string item = item_type(value);
  if (!value.is_list) return value.is_optional ? item + " | None" : item;
  return fmt::format("_Iterable[{}]{}", item, value.kind == Kind::Memory ? " | " + item : "");
}

std::string result_type(const Function& function) {
  const auto types = spelt(function.outputs, [](const Value& each) {
    return each.is_list ? "list[" + item_type(each) + ']' : item_type(each);
  });
  if (types.empty()) return "None";
  return types.size() == 1 ? types[0] : "tuple[" + join(types, ", ") + ']';
}

std::string constant_of(const Function& function) { return "_C_" + upper_case(function.name); }

void write_binding(Writer& out, const Function& function) {
  out.open("{}: _library.Function[{}] = _library.Function(", constant_of(function),
           result_type(function));
  out.line("_LIBRARY,");
  const std::vector<std::string> lines = description_lines(function);
  for (const std::string& line : lines)
    out.line(text_literal(line) + (&line == &lines.back() ? "," : ""));
  const auto entry = [](const Value& each) {
    return text_literal(each.name) + ": " + kind_of(each);
  };
  out.list("{", spelt(function.inputs, entry), "},");
  if (!function.outputs.empty()) out.list("[", spelt(function.outputs, kind_of), "],");
  out.close(")");
}

void write_form(Writer& out, const Function& function, bool is_async) {
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  python::Section section{"Args", {}};
  std::size_t required = function.inputs.size();
  while (required != 0 && function.inputs[required - 1].is_optional) --required;
  for (const Value& each : function.inputs) {
    const char* fallback = each.is_list ? " = ()" : " = None";
    arguments.push_back(identifier(each.name));
    parameters.push_back(arguments.back() + ": " + input_type(each) +
                         (arguments.size() > required ? fallback : ""));
    section.items.emplace_back(arguments.back(), each.comment);
  }
  if (function.is_command) {
    parameters.emplace_back("wait_for: _Iterable[_cl.Event] | _cl.Event = ()");
    arguments.emplace_back("wait_for=wait_for");
    section.items.emplace_back("wait_for", kWaitForComment);
  }

  out.line();
  out.line();
  out.list("def " + identifier(function.name + (is_async ? "_async" : "")) + '(', parameters,
           ") -> " + (is_async ? "_cl.Event" : result_type(function)) + ':');
  out.indent();
  docstring(out, {summary(function, is_async), output_order(function), function.c_name}, section);
  out.list(fmt::format("{}{}.{}(", is_async || !function.outputs.empty() ? "return " : "",
                       constant_of(function), is_async ? "start" : "call"),
           arguments, ")");
  out.close();
}

void write_types(Writer& out, const Module& module) {
  for (const Enumeration& each : module.enumerations) {
    out.line();
    out.line();
    out.open("class {}(_library.Enumeration):", identifier(each.name));
    docstring(out, {each.comment});
    out.line();
    for (const Member& member : each.members) {
      out.line("{} = {}", identifier(member.name), member.value);
      docstring(out, {member.comment});
    }
    out.close();
  }
  for (const HandleType& each : module.handles) {
    out.line();
    out.line();
    out.open("class {}(_library.Handle):", identifier(each.name));
    docstring(out, {summary(each)});
    out.line();
    out.line("__slots__ = ()");
    out.close();
  }
}

}  // namespace

OutputFile emit_python(const Module& module) {
  Writer body(4);
  body.open("_LIBRARY = (");
  for (const std::string& line : module.description) body.line(text_literal(line) + " \"\\n\"");
  body.close(")");
  write_types(body, module);
  for (const Function& function : module.functions) {
    body.line();
    body.line();
    write_binding(body, function);
    write_form(body, function, false);
    if (function.has_async_form()) write_form(body, function, true);
  }

  Writer out(4);
  out.line("# " + module.notice);
  out.line("# fmt: off");
  out.line("# ruff: noqa: E501, E741, PLR0913, RUF001, RUF002, RUF100");
  docstring(out, {module.name + ", for clframe's objects. A failure raises clframe.Error."},
            {"Not bound", module.left_out});
  out.line("\nfrom __future__ import annotations\n");
  const auto is_used = [&](std::string_view name) {
    return body.text().find(name) != std::string::npos;
  };
  if (is_used("_Iterable[")) out.line("from collections.abc import Iterable as _Iterable\n");
  if (is_used(" _cl.") || is_used("[_cl.")) out.line("import clframe as _cl");
  out.line("from clframe import library as _library\n");
  return {"", out.text() + body.text()};
}

}  // namespace clframe::gen::library
