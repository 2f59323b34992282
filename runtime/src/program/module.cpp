#include "program/module.hpp"

#include <algorithm>
#include <span>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "driver/handles.hpp"
#include "program/cache.hpp"
#include "program/parameter.hpp"
#include "program/program.hpp"

namespace clframe {
namespace {

constexpr std::string_view kFirstLine = "// clframe kernel module 1\n";
constexpr std::string_view kCheck = "<check of ";

using Words = std::vector<std::string_view>;

/// The words after the key, of each line at the top of the source that has it.
std::vector<Words> head_lines(std::string_view source, std::string_view key) {
  std::vector<Words> found;
  for (const std::string_view line : split_list(source.substr(0, source.find("\n#")), "\n")) {
    const Words words = split_list(line, " ");
    if (words.size() > 2 && words[1] == key) found.emplace_back(words.begin() + 2, words.end());
  }
  return found;
}

std::string standard_option(const Object& context, std::string_view source) {
  const std::vector<Words> lines = head_lines(source, "standard");
  if (lines.empty()) return {};
  std::string_view standard = lines.front().front();
  // OpenCL 3.0 has the features of 2.0 as options, and its devices need not take -cl-std=CL2.0.
  if (standard == "CL2.0+")
    standard = context.platform->version() >= Version{3, 0} ? "CL3.0" : "CL2.0";
  return text_of("-cl-std=", standard, " ");
}

/// What the log's first error is a check of; empty if that error is in the user's own code.
std::string failed_check(std::string_view log) {
  for (const std::string_view line : split_list(log, "\n")) {
    if (line.find("error:") == std::string_view::npos) continue;
    const std::size_t start = line.find(kCheck);
    if (start == std::string_view::npos) break;
    const std::string_view rest = line.substr(start + kCheck.size());
    return std::string(rest.substr(0, rest.find('>')));
  }
  return {};
}

/// Whether two parameters have changed places, which a compiler does not see if their types agree.
bool has_moved_names(const Object& program, const std::string& name,
                     std::span<const std::string_view> wanted) {
  Platform& platform = *program.platform;
  auto* kernel = platform.create<Fn::clCreateKernel>(native<cl_program>(&program), name.c_str());
  const Handle owned = own_handle(platform, Kind::Kernel, kernel);
  const std::vector<Parameter> found = Parameter::all_of(program, kernel, name);
  for (std::size_t i = 0; i < std::min(found.size(), wanted.size()); ++i) {
    if (found[i].name != wanted[i] && std::ranges::count(wanted, found[i].name) != 0) return true;
  }
  return false;
}

struct Outcome {
  Ref program;
  /// What differs from the module, such as "the layout of Body"; empty if nothing does.
  std::string difference;
  std::string log;
};

Outcome try_build(Object& context, std::string_view source, const SourceParts& parts) {
  Outcome outcome;
  const Assembly whole = assemble_text(source, parts);
  const bool has_standard = whole.options.find("-cl-std=") != std::string::npos;
  try {
    outcome.program =
        build_source(context, whole.source,
                     (has_standard ? "" : standard_option(context, source)) + whole.options);
  } catch (const Failure& failure) {
    outcome.difference = failed_check(failure.log);
    if (outcome.difference.empty()) throw;
    outcome.log = failure.log;
    return outcome;
  }
  const std::vector<std::string> names = kernel_names_of(*outcome.program);
  const bool has_macros = !parts.defines.empty() || !parts.options.empty();
  for (const Words& declared : head_lines(source, "declares")) {
    const std::string name(declared.front());
    if (std::ranges::count(names, name) == 0 ||
        (has_macros && has_moved_names(*outcome.program, name, std::span(declared).subspan(1)))) {
      outcome.difference = "the signature of kernel " + name;
      break;
    }
  }
  return outcome;
}

/// Finds the cause of a difference by building again without each define, and then the options.
std::string cause_of_difference(Object& context, std::string_view source, SourceParts parts) {
  const auto differs = [&](const SourceParts& fewer) {
    return or_else(false, [&] { return !try_build(context, source, fewer).difference.empty(); });
  };
  for (std::size_t i = parts.defines.size(); i-- > 0;) {
    SourceParts fewer = parts;
    fewer.defines.erase(fewer.defines.begin() + static_cast<std::ptrdiff_t>(i));
    if (differs(fewer)) parts = std::move(fewer);
  }
  std::string defines;
  for (const NamedText& define : parts.defines)
    defines += text_of(defines.empty() ? "" : " and ", define.name, "=", define.text);
  if (parts.defines.size() == 1) return text_of("the define ", defines, " changes");
  if (!defines.empty()) return text_of("the defines ", defines, " change");
  if (!parts.options.empty() && !differs({{}, {}, parts.headers}))
    return text_of("the options \"", parts.options, "\" change");
  return "this device's compiler, through its own macros or the width of its addresses, changes";
}

}  // namespace

bool is_module(std::string_view source) { return source.starts_with(kFirstLine); }

Ref build_module(Object& context, std::string_view source, const SourceParts& parts) {
  Outcome outcome = try_build(context, source, parts);
  if (outcome.difference.empty()) return std::move(outcome.program);
  raise({CLF_INVALID_ARGUMENT,
         text_of(cause_of_difference(context, source, parts), " ", outcome.difference,
                 ", which the generated module relies on. Generate a module for that case, with "
                 "clframe-gen kernels -D NAME=VALUE"),
         nullptr, outcome.log});
}

}  // namespace clframe
