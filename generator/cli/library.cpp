#include "cli/library.hpp"

#include "cli/modules.hpp"
#include "config/yaml.hpp"
#include "library/emit.hpp"
#include "library/module.hpp"
#include "parse/library.hpp"
#include "support/files.hpp"
#include "support/text.hpp"

namespace clframe::gen::cli {
namespace {

namespace fs = std::filesystem;

/// Gives the file that ships under this name, or else reads the user's. The first has no `name`.
std::optional<SourceFile> find_rules(const std::string& name, Diagnostics& diagnostics) {
  std::vector<std::string> shipped;
  for (const SourceFile& file : library_files()) {
    shipped.push_back(fs::path(file.name).stem().string());
    if (shipped.back() == lower_case(name)) return SourceFile{"", "<" + file.name + ">", file.text};
  }
  if (std::error_code ignored; is_identifier(name) && !fs::is_regular_file(name, ignored)) {
    diagnostics.error(
        {},
        fmt::format("'{}' is neither a YAML file nor a library that ships with clframe-gen ({}){}",
                    name, join(shipped, ", "), did_you_mean(name, shipped)));
    return std::nullopt;
  }
  const std::optional<std::string> text = read_file(name, config::kMostMebibytes, diagnostics);
  return text ? std::optional(SourceFile{name, name, *text}) : std::nullopt;
}

OutputFiles generate(const LibraryOptions& options, std::vector<std::string>& inputs,
                     Diagnostics& diagnostics) {
  const std::optional<SourceFile> file = find_rules(options.library, diagnostics);
  if (!file) return {};
  library::Rules rules(*file, diagnostics);
  if (diagnostics.failed()) return {};

  std::vector<fs::path> folders(options.include_folders.begin(), options.include_folders.end());
  if (!file->name.empty()) {
    const fs::path beside = fs::absolute(file->name).parent_path();
    folders.push_back(beside);
    for (const std::string& folder : rules.texts("include_folders"))
      folders.push_back(beside / folder);
  }
  const library::Header header = parse::library_header(rules, folders, diagnostics);
  if (diagnostics.failed()) return {};
  inputs = header.files;
  inputs.push_back(file->name);

  const library::Module module = library::bind_module(header, rules, diagnostics);
  if (diagnostics.failed()) return {};
  if (options.target.language == Language::Java) return {emit_java(module, options.target.package)};
  return {options.target.language == Language::Python ? emit_python(module) : emit_rust(module)};
}

}  // namespace

int run_library(const LibraryOptions& options) {
  Diagnostics diagnostics;
  std::vector<std::string> inputs;
  OutputFiles files = generate(options, inputs, diagnostics);
  return deliver_module(options.target, std::move(files), inputs, diagnostics);
}

}  // namespace clframe::gen::cli
