#include "kernels/module.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "kernels/embedding.hpp"
#include "kernels/emitters.hpp"
#include "kernels/names.hpp"
#include "kernels/source.hpp"
#include "parse/kernel_file.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace clframe::gen::kernels {
namespace {

using Errors = std::vector<Diagnostics::Entry>;

/// No embedded file has a `*` in its name.
SourceFile as_file(const std::string& source) { return {"*source", "<command line>", source}; }

struct Compiled {
  parse::Dialect dialect;
  std::unique_ptr<parse::KernelFile> file;
  Errors errors;
};

Compiled compile(Embedding& embedding, const std::string& source, const parse::Dialect& dialect) {
  for (;;) {
    auto file = std::make_unique<parse::KernelFile>(as_file(source), embedding.files(), dialect);
    if (embedding.follow(file->inclusions())) continue;
    Errors errors = file->errors();
    return {dialect, std::move(file), std::move(errors)};
  }
}

/// The first dialect in which the file compiles, or else the first with the fewest errors.
Compiled compile_best(Embedding& embedding, const std::string& source,
                      const std::string& standard) {
  const std::vector<std::string> standards =
      standard.empty() ? std::vector<std::string>{"CL1.2", "CL2.0", "CL3.0"}
                       : std::vector{standard};
  Compiled best;
  for (const bool has_vendor_functions : {false, true}) {
    for (const std::string& each : standards) {
      Compiled tried = compile(embedding, source, {each, has_vendor_functions});
      if (!best.file || tried.errors.size() < best.errors.size()) best = std::move(tried);
      if (best.errors.empty()) return best;
    }
    const auto is_undeclared = [](const Diagnostics::Entry& error) {
      return matches("*undeclared*|*implicit declaration*|*no matching function*", error.message);
    };
    if (std::ranges::none_of(best.errors, is_undeclared)) break;
  }
  return best;
}

/// The module's `standard` line. A file that needs 2.0 also suits a 3.0 device with its features.
std::string standard_for(const Request& request, const parse::Dialect& dialect) {
  if (!request.standard.empty() || dialect.standard == "CL3.0") return dialect.standard;
  return dialect.standard == "CL2.0" ? "CL2.0+" : "";
}

/// What to add to one of clang's messages.
std::string advice_for(const std::string& message) {
  if (!message.ends_with("file not found")) return "";
  if (message.find('\\') != std::string::npos) return "; write its path with forward slashes";
  if (matches("'math.h' *|'float.h' *|'limits.h' *|'stdio.h' *|'stdlib.h' *|'string.h' *", message))
    return "; OpenCL C has none of C's headers, and its own functions need no #include";
  return "; give its folder with -I";
}

void read(const Request& request, Embedding& embedding, Module& module, Diagnostics& diagnostics) {
  const std::string start = prologue(request.defines, module.c_name);
  const Compiled compiled = compile_best(embedding, start, request.standard);
  for (const Diagnostics::Entry& error : compiled.errors)
    diagnostics.error(error.location, error.message + advice_for(error.message));
  if (diagnostics.failed()) return;
  compiled.file->read(module, diagnostics);
  if (module.kernels.empty()) {
    diagnostics.error({request.file},
                      "the file defines no kernel; if its kernels need a macro, give it with -D");
  }
  if (diagnostics.failed()) return;

  module.files = embedding.files();
  module.source = module_source(module, standard_for(request, compiled.dialect), start,
                                compiled.file->macros(), embedding.computed());
  // A check that fails here would fail every build at run time.
  const parse::KernelFile whole(as_file(module.source), module.files, compiled.dialect);
  for (const Diagnostics::Entry& error : whole.errors()) {
    diagnostics.error({request.file},
                      "the module's checks of signatures and layouts don't compile "
                      "after this file: " +
                          error.message);
  }
}

}  // namespace

std::string define_problem(const std::string& define) {
  if (!is_identifier(define.substr(0, define.find_first_of("(="))))
    return fmt::format("'{}' does not start with the name of a macro", define);
  if (define.find_first_of("\r\n") != std::string::npos || define.ends_with('\\') ||
      find_non_text(define) != std::string::npos) {
    return "a macro's value must be one line of UTF-8 text, with no backslash at its end";
  }
  return "";
}

Generated generate(const Request& request, const ModuleTarget& target, Diagnostics& diagnostics) {
  Embedding embedding(request.file, request.include_folders, diagnostics);
  Module module;
  module.c_name = embedding.files().front().name;
  if (!diagnostics.failed()) read(request, embedding, module, diagnostics);
  if (diagnostics.failed()) return {};

  assign_names(module, target.language);
  Generated result;
  for (const SourceFile& file : module.files) result.inputs.push_back(file.shown_name);
  if (target.language == Language::Python) {
    result.files.push_back(python_module(module));
  } else if (target.language == Language::Java) {
    result.files.push_back(java_module(module, target.package));
  } else {
    result.files.push_back(rust_module(module));
  }
  return result;
}

}  // namespace clframe::gen::kernels
