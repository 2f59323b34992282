// cl.hpp: what the runtime needs of the OpenCL headers, so that it builds without them.
#include <set>

#include "emit/c/c.hpp"
#include "lower/flat.hpp"

namespace clframe::gen::c {
namespace {

void types(Writer& out, const CApi& raw) {
  for (const CHandle& each : raw.handles) out.line("using {0} = struct {0}_*;", each.name);
  out.gap();
  // The shim only copies structs and reads their plain fields. So any other field is declared as
  // bytes, and no type that it would need is defined.
  for (const CTypedef& each : raw.typedefs) {
    if (each.target.base == TypeBase::Primitive && each.target.pointers == 0) {
      out.line("using {} = {};", each.name, c_spelling(each.target.primitive));
    }
  }
  for (const CRecord& each : raw.records) {
    out.gap();
    out.open("struct alignas({}) {} {{", each.alignment, each.name);
    std::uint64_t end = 0;
    const auto pad_to = [&](std::uint64_t offset) {
      if (offset > end) out.line("unsigned char bytes_at_{}[{}];", end, offset - end);
    };
    for (const CField& field : each.fields) {
      const bool is_plain =
          field.type.pointers == 0 && field.type.array_length == 0 &&
          (field.type.base == TypeBase::Primitive || field.type.base == TypeBase::Handle);
      if (!is_plain || field.offset < end || field.offset % field.size != 0) continue;
      pad_to(field.offset);
      const bool is_handle = field.type.base == TypeBase::Handle;
      out.line("{} {};", is_handle ? field.type.name : c_spelling(field.type.primitive),
               c_identifier(field.name));
      end = field.offset + field.size;
    }
    pad_to(each.size);
    out.close("};");
  }
  out.gap();
  for (const CVector& each : raw.vectors) out.line("struct {};", each.name);
  for (const CTypedef& each : raw.typedefs) {
    const bool is_declared = each.target.base == TypeBase::Primitive && each.target.pointers == 0;
    if (!is_declared && each.name != each.target.name)
      out.line("using {} = {};", each.name, declare(each.target, ""));
  }
}

void constants(Writer& out, const CApi& raw) {
  for (const CConstant& each : raw.constants) {
    if (each.group.empty() || !each.origin.extension.empty()) continue;
    if (const auto* value = std::get_if<std::int64_t>(&each.value)) {
      out.line("inline constexpr {} {} = {};", c_spelling(each.type.primitive), each.name, *value);
    } else if (const auto* bits = std::get_if<std::uint64_t>(&each.value)) {
      out.line("inline constexpr {} {} = {:#x};", c_spelling(each.type.primitive), each.name,
               *bits);
    }
  }
}

void functions(Writer& out, const CApi& raw) {
  out.open("enum class Fn : uint32_t {");
  for (const CFunction& each : raw.functions) out.line("{},", each.name);
  out.line("None,");
  out.close("};\n");
  out.line("template <Fn>\nstruct Prototype;");
  for (const CFunction& each : raw.functions) {
    std::vector<std::string> parameters;
    parameters.reserve(each.signature.parameters.size());
    for (const CParameter& parameter : each.signature.parameters)
      parameters.push_back(declare(parameter.type, ""));
    out.open("template <> struct Prototype<Fn::{}> {{", each.name);
    out.list(fmt::format("using Pointer = {} (*)(", declare(each.signature.result, "")), parameters,
             ");");
    out.close("};");
  }
}

}  // namespace

OutputFile opencl_declarations(const Api& api) {
  Writer out = new_file();
  out.line("#pragma once\n\n#include <stddef.h>\n#include <stdint.h>\n\nnamespace clframe {\n");
  out.open("enum class Kind : uint8_t {");
  out.line("None = 0,");
  for (const Class& each : api.surface.classes) out.line("{} = {},", each.name, each.kind);
  out.close("};\n");
  types(out, api.raw);
  out.gap();
  constants(out, api.raw);
  out.gap();
  functions(out, api.raw);
  out.line("\n}  // namespace clframe");
  return {"runtime/generated/cl.hpp", out.text()};
}

}  // namespace clframe::gen::c
