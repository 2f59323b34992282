#include "parse/library.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "parse/declarations.hpp"
#include "parse/library_types.hpp"
#include "parse/macros.hpp"
#include "support/text.hpp"

namespace clframe::gen::parse {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> system_folders() {
  std::vector<fs::path> folders;
  // NOLINTNEXTLINE(concurrency-mt-unsafe): there is one thread.
  if (const char* const conda = std::getenv("CONDA_PREFIX"))
    folders.push_back(fs::path(conda) / "include");
  folders.insert(folders.end(),
                 {"/usr/local/include", "/opt/homebrew/include", "/usr/include/x86_64-linux-gnu",
                  "/usr/include/aarch64-linux-gnu", "/usr/include"});
  return folders;
}

Sources find_sources(const library::Rules& rules, std::vector<fs::path> folders,
                     Diagnostics& diagnostics) {
  // The C library's headers expect the compiler to have these two.
  Sources sources{standard_headers(), {}, {"-fparse-all-comments", "-D_GCC_LIMITS_H_"}};
  sources.files.push_back(
      {"stdarg.h", "<stdarg.h>", "typedef __builtin_va_list va_list, __gnuc_va_list;\n"});
  for (const std::string& define : rules.texts("defines"))
    sources.arguments.push_back("-D" + define);
  for (const fs::path& folder : folders) sources.arguments.push_back("-I" + folder.string());
  for (const fs::path& folder : system_folders()) {
    sources.arguments.push_back("-isystem" + folder.string());
    folders.push_back(folder);
  }
  for (const config::Node& header : config::Reader(diagnostics).scalars(rules["headers"])) {
    std::error_code ignored;
    const auto folder = std::ranges::find_if(folders, [&](const fs::path& each) {
      return fs::is_regular_file(each / header.scalar, ignored);
    });
    if (folder != folders.end()) {
      // Named by its path, it is no system header, even if it lies in a system folder.
      sources.includes.push_back(
          {fs::absolute(*folder / header.scalar).lexically_normal().string(), header.location});
      continue;
    }
    std::vector<std::string> advice = split(rules["install"].scalar, " \t\r\n");
    advice.emplace_back("If it is installed elsewhere, give its folder with -I");
    diagnostics.error(header.location, fmt::format("the header {} was not found. {}", header.scalar,
                                                   join(advice, " ")));
  }
  return sources;
}

/// As `Unit::check`, with the advice that suits a library's file.
bool compiles(const Unit& unit, Diagnostics& diagnostics) {
  Diagnostics found;
  if (unit.check(found)) return true;
  for (const Diagnostics::Entry& each : found.entries()) {
    constexpr std::string_view kMissing = "file not found";
    const std::size_t at = each.message.find(kMissing);
    diagnostics.error(each.location,
                      at == std::string::npos
                          ? each.message
                          : each.message.substr(0, at + kMissing.size()) +
                                "; add its folder to include_folders, or give that with -I");
  }
  return false;
}

/// Whether it is the library's own, and so neither the system's nor OpenCL's.
bool is_own(const Unit& unit, CXCursor cursor) {
  const fs::path folder = fs::path(unit.locate(cursor).file).parent_path().filename();
  return is_bound(cursor) && folder != "CL" && folder != "OpenCL";
}

library::HeaderFunction read_function(CXCursor cursor, const std::string& comment,
                                      const library::Rules& rules, library::Header& header) {
  const CXType type = clang_getCursorType(cursor);
  library::HeaderFunction function{portable_name(cursor),
                                   {},
                                   summary_of(comment),
                                   library_type(clang_getResultType(type), rules, header)};
  function.is_inline = clang_Cursor_isFunctionInlined(cursor) != 0 ||
                       clang_getCursorLinkage(cursor) != CXLinkage_External;
  function.is_variadic = clang_getCanonicalType(type).kind == CXType_FunctionProto &&
                         clang_isFunctionTypeVariadic(type) != 0;
  for (int i = 0; i < clang_Cursor_getNumArguments(cursor); ++i) {
    const CXCursor parameter = clang_Cursor_getArgument(cursor, static_cast<unsigned>(i));
    const std::string name = portable_name(parameter);
    function.parameters.push_back({name.empty() ? fmt::format("arg{}", i) : name,
                                   library_type(clang_getCursorType(parameter), rules, header),
                                   parameter_comment(comment, name)});
  }
  return function;
}

void read_functions(const Unit& unit, const library::Rules& rules, library::Header& header,
                    Diagnostics& diagnostics) {
  std::set<std::string> seen;
  std::string comment;
  Location last_end;
  for (const CXCursor cursor : unit.top_level()) {
    if (cursor.kind != CXCursor_FunctionDecl || !is_own(unit, cursor) ||
        !seen.insert(name_of(cursor)).second)
      continue;
    // One comment often stands above a run of functions that differ only in their types.
    const Location location = unit.locate(cursor);
    const bool continues_run = location.file == last_end.file && location.line == last_end.line + 1;
    if (std::string own = comment_of(cursor); !own.empty() || !continues_run)
      comment = std::move(own);
    last_end = unit.locate(clang_getRangeEnd(clang_getCursorExtent(cursor)));
    try {
      header.functions.push_back(read_function(cursor, comment, rules, header));
      header.functions.back().location = location;
    } catch (const Unsupported& reason) {
      diagnostics.warning(location,
                          fmt::format("{} is left out: {}", name_of(cursor), reason.what()));
    }
  }
}

std::vector<library::Member> read_codes(const Sources& sources, const Unit& first,
                                        const std::string& pattern, Diagnostics& diagnostics) {
  std::vector<Macro> macros = find_macros(first);
  std::erase_if(macros, [&](const Macro& each) { return !matches(pattern, each.name); });
  const Unit unit(sources, {}, probes(macros));
  std::vector<library::Member> codes;
  for (const CConstant& each :
       evaluate_macros(unit, macros, outline_files(unit), TypeReader(unit), diagnostics)) {
    if (const auto bits = integer_bits(each))
      codes.push_back({each.name, static_cast<std::int64_t>(*bits), each.comment});
  }
  return codes;
}

}  // namespace

library::Header library_header(const library::Rules& rules, const std::vector<fs::path>& folders,
                               Diagnostics& diagnostics) {
  library::Header header;
  const Sources sources = find_sources(rules, folders, diagnostics);
  if (diagnostics.failed()) return header;
  const Unit unit(sources, {});
  if (!compiles(unit, diagnostics)) return header;
  for (const Unit::File& file : unit.files()) header.files.push_back(file.name);
  read_functions(unit, rules, header, diagnostics);
  if (const config::Node& codes = rules["status"]["codes"])
    header.codes = read_codes(sources, unit, codes.scalar, diagnostics);
  return header;
}

}  // namespace clframe::gen::parse
