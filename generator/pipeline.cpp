#include "pipeline.hpp"

#include "annotate/conditions.hpp"
#include "annotate/constants.hpp"
#include "emit/c/c.hpp"
#include "emit/coverage/coverage.hpp"
#include "emit/java/java.hpp"
#include "emit/json/api_json.hpp"
#include "emit/python/python.hpp"
#include "emit/rust/rust.hpp"
#include "output.hpp"
#include "parse/parse.hpp"
#include "surface/build.hpp"

namespace clframe::gen {

Results run_stages(Stage last, const std::filesystem::path& headers,
                   const std::vector<std::filesystem::path>& configuration_files,
                   Diagnostics& diagnostics) {
  // A stage runs even after an error, so that one run reports every mistake. It is skipped only if
  // the stage before it gave nothing to work on.
  Results results;
  auto& [configuration, api, files] = results;
  configuration = config::load(configuration_files, diagnostics);
  if (!configuration || last == Stage::Config) return results;

  parse::OpenClHeaders parsed = parse::opencl_headers(headers, configuration, diagnostics);
  if (parsed.api.versions.empty()) return results;
  api.raw = std::move(parsed.api);
  add_conditional_rules(configuration, api.raw, diagnostics);
  group_constants(api.raw, parsed.headings, configuration["constants"], diagnostics);
  if (last == Stage::Parse) return results;

  const CApi runtime = parse::runtime_headers(diagnostics);
  api = build_api(std::move(api.raw), runtime, configuration, diagnostics);
  if (diagnostics.failed() || last != Stage::Emit) return results;

  for (const auto emit :
       {emit_c, emit_api_json, emit_java, emit_coverage, emit_python, emit_rust}) {
    for (OutputFile& file : emit(api)) files.push_back(std::move(file));
  }
  check_paths(files, diagnostics);
  return results;
}

}  // namespace clframe::gen
