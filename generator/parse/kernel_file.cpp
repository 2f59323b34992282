#include "parse/kernel_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "parse/kernel_comments.hpp"
#include "parse/kernel_types.hpp"
#include "parse/types.hpp"
#include "parse/unit.hpp"
#include "support/text.hpp"

namespace clframe::gen::parse {
namespace {

/// Clang's own headers are in a folder whose name no embedded file can have.
constexpr std::string_view kClangFolder = "*clang/";

std::vector<std::string> arguments_for(const Dialect& dialect) {
  const std::string version{dialect.standard.at(2), dialect.standard.at(4), '0'};
  const std::string_view header = dialect.has_vendor_functions ? "opencl-c.h" : "opencl-c-base.h";
  std::vector<std::string> arguments{"-xcl",
                                     "-std=" + dialect.standard,
                                     "--target=spir64-unknown-unknown",
                                     "-cl-no-stdinc",
                                     "-fparse-all-comments",
                                     "-fspell-checking",
                                     "-D__OPENCL_VERSION__=" + version,
                                     "-include",
                                     fmt::format("{}{}{}", kIncludeFolder, kClangFolder, header)};
  if (!dialect.has_vendor_functions)
    arguments.insert(arguments.end(), {"-Xclang", "-fdeclare-opencl-builtins"});
  return arguments;
}

/// libclang does not expose the `kernel` keyword, but prints it.
bool says_kernel(CXCursor function) {
  CXPrintingPolicy policy = clang_getCursorPrintingPolicy(function);
  clang_PrintingPolicy_setProperty(policy, CXPrintingPolicy_TerseOutput, 1);
  const std::string text = take(clang_getCursorPrettyPrinted(function, policy));
  clang_PrintingPolicy_dispose(policy);
  return std::ranges::any_of(split(text, " \n()"), [](const std::string& word) {
    return word == "kernel" || word == "__kernel";
  });
}

bool is_kernel(CXCursor cursor) {
  return cursor.kind == CXCursor_FunctionDecl && clang_isCursorDefinition(cursor) != 0 &&
         (says_kernel(cursor) || says_kernel(clang_getCanonicalCursor(cursor)));
}

}  // namespace

KernelFile::KernelFile(const SourceFile& source, std::vector<SourceFile> files,
                       const Dialect& dialect)
    : sources_{std::move(files), {{source.name, {}}}, arguments_for(dialect), true} {
  sources_.files.push_back(source);
  for (SourceFile& header : clang_header_files()) {
    header.name.insert(0, kClangFolder);
    sources_.files.push_back(std::move(header));
  }
  unit_ = std::make_unique<Unit>(sources_, std::vector<std::string>{});
}

KernelFile::~KernelFile() = default;

std::vector<Diagnostics::Entry> KernelFile::errors() const {
  std::vector<Diagnostics::Entry> entries;
  for (const Unit::Error& error : unit_->errors()) {
    Location at = unit_->locate(error.location);
    // Clang reports a brace that was left open at the end of its own main file.
    if (at.file.starts_with("/clframe/")) {
      const SourceFile& main_file = sources_.files.front();
      at = {main_file.shown_name, static_cast<unsigned>(std::ranges::count(main_file.text, '\n')),
            1};
    }
    entries.push_back({Diagnostics::Severity::Error, at, error.message});
  }
  return entries;
}

std::vector<kernels::Inclusion> KernelFile::inclusions() const {
  std::vector<kernels::Inclusion> result;
  for (const CXCursor cursor : children(unit_->cursor())) {
    if (cursor.kind == CXCursor_InclusionDirective)
      result.push_back({unit_->locate(cursor), name_of(cursor)});
  }
  return result;
}

std::set<std::string> KernelFile::macros() const {
  std::set<std::string> clang_files{""};
  for (const SourceFile& file : sources_.files) {
    if (file.name.starts_with(kClangFolder)) clang_files.insert(file.shown_name);
  }
  std::set<std::string> names;
  for (const CXCursor cursor : unit_->top_level()) {
    if (cursor.kind == CXCursor_MacroDefinition &&
        !clang_files.contains(unit_->locate(cursor).file)) {
      names.insert(name_of(cursor));
    }
  }
  return names;
}

void KernelFile::read(kernels::Module& module, Diagnostics& diagnostics) const {
  KernelTypes types(*unit_, module);
  for (const CXCursor function : unit_->top_level()) {
    if (!is_kernel(function)) continue;
    kernels::Kernel kernel;
    kernel.c_name = name_of(function);
    kernel.comment = comment_on(function);
    // Only the function's canonical type has array parameters as pointers.
    const CXType type = clang_getCanonicalType(clang_getCursorType(function));
    for (int i = 0; i < clang_Cursor_getNumArguments(function); ++i) {
      const auto index = static_cast<unsigned>(i);
      const CXCursor parameter = clang_Cursor_getArgument(function, index);
      try {
        kernel.parameters.push_back(types.parameter(parameter, clang_getArgType(type, index)));
      } catch (const Unsupported& failure) {
        diagnostics.error(unit_->locate(parameter),
                          fmt::format("kernel {}, parameter {}: {}", kernel.c_name,
                                      name_of(parameter), failure.what()));
      }
    }
    module.kernels.push_back(std::move(kernel));
  }
}

}  // namespace clframe::gen::parse
