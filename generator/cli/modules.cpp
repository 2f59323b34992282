#include "cli/modules.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <iostream>

#include "cli/commands.hpp"
#include "emit/java/names.hpp"
#include "output.hpp"
#include "support/text.hpp"

namespace clframe::gen::cli {
namespace {

namespace fs = std::filesystem;

fs::path folder_of(const ModuleTarget& target) {
  if (target.language != Language::Java) return fs::path(target.path).parent_path();
  return fs::path(target.path) / join(split(target.package, "."), "/");
}

void protect_inputs(const fs::path& output, const std::vector<std::string>& inputs,
                    Diagnostics& diagnostics) {
  std::error_code ignored;
  const auto is_output = [&](const std::string& input) {
    return fs::equivalent(input, output, ignored);
  };
  if (std::ranges::any_of(inputs, is_output))
    diagnostics.error({output.string()}, "this file is an input: choose another for the module");
}

}  // namespace

std::string package_problem(const std::string& name) {
  const std::vector<std::string> parts = split(name, ".");
  const auto is_legal = [](const std::string& part) {
    return is_identifier(part) && java::constant_name(part) == part;
  };
  if (!parts.empty() && join(parts, ".") == name && std::ranges::all_of(parts, is_legal)) return "";
  return fmt::format("'{}' is not the name of a Java package, such as com.example.kernels", name);
}

int deliver_module(const ModuleTarget& target, OutputFiles files,
                   const std::vector<std::string>& inputs, Diagnostics& diagnostics) {
  const fs::path folder = folder_of(target);
  if (target.language != Language::Java && !files.empty()) {
    files.front().path = fs::path(target.path).filename().string();
    if (files.front().path.empty()) diagnostics.error({target.path}, "give a file, not a folder");
  }
  check_paths(files, diagnostics);
  for (const OutputFile& file : files) protect_inputs(folder / file.path, inputs, diagnostics);
  if (!diagnostics.failed()) {
    const std::vector<FileChange> changes = compare_output(folder, files);
    if (target.check) {
      for (const FileChange& change : changes) {
        diagnostics.error({(folder / change.path).string()},
                          fmt::format("this generated file is {}: run the command without --check",
                                      change.kind == FileChange::Kind::New ? "missing" : "stale"));
      }
    } else {
      write_output(folder, changes, diagnostics);
    }
  }
  diagnostics.print(std::cerr);
  return diagnostics.failed() ? kFailed : 0;
}

}  // namespace clframe::gen::cli
