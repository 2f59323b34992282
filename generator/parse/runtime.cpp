#include "parse/declarations.hpp"
#include "parse/macros.hpp"
#include "parse/parse.hpp"

namespace clframe::gen::parse {

CApi runtime_headers(Diagnostics& diagnostics) {
  Sources sources{
      standard_headers(), {{"clframe/clframe.h"}}, {"-DCLF_WITHOUT_GENERATED", "-DCLF_API="}};
  for (SourceFile& file : runtime_header_files()) sources.files.push_back(std::move(file));

  CApi api;
  const Unit first(sources, {});
  if (!first.check(diagnostics)) return api;
  const std::vector<Macro> macros = find_macros(first);
  const Unit unit(sources, {}, probes(macros));
  const Outlines outlines = outline_files(unit);
  TypeReader types(unit);
  read_declarations(unit, outlines, types, api, diagnostics);
  api.constants = evaluate_macros(unit, macros, outlines, types, diagnostics);
  return api;
}

}  // namespace clframe::gen::parse
