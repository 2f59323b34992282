// The command line. The only code that sees CLI11.
#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <algorithm>
#include <iostream>

#include "cli/commands.hpp"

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

  try {
    app.parse(argc, argv);
  } catch (const CLI::ParseError& failure) {
    return app.exit(failure) == 0 ? 0 : kBadUsage;
  }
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
