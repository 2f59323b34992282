// The generator, top to bottom.
#include "pipeline.hpp"

#include "annotate/constants.hpp"
#include "config/node.hpp"
#include "emit/c/c.hpp"
#include "emit/coverage/coverage.hpp"
#include "emit/java/java.hpp"
#include "emit/json/api_json.hpp"
#include "emit/python/python.hpp"
#include "emit/rust/rust.hpp"
#include "model/api.hpp"
#include "output.hpp"
#include "parse/parse.hpp"
#include "surface/build.hpp"

namespace clframe::gen {

OutputFiles generate(const std::filesystem::path& headers,
                     const std::vector<std::filesystem::path>& configuration_files,
                     Diagnostics& diagnostics) {
  // Each pass goes on after an error, so that one run reports them all, unless it has no input.
  const config::Node configuration = config::load(configuration_files, diagnostics);
  if (!configuration) return {};
  auto [raw, headings] = parse::opencl_headers(headers, configuration, diagnostics);
  if (raw.versions.empty()) return {};
  group_constants(raw, headings, configuration["constants"], diagnostics);

  CApi runtime = parse::runtime_headers(diagnostics);
  const Api api = build_api(std::move(raw), runtime, configuration, diagnostics);
  if (diagnostics.failed()) return {};

  OutputFiles files;
  const auto add = [&](OutputFiles more) {
    for (OutputFile& file : more) files.push_back(std::move(file));
  };
  add(emit_c(api));
  add(emit_api_json(api));
  add(emit_java(api));
  add(emit_coverage(api));
  add(emit_python(api));
  add(emit_rust(api));
  check_paths(files, diagnostics);
  return files;
}

}  // namespace clframe::gen
