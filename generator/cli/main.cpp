// The command line. The only code that sees CLI11.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <iostream>

#include "cli/commands.hpp"
#include "cli/kernels.hpp"
#include "cli/library.hpp"
#include "cli/modules.hpp"

namespace clframe::gen::cli {
namespace {

std::string not_empty(const std::string& path) { return path.empty() ? "the path is empty" : ""; }

void add_input_options(CLI::App& command, Input& input) {
  command
      .add_option("--headers", input.headers,
                  "The folder that holds CL/, or CL/ itself (default: the system's)")
      ->type_name("DIR")
      ->check(not_empty);
  command
      .add_option("--config", input.configurations,
                  "A YAML file to lay over opencl.yaml, or with a `format` key to replace it")
      ->type_name("FILE")
      ->allow_extra_args(false)
      ->check(not_empty);
  command.add_flag("--strict", input.strict, "Fail on a rule that matches nothing");
}

void add_module_options(CLI::App& command, ModuleTarget& target) {
  CLI::App& output = *command.add_option_group("Output", "The module to write");
  output.require_option(1);
  const auto add = [&](const char* name, Language language, const char* type, const char* help) {
    const auto choose = [&target, language](const std::string& path) {
      target.language = language;
      target.path = path;
    };
    return output.add_option_function<std::string>(name, choose, help)
        ->type_name(type)
        ->check(not_empty);
  };
  add("--python", Language::Python, "FILE", "A Python module");
  CLI::Option* const java =
      add("--java", Language::Java, "DIR", "Java source, in its package's folder under DIR");
  add("--rust", Language::Rust, "FILE", "A Rust module");
  CLI::Option* const package = command.add_option("--package", target.package, "The Java package")
                                   ->type_name("NAME")
                                   ->check(package_problem)
                                   ->needs(java);
  java->needs(package);
  command.add_flag("--check", target.check,
                   "Write nothing, and fail if the module is missing or stale");
}

void add_kernel_options(CLI::App& command, kernels::Request& request) {
  command.add_option("file", request.file, "The OpenCL C source")
      ->type_name("FILE.cl")
      ->required()
      ->check(not_empty);
  command.add_option("-I", request.include_folders, "A folder in which to look for includes")
      ->type_name("DIR")
      ->allow_extra_args(false)
      ->check(CLI::ExistingDirectory.description(""));
  command.add_option("-D", request.defines, "A macro, and its value unless run time gives another")
      ->type_name("NAME=VALUE")
      ->allow_extra_args(false)
      ->check(kernels::define_problem);
  command
      .add_option("--cl-std", request.standard,
                  "The version of OpenCL C (default: the oldest in which the file compiles)")
      ->check(CLI::IsMember({"CL1.2", "CL2.0", "CL3.0"}));
}

int run(int argc, char** argv) {
  CLI::App app("Generates clframe's C ABI and its bindings from the OpenCL headers.",
               "clframe-gen");
  app.set_version_flag("--version", CLFRAME_VERSION);
  app.require_subcommand(1);

  Input input;
  GenerateOptions options;
  CLI::App& generate = *app.add_subcommand("generate", "Write the generated files, or check them");
  add_input_options(generate, input);
  generate.add_option("--out", options.out, "The root of the tree to write (default: .)")
      ->type_name("DIR")
      ->check(not_empty);
  generate.add_flag("--check", options.check,
                    "Write nothing, and fail if a generated file is changed, new or stale");

  LibraryOptions bound;
  CLI::App& library = *app.add_subcommand("library", "Bind a C library that takes OpenCL handles");
  library
      .add_option("library", bound.library, "clblast, clfft, or a YAML file for another library")
      ->type_name("NAME|FILE")
      ->required()
      ->check(not_empty);
  library.add_option("-I", bound.include_folders, "A folder to look for headers in")
      ->type_name("DIR")
      ->allow_extra_args(false)
      ->check(not_empty);
  add_module_options(library, bound.target);

  // The names are in the order of `Stage`.
  const std::vector<std::string> stages{"config", "parse", "annotate", "surface", "lower", "emit"};
  std::string stage;
  CLI::App& dump = *app.add_subcommand("dump", "Print what one stage of the generator makes");
  dump.add_option("stage", stage, "The stage")->required()->check(CLI::IsMember(stages));
  add_input_options(dump, input);

  std::string old_file;
  std::string new_file;
  CLI::App& diff =
      *app.add_subcommand("diff", "List what changed between two api.json, and fail on a break");
  diff.add_option("old", old_file, "The earlier api.json")->type_name("FILE")->required();
  diff.add_option("new", new_file, "The later api.json")->type_name("FILE")->required();

  kernels::Request request;
  ModuleTarget kernel_target;
  CLI::App& kernel_command =
      *app.add_subcommand("kernels", "Write a typed module for the kernels in a file of OpenCL C");
  add_kernel_options(kernel_command, request);
  add_module_options(kernel_command, kernel_target);

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& failure) {
    return app.exit(failure) == 0 ? 0 : kBadUsage;
  }
  if (kernel_command.parsed()) return run_kernels(request, kernel_target);
  if (library.parsed()) return run_library(bound);
  if (dump.parsed())
    return run_dump(input, static_cast<Stage>(std::ranges::find(stages, stage) - stages.begin()));
  return diff.parsed() ? run_diff(old_file, new_file) : run_generate(input, options);
}

}  // namespace
}  // namespace clframe::gen::cli

int main(int argc, char** argv) {
  try {
    return clframe::gen::cli::run(argc, argv);
  } catch (const std::exception& failure) {
    std::cerr << "clframe-gen: error: " << failure.what() << '\n';
    return clframe::gen::cli::kFailed;
  }
}
