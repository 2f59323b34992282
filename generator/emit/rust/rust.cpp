#include "emit/rust/rust.hpp"

#include "emit/rust/layers.hpp"
#include "emit/rust/naming.hpp"

namespace clframe::gen {
namespace {

OutputFile module_tree(const Surface& surface) {
  Writer out = rust::begin_file();
  out.line(
      "// Names, arities and values are the headers' own, and not every file needs every import.");
  out.line("#![allow(deprecated, unused_imports, non_camel_case_types, non_snake_case)]");
  out.line("#![allow(non_upper_case_globals, rustdoc::bare_urls)]");
  out.line(
      "#![allow(clippy::approx_constant, clippy::excessive_precision, clippy::needless_update)]");
  out.line("#![allow(clippy::should_implement_trait, clippy::too_many_arguments)]");
  out.line("#![allow(clippy::type_complexity, clippy::wrong_self_convention)]");
  out.line(
      "// Each unsafe block is one call, whose arguments are laid out by one rule for each type.");
  out.line("#![allow(clippy::undocumented_unsafe_blocks)]");
  out.gap();
  for (const char* module :
       {"abi", "options", "raw_constants", "raw_extensions", "raw_functions", "raw_types"}) {
    out.line("pub(crate) mod {};", module);
  }
  out.gap();
  std::vector<std::string> exported = {"enumerations", "property_lists", "records"};
  for (const std::string& module : exported) out.line("mod {};", module);
  for (const Class& a_class : surface.classes) {
    out.line("mod {};", rust::module_name(a_class));
    if (!a_class.built_in) exported.push_back(rust::module_name(a_class));
  }
  out.gap();
  out.open("pub(crate) mod public {");
  for (const std::string& module : exported) out.line("pub use super::{}::*;", module);
  out.close("}");
  return rust::end_file("mod", out);
}

}  // namespace

OutputFiles emit_rust(const Api& api) {
  OutputFiles files = {module_tree(api.surface)};
  rust::emit_raw(api.raw, files);
  rust::emit_flat(api.flat, api.surface, files);
  rust::emit_values(api.surface, files);
  rust::emit_classes(api.surface, files);
  return files;
}

}  // namespace clframe::gen
