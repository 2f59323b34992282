// The raw and the flat layer, which are both a C API one to one.
#include <cmath>
#include <map>

#include "emit/python/c_types.hpp"
#include "emit/python/modules.hpp"
#include "emit/python/names.hpp"
#include "support/text.hpp"

namespace clframe::gen::python {
namespace {

std::string literal(const CConstant& constant) {
  return std::visit(Overloaded{
                        [](std::int64_t value) { return fmt::format("{}", value); },
                        [](std::uint64_t value) {
                          return value < 10 ? fmt::format("{}", value)
                                            : fmt::format("0x{:X}", value);
                        },
                        [](double value) {
                          const std::string text = fmt::format("{}", value);
                          if (!std::isfinite(value))
                            return fmt::format("float({})", text_literal(text));
                          return text.find_first_of(".e") == std::string::npos ? text + ".0" : text;
                        },
                        [](const std::string& value) { return text_literal(value); },
                    },
                    constant.value);
}

Writer constants(const CApi& api) {
  Writer out = begin_module("Constants under their C names.");
  const std::string* group = nullptr;
  for (const CConstant& constant : api.constants) {
    if (group != nullptr && *group != constant.group) out.gap();
    group = &constant.group;
    out.line("{} = {}", identifier(constant.name), literal(constant));
    if (!constant.comment.empty()) docstring(out, {constant.comment});
  }
  return out;
}

class TypesModule {
 public:
  explicit TypesModule(CTypes& types) : types_(types) {}

  Writer write(const CApi& api) {
    out_.line("import ctypes as _c\nfrom typing import Any as _Any\n\nfrom .. import _layout\n");
    for (const CHandle& handle : api.handles) {
      out_.line("{} = _c.c_void_p", identifier(handle.name));
    }
    out_.gap();
    for (const CTypedef& alias : api.typedefs) {
      const CType& target = alias.target;
      if (target.pointers == 0 &&
          (target.base == TypeBase::Record || target.base == TypeBase::Vector)) {
        if (alias.name != target.name) aliases_.emplace(target.name, alias.name);
      } else {
        out_.line("{} = {}", identifier(alias.name), types_.expression(target));
      }
    }
    for (const CVector& vector : api.vectors) write_vector(vector);
    for (const CRecord& record : api.records) write_record(record);
    return out_;
  }

 private:
  void write_vector(const CVector& vector) {
    separate(out_);
    out_.line("@_layout.vector({element}, lanes={lanes}, size={size}, alignment={alignment})",
              fmt::arg("element", types_.expression(vector.element)),
              fmt::arg("lanes", vector.lanes), fmt::arg("size", vector.size),
              fmt::arg("alignment", vector.alignment));
    out_.open("class {}(_c.Union):", identifier(vector.name));
    out_.line("s: _Any");
    out_.close();
    declare(vector.name);
  }

  void write_record(const CRecord& record) {
    separate(out_);
    out_.open("@_layout.record(");
    for (const CField& field : record.fields) {
      out_.line("({}, {}, {}),", text_literal(identifier(field.name)),
                types_.expression(field.type), field.offset);
    }
    out_.line("size={},\nalignment={},", record.size, record.alignment);
    out_.close(")");
    out_.open("class {}(_c.{}):", identifier(record.name), record.is_union ? "Union" : "Structure");
    docstring(out_, {record.comment.empty() ? record.name : record.comment});
    out_.gap();
    for (const CField& field : record.fields) {
      out_.line("{}: {}", identifier(field.name), c_annotation(field.type));
    }
    out_.close();
    declare(record.name);
  }

  /// Notes that a type is now declared, and writes its typedefs at once, since the next record may
  /// use them.
  void declare(const std::string& name) {
    types_.declare(name);
    while (auto alias = aliases_.extract(name)) {
      separate(out_);
      out_.line("{} = {}", identifier(alias.mapped()), identifier(name));
      declare(alias.mapped());
    }
  }

  CTypes& types_;
  std::multimap<std::string, std::string> aliases_;
  Writer out_ = begin_module("Types under their C names, for ctypes.");
};

void write_function(Writer& out, const CFunction& function, const CTypes& types) {
  const bool is_method = !function.origin.extension.empty();
  std::vector<std::string> parameters;
  std::vector<std::string> arguments;
  if (is_method) parameters.emplace_back("self");
  for (const CParameter& parameter : function.signature.parameters) {
    arguments.push_back(identifier(parameter.name));
    parameters.push_back(arguments.back() + ": " + c_annotation(parameter.type));
  }
  out.list(fmt::format("def {}(", identifier(function.name)), parameters,
           fmt::format(") -> {}:", c_result_annotation(function.signature.result)));
  out.indent();
  docstring(out, {function.comment, c_declaration(function), function.url});
  std::vector<std::string> binding{text_literal(function.name)};
  if (is_method) binding.push_back(text_literal(function.origin.extension));
  for (std::string& type : types.expressions(function.signature)) {
    binding.push_back(std::move(type));
  }
  out.list(is_method ? "_function = self._bind(" : "_function = _bind(", binding, ")");
  out.list("return _function(", arguments, ")");
  out.close();
}

/// Names the type of each callback after its function and its parameter.
void write_callback_types(Writer& out, const CFunction& function, const CTypes& types) {
  for (const CParameter& parameter : function.signature.parameters) {
    if (!parameter.type.function) continue;
    out.list(fmt::format("{} = _c.CFUNCTYPE(", identifier(function.name + '_' + parameter.name)),
             types.expressions(*parameter.type.function), ")");
  }
}

Writer functions(const CApi& api, const CTypes& types, Layer layer) {
  Writer out = begin_module("Functions under their C names. Each is bound when it is first used.");
  out.line("# mypy: no-warn-return-any\n\nimport ctypes as _c\nfrom typing import Any as _Any\n");
  if (layer == Layer::Raw) {
    out.line("from .._loader import ExtensionLookup as _ExtensionLookup");
    out.line("from .._loader import bind as _bind\nfrom . import raw_types as _t\n");
  } else {
    out.line("from .._library import bind as _bind\nfrom . import abi_types as _t\n");
  }
  for (const CFunction& function : api.functions) write_callback_types(out, function, types);
  for (const CFunction& function : api.functions) {
    if (!function.origin.extension.empty()) continue;
    separate(out);
    write_function(out, function, types);
  }
  if (layer == Layer::Flat) return out;

  separate(out);
  out.open("class Extensions(_ExtensionLookup):");
  docstring(out, {"The extension functions of one platform."});
  for (const CFunction& function : api.functions) {
    if (function.origin.extension.empty()) continue;
    out.gap();
    write_function(out, function, types);
  }
  out.close();
  return out;
}

}  // namespace

OutputFiles c_modules(const CApi& api, Layer layer) {
  const std::string prefix = layer == Layer::Raw ? "raw_" : "abi_";
  CTypes types;
  OutputFiles files;
  files.push_back(end_module(prefix + "constants", constants(api)));
  files.push_back(end_module(prefix + "types", TypesModule(types).write(api)));
  types.qualify("_t.");
  files.push_back(end_module(prefix + "functions", functions(api, types, layer)));
  return files;
}

}  // namespace clframe::gen::python
