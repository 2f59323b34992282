// The table of packed entries, which support.h describes.
#include <map>

#include "emit/c/c.hpp"

namespace clframe::gen::c {
namespace {

bool is_integer_result(const CType& type) {
  return type.base == TypeBase::Primitive && type.pointers == 1 && size_of(type.primitive) != 0 &&
         type.primitive != Primitive::F32 && type.primitive != Primitive::F64;
}

/// The template of call/packed.hpp that makes the function's entry, or null if it has none.
const char* entry_template(const CFunction& function) {
  const std::vector<CParameter>& parameters = function.signature.parameters;
  const bool is_operation = !parameters.empty() && parameters.front().name == "frame" &&
                            !function.name.starts_with("clf_frame_");
  if (!is_operation) return nullptr;
  if (parameters.back().name != "result") return "action";
  return is_integer_result(parameters.back().type) ? "computation" : nullptr;
}

}  // namespace

OutputFile packed_entries(const CApi& flat) {
  // The runtime searches the rows by bisection.
  std::map<std::string, const char*> entries;
  for (const CFunction& function : flat.functions) {
    if (const char* entry = entry_template(function)) entries[function.name] = entry;
  }
  Writer out = new_file();
  out.line("#include <clframe/clframe.h>\n\n#include \"call/packed.hpp\"\n");
  out.line("namespace clframe::packed {\n");
  out.open("std::span<const Row> table() {");
  out.open("static constexpr Row rows[] = {");
  for (const auto& [name, entry] : entries) out.line("{{{}, {}<{}>}},", literal(name), entry, name);
  out.close("};");
  out.line("return rows;");
  out.close("}");
  out.line("\n}  // namespace clframe::packed");
  return {"runtime/generated/packed_entries.cpp", out.text()};
}

}  // namespace clframe::gen::c
