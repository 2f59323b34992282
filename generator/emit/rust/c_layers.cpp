// The two layers that mirror a C API: raw and flat.
#include <map>

#include "emit/rust/c_declarations.hpp"
#include "emit/rust/layers.hpp"
#include "emit/rust/naming.hpp"

namespace clframe::gen::rust {
namespace {

constexpr std::string_view kFfiImports = "use std::ffi::{c_char, c_void, CStr};";
constexpr std::string_view kUndocumented = "#![allow(missing_docs)]";

/// A function of the raw layer. `look_up` is an expression that finds its address.
void write_function(Writer& out, const CDeclarations& declarations, const CFunction& function,
                    std::string_view receiver, std::string_view look_up) {
  const Signature& signature = function.signature;
  out.gap();
  write_reference(out, c_declaration(function), function.url);
  out.line("///");
  if (function.origin.extension.empty()) {
    out.line("/// # Safety\n///\n/// As in C. The platform must have OpenCL {} or later.",
             to_string(function.origin.since));
  } else {
    out.line("/// # Safety\n///\n/// As in C. It is a function of `{}`.",
             function.origin.extension);
  }
  if (function.deprecated_in) {
    out.line("#[deprecated = \"since OpenCL {}\"]", to_string(*function.deprecated_in));
  }
  out.line("#[inline]");

  std::vector<std::string> parameters = declarations.parameters(signature);
  if (!receiver.empty()) parameters.emplace(parameters.begin(), receiver);
  const bool is_void = declarations.arrow(signature).empty();
  out.list(
      fmt::format("pub unsafe fn {}(", identifier(function.name)), parameters,
      fmt::format(") -> Result<{}> {{", is_void ? "()" : declarations.spell(signature.result)));
  out.indent();
  if (receiver.empty()) out.line("static SYMBOL: Symbol = Symbol::new();");
  out.line("let function: {} =", declarations.function_pointer(signature));
  out.line("    unsafe {{ {} }}?;", look_up);
  std::vector<std::string> arguments;
  arguments.reserve(signature.parameters.size());
  for (const CParameter& parameter : signature.parameters)
    arguments.push_back(parameter_name(parameter.name));
  if (is_void) {
    out.list("unsafe { function(", arguments, ") };");
    out.line("Ok(())");
  } else {
    out.list("Ok(unsafe { function(", arguments, ") })");
  }
  out.close("}");
}

Writer begin_functions(std::string_view import) {
  Writer out = begin_file();
  out.line("use super::raw_types::*;\nuse crate::raw::{};\nuse crate::Result;\n{}", import,
           kFfiImports);
  out.gap();
  return out;
}

}  // namespace

void emit_raw(const CApi& raw, OutputFiles& files) {
  const CDeclarations declarations(raw);

  Writer types = begin_file();
  types.line(kFfiImports);
  declarations.write_types(types);
  files.push_back(end_file("raw_types", types));

  Writer constants = begin_file();
  constants.line("{}\n\nuse super::raw_types::*;\n{}", kUndocumented, kFfiImports);
  constants.gap();
  declarations.write_constants(constants);
  files.push_back(end_file("raw_constants", constants));

  Writer core = begin_functions("loader::Symbol");
  Writer extensions = begin_functions("Extensions");
  extensions.open("impl Extensions {");
  std::size_t count = 0;
  for (const CFunction& function : raw.functions) {
    const std::string name = rust::quoted(function.name, true);
    if (function.origin.extension.empty()) {
      write_function(core, declarations, function, "", fmt::format("SYMBOL.in_loader({})", name));
    } else {
      write_function(extensions, declarations, function, "&self",
                     fmt::format("self.function({}, {}, {})", count++,
                                 rust::quoted(function.origin.extension), name));
    }
  }
  extensions.close("}");
  extensions.gap();
  extensions.line("pub(crate) const FUNCTION_COUNT: usize = {};", count);
  files.push_back(end_file("raw_functions", core));
  files.push_back(end_file("raw_extensions", extensions));
}

void emit_flat(const CApi& flat, const Surface& surface, OutputFiles& files) {
  std::map<std::string, std::string> safety;
  for (const Class& owner : surface.classes) {
    for (const Method& method : owner.methods) safety[method.flat_function] = method.safety;
  }
  const CDeclarations declarations(flat);
  Writer out = begin_file();
  out.line("{}\n\n{}", kUndocumented, kFfiImports);
  declarations.write_types(out);
  declarations.write_constants(out);
  out.open("extern \"C\" {");
  for (const CFunction& function : flat.functions) {
    out.gap();
    write_text(out, function.comment);
    out.line("///\n/// # Safety\n///\n/// The [rules of the flat ABI](crate::abi#safety) hold.");
    write_text(out, safety[function.name]);
    std::vector<std::string> parameters;
    parameters.reserve(function.signature.parameters.size());
    for (const CParameter& parameter : function.signature.parameters)
      parameters.push_back(identifier(parameter.name) + ": " + declarations.spell(parameter.type));
    out.list(fmt::format("pub fn {}(", identifier(function.name)), parameters,
             ")" + declarations.arrow(function.signature) + ";");
  }
  out.close("}");
  files.push_back(end_file("abi", out));
}

}  // namespace clframe::gen::rust
