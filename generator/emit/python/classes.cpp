// The classes of the object layer.
#include <map>

#include "emit/python/modules.hpp"
#include "emit/python/names.hpp"
#include "emit/python/spelling.hpp"

namespace clframe::gen::python {
namespace {

constexpr const char* kImports = R"(# mypy: no-warn-return-any

from __future__ import annotations

from .. import _codecs as _c
from .._call import act as _act
from .._call import allocate as _allocate
from .._call import call as _call
from .._event import EventBase as _EventBase
from .._kernel import KernelBase as _KernelBase
from .._memory import HostMemoryBase as _HostMemoryBase
from .._memory import MappingBase as _MappingBase
from .._object import Object as _Object
from .._version import Version as _Version

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable as _Callable
    from collections.abc import Iterable as _Iterable

    from .._host import HostData as _HostData
    from . import enums as _enums
    from . import records as _records
)";

std::string base_of(const Class& type) {
  static const std::map<std::string_view, std::string> extended = {
      {"Event", "_EventBase"},
      {"HostMemory", "_HostMemoryBase"},
      {"Kernel", "_KernelBase"},
      {"Mapping", "_MappingBase"}};
  if (const auto found = extended.find(type.name); found != extended.end()) return found->second;
  return type.base.empty() ? "_Object" : identifier(type.base);
}

void write_documentation(Writer& out, const Method& method) {
  Section arguments{"Args"};
  for (const Parameter& parameter : method.parameters)
    arguments.items.emplace_back(identifier(parameter.name), parameter.summary);
  docstring(out,
            {method.summary, method.deprecated ? "Deprecated by OpenCL." : "",
             method.safety.empty() ? "" : "Not checked: " + method.safety,
             method.c_name + ' ' + method.url},
            arguments);
}

void write_method(Writer& out, const Method& method) {
  const Scope scope{.records = "_records."};
  const bool constructs = method.kind == MethodKind::Constructor;
  const bool has_receiver = !constructs && method.kind != MethodKind::Static;
  Spelling result{.codec = "None", .given = "None"};
  if (constructs) {
    result.codec = "_c.OBJECT_ID";
  } else if (method.result) {
    result = spell(*method.result, scope);
  }

  std::vector<std::string> parameters;
  if (method.kind != MethodKind::Static) parameters.emplace_back("self");
  std::vector<std::string> arguments{text_literal(method.flat_function), result.codec,
                                     has_receiver ? "self" : "None"};
  for (const Parameter& parameter : method.parameters) {
    const std::string name = identifier(parameter.name);
    const Spelling spelling = spell(parameter.type, scope);
    const auto* object = std::get_if<type::Object>(&parameter.type.kind);
    const bool may_be_none = (parameter.optional && spelling.absent == "None") ||
                             (object != nullptr && object->nullable);
    parameters.push_back(parameter.optional ? with_default(name, spelling.taken, spelling.absent)
                                            : name + ": " + spelling.taken);
    arguments.push_back(
        fmt::format("{0}=({1}{2}, {0})", name, spelling.codec, may_be_none ? ".or_none" : ""));
  }

  out.gap();
  if (method.kind == MethodKind::Property) out.line("@property");
  if (method.kind == MethodKind::Static) out.line("@staticmethod");
  out.list(fmt::format("def {}(", constructs ? "__init__" : identifier(method.name)), parameters,
           fmt::format(") -> {}:", result.given));
  out.indent();
  write_documentation(out, method);
  const std::string call = method.allocates ? "_allocate(" : "_call(";
  if (constructs) {
    out.list("self._own(" + call, arguments, "))");
  } else if (has_receiver && method.parameters.empty() && !method.result && !method.allocates) {
    out.line("_act({}, self)", text_literal(method.flat_function));
  } else {
    out.list(method.result ? "return " + call : call, arguments, ")");
  }
  out.close();
}

void write_class(Writer& out, const Class& type) {
  separate(out);
  out.open("class {}({}, kind={}):", identifier(type.name), base_of(type), type.kind);
  docstring(out, {type.summary, type.c_name});
  out.gap();
  out.line("__slots__ = ()");
  for (const Method& method : type.methods) {
    // The base class has its own waits, which Ctrl-C can end and which release lent memory.
    if (!method.awaits_events) write_method(out, method);
  }
  out.close();
}

}  // namespace

OutputFile classes_module(const Surface& surface) {
  Writer out = begin_module("The classes of the object layer. Each method is one flat function.");
  out.line(kImports);
  std::vector<std::string> names;
  names.reserve(surface.classes.size());
  for (const Class& type : surface.classes) names.push_back(text_literal(identifier(type.name)));
  out.list("__all__ = [", names, "]");
  for (const Class& type : surface.classes) write_class(out, type);
  return end_module("classes", out);
}

}  // namespace clframe::gen::python
