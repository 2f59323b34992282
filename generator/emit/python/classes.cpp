// The classes of the object layer.
#include <algorithm>
#include <map>
#include <set>

#include "emit/python/bodies.hpp"
#include "emit/python/modules.hpp"
#include "emit/python/names.hpp"
#include "emit/python/spelling.hpp"
#include "support/text.hpp"

namespace clframe::gen::python {
namespace {

constexpr const char* kImports = R"(# mypy: no-warn-return-any

from __future__ import annotations

from builtins import type as _type
from struct import Struct as _Struct

from .. import _codecs as _c
from .._algorithms import ArrayAlgorithms as _ArrayAlgorithms
from .._algorithms import RandomNumbers as _RandomNumbers
from .._array import ArrayMaking as _ArrayMaking
from .._array import BufferBase as _BufferBase
from .._array import DeviceArrayBase as _DeviceArrayBase
from .._call import UNFIT as _UNFIT
from .._call import allocate as _allocate
from .._call import call as _call
from .._call import explain as _explain
from .._call import query as _query
from .._call import query_text as _query_text
from .._event import EventBase as _EventBase
from .._image import ImageBase as _ImageBase
from .._image import ImageCommands as _ImageCommands
from .._image import ImageMaking as _ImageMaking
from .._kernel import KernelBase as _KernelBase
from .._lazy import typed as _typed
from .._memory import HostMemoryBase as _HostMemoryBase
from .._memory import MappingBase as _MappingBase
from .._notifications import new_token as _new_token
from .._object import Object as _Object
from .._packed import check as _check
from .._packed import event_makers as _event_makers
from .._packed import lend as _lend
from .._packed import make as _make
from .._packed import makers as _makers
from .._packed import signed as _signed
from .._packed import unsigned as _unsigned
from .._program import Building as _Building
from .._program import ProgramBase as _ProgramBase
from .._version import Version as _Version
from .abi_constants import CLF_PACKED_FAILED as _FAILED
from .abi_constants import CLF_WHOLE as _WHOLE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable as _Callable
    from collections.abc import Iterable as _Iterable
    from typing import Any as _Any

    from .._host import HostData as _HostData
    from . import enums as _enums
    from . import records as _records

_ALLOCATES = True
_EMPTY = ()
)";

/// What the package writes by hand for one of the runtime's classes.
struct Extension {
  /// Base classes of the generated one.
  std::vector<std::string> bases;
  /// The methods that those wrap. Their generated forms get an underscore in front.
  std::set<std::string_view> wrapped = {};
};

const Extension& extension_of(const Class& type) {
  static const std::map<std::string_view, Extension> extensions = {
      {"Buffer", {{"_BufferBase"}}},
      {"CommandQueue",
       {{"_ArrayMaking", "_ImageCommands", "_RandomNumbers"},
        {"fill_image", "fill_image_async", "read_image", "read_image_async", "write_image",
         "write_image_async"}}},
      {"Context", {{"_Building", "_ImageMaking"}, {"build", "create_image", "image_from"}}},
      {"DeviceArray",
       {{"_ArrayAlgorithms", "_DeviceArrayBase"},
        {"max", "min", "reshape", "shape", "sorted", "sum"}}},
      {"Event", {{"_EventBase"}}},
      {"HostMemory", {{"_HostMemoryBase"}}},
      {"Image", {{"_ImageBase"}, {"shape"}}},
      {"Kernel", {{"_KernelBase"}}},
      {"Mapping", {{"_MappingBase"}}},
      {"Program", {{"_ProgramBase"}, {"build"}}}};
  static const Extension none;
  const auto found = extensions.find(type.name);
  return found != extensions.end() ? found->second : none;
}

std::string bases_of(const Class& type) {
  std::vector<std::string> bases = extension_of(type).bases;
  bases.push_back(type.base.empty() ? "_Object" : identifier(type.base));
  return join(bases, ", ");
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

/// Gives a parameter for an element type the name that NumPy's users expect.
Method with_dtype(Method method) {
  for (Parameter& parameter : method.parameters) {
    if (std::holds_alternative<type::ElementType>(parameter.type.kind)) parameter.name = "dtype";
  }
  return method;
}

/// Operands are keyword arguments. The receiver and the first parameter then go only by position,
/// which leaves their names free for operands, and the parameters after the operands only by name.
std::vector<std::string> parameter_list(const Method& method, const Scope& scope) {
  std::vector<std::string> parameters;
  std::string operands;
  if (method.kind != MethodKind::Static) parameters.emplace_back("self");
  for (const Parameter& parameter : method.parameters) {
    const std::string name = identifier(parameter.name);
    const Spelling spelling = spell(parameter.type, scope);
    if (std::holds_alternative<type::Operands>(parameter.type.kind)) {
      operands = fmt::format("**{}: {}", name, spelling.taken);
      parameters.insert(parameters.begin() + std::min<std::ptrdiff_t>(std::ssize(parameters), 2),
                        "/");
      if (&parameter != &method.parameters.back()) parameters.emplace_back("*");
    } else {
      parameters.push_back(parameter.optional ? with_default(name, spelling.taken, spelling.absent)
                                              : name + ": " + spelling.taken);
    }
  }
  if (!operands.empty()) parameters.push_back(operands);
  return parameters;
}

void write_method(Writer& out, const Method& method, bool is_wrapped, const Scope& scope,
                  Bodies& bodies) {
  const bool constructs = method.kind == MethodKind::Constructor;
  const std::vector<std::string> parameters = parameter_list(method, scope);
  const std::string result =
      method.result && !constructs ? spell(*method.result, scope).given : "None";

  out.gap();
  if (method.kind == MethodKind::Property) out.line("@property");
  if (method.kind == MethodKind::Static) out.line("@staticmethod");
  const std::string name = constructs ? "__init__" : identifier(method.name);
  out.list(fmt::format("def {}{}(", is_wrapped ? "_" : "", name), parameters,
           fmt::format(") -> {}:", result));
  out.indent();
  write_documentation(out, method);
  bodies.write(out, method);
  out.close();
}

void write_class(Writer& out, const Class& type, const Scope& scope, Bodies& bodies) {
  separate(out);
  out.open("class {}({}, kind={}):", identifier(type.name), bases_of(type), type.kind);
  docstring(out, {type.summary, type.c_name});
  out.gap();
  out.line("__slots__ = ()");
  for (const Method& method : type.methods) {
    // The base class has its own waits, which Ctrl-C can end and which release lent memory.
    if (method.awaits_events) continue;
    write_method(out, with_dtype(method), extension_of(type).wrapped.contains(method.name), scope,
                 bodies);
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
  Scope scope{.records = "_records."};
  for (const Class& type : surface.classes) {
    if (type.stands_for.empty()) continue;
    for (const Class& other : surface.classes) {
      if (other.name != type.stands_for) continue;
      scope.substitutes[other.name] = type.name;
      scope.substitutes[other.base] = type.name;
    }
  }
  Bodies bodies;
  for (const Class& type : surface.classes) write_class(out, type, scope, bodies);
  separate(out);
  bodies.write_globals(out);
  return end_module("classes", out);
}

}  // namespace clframe::gen::python
