#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <iostream>
#include <stdexcept>

#include "cli/commands.hpp"
#include "dump/dump.hpp"
#include "output.hpp"
#include "pipeline.hpp"

namespace clframe::gen::cli {
namespace {

namespace fs = std::filesystem;

/// An installed generator has a copy in its data folder, and any other uses its checkout's.
fs::path own_configuration() {
  std::error_code failure;
  const fs::path program = fs::read_symlink("/proc/self/exe", failure);
  const fs::path installed = (program.parent_path() / CLFRAME_DATA_FROM_BIN / "opencl.yaml");
  if (!failure && fs::exists(installed, failure)) return installed.lexically_normal();
  const fs::path checkout = fs::path(CLFRAME_CHECKOUT) / "opencl.yaml";
  return fs::exists(checkout, failure) ? checkout : fs::path(CLFRAME_DATA) / "opencl.yaml";
}

fs::path system_headers(Diagnostics& diagnostics) {
  std::vector<fs::path> prefixes{"/usr/local", "/usr", "/opt/homebrew"};
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread.
  if (const char* const conda = std::getenv("CONDA_PREFIX")) prefixes.emplace_back(conda);
  for (const fs::path& prefix : prefixes) {
    std::error_code ignored;
    if (fs::exists(prefix / "include/CL/cl.h", ignored)) return prefix / "include";
  }
  diagnostics.error({},
                    "this system has no OpenCL headers. Install them (opencl-c-headers from apt, "
                    "opencl-headers from conda-forge), or give their folder with --headers");
  return {};
}

void report_differences(const fs::path& root, const std::vector<FileChange>& changes,
                        Diagnostics& diagnostics) {
  // In the order of FileChange::Kind.
  constexpr std::array kMessages{"this generated file is missing",
                                 "this generated file is out of date",
                                 "this file is stale: it is no longer generated"};
  for (const FileChange& change : changes) {
    diagnostics.error({(root / change.path).lexically_normal().string()},
                      kMessages.at(static_cast<std::size_t>(change.kind)));
  }
}

std::string summary(const OutputFiles& files, const std::vector<FileChange>& changes) {
  if (changes.empty()) return fmt::format("{} files, all up to date", files.size());
  const auto count = [&](FileChange::Kind kind) {
    return std::ranges::count(changes, kind, &FileChange::kind);
  };
  return fmt::format("{} files: {} new, {} changed, {} removed", files.size(),
                     count(FileChange::Kind::New), count(FileChange::Kind::Changed),
                     count(FileChange::Kind::Stale));
}

Results run(const Input& input, Stage last, Diagnostics& diagnostics) {
  diagnostics.set_strict(input.strict);
  std::vector<fs::path> configurations{own_configuration()};
  configurations.insert(configurations.end(), input.configurations.begin(),
                        input.configurations.end());
  fs::path headers = input.headers;
  if (headers.empty() && last != Stage::Config) headers = system_headers(diagnostics);
  return diagnostics.failed() ? Results{} : run_stages(last, headers, configurations, diagnostics);
}

}  // namespace

int run_dump(const Input& input, Stage stage) {
  Diagnostics diagnostics;
  const Results results = run(input, stage, diagnostics);
  diagnostics.print(std::cerr);
  if (diagnostics.failed()) return kFailed;
  std::cout << dump(stage, results) << std::flush;
  if (!std::cout) throw std::runtime_error("can't write to the standard output");
  return 0;
}

int run_generate(const Input& input, const GenerateOptions& options) {
  Diagnostics diagnostics;
  const OutputFiles files = run(input, Stage::Emit, diagnostics).files;
  std::vector<FileChange> changes;
  if (!diagnostics.failed()) {
    changes = compare_output(options.out, files);
    (options.check ? report_differences : write_output)(options.out, changes, diagnostics);
  }
  diagnostics.print(std::cerr);
  if (diagnostics.failed()) return kFailed;
  std::cout << summary(files, changes) << '\n';
  return 0;
}

}  // namespace clframe::gen::cli
