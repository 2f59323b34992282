#include "parse/unit.hpp"

#include <fmt/core.h>

#include <span>
#include <stdexcept>

namespace clframe::gen::parse {
namespace {

constexpr const char* kMainFile = "/clframe/main.c";

std::vector<std::string> fixed_arguments() {
  return {"-xc", "-std=gnu11", "--target=x86_64-unknown-linux-gnu", "-nostdinc", "-w",
          "-ferror-limit=0", "-fno-spell-checking", "-fno-builtin",
          // With these macros defined, the headers would add SIMD members to the vector types.
          "-U__SSE__", "-U__SSE2__", "-U__MMX__", "-I" + std::string(kIncludeFolder)};
}

std::string include_lines(const Sources& sources) {
  std::string text;
  for (const Include& include : sources.includes) {
    // An #include can't escape a quote, so a name that has one goes in angle brackets.
    const bool has_quote = include.name.find('"') != std::string::npos;
    text += "#include " + (has_quote ? '<' + include.name + '>' : '"' + include.name + '"') + '\n';
  }
  return text;
}

}  // namespace

std::string take(CXString text) {
  const char* const characters = clang_getCString(text);
  std::string result = characters == nullptr ? "" : characters;
  clang_disposeString(text);
  return result;
}

std::vector<CXCursor> children(CXCursor cursor) {
  std::vector<CXCursor> result;
  clang_visitChildren(
      cursor,
      [](CXCursor child, CXCursor /*parent*/, CXClientData data) {
        static_cast<std::vector<CXCursor>*>(data)->push_back(child);
        return CXChildVisit_Continue;
      },
      &result);
  return result;
}

bool is_bound(CXCursor cursor) {
  const CXSourceLocation location = clang_getCursorLocation(cursor);
  CXFile file = nullptr;
  clang_getExpansionLocation(location, &file, nullptr, nullptr, nullptr);
  return file != nullptr && clang_Location_isInSystemHeader(location) == 0 &&
         clang_Location_isFromMainFile(location) == 0;
}

Unit::Unit(const Sources& sources, const std::vector<std::string>& more_arguments,
           const std::string& epilogue)
    : sources_(&sources),
      index_(clang_createIndex(0, 0), clang_disposeIndex),
      unit_(nullptr, clang_disposeTranslationUnit) {
  std::vector<std::string> arguments = fixed_arguments();
  arguments.insert(arguments.end(), sources.arguments.begin(), sources.arguments.end());
  arguments.insert(arguments.end(), more_arguments.begin(), more_arguments.end());
  std::vector<const char*> argv;
  argv.reserve(arguments.size());
  for (const std::string& argument : arguments) argv.push_back(argument.c_str());

  const std::string main_text = include_lines(sources) + epilogue;
  std::vector<CXUnsavedFile> unsaved{{kMainFile, main_text.data(), main_text.size()}};
  std::vector<std::string> paths;
  paths.reserve(sources.files.size());
  for (const SourceFile& file : sources.files) {
    paths.push_back(std::string(kIncludeFolder) + file.name);
    unsaved.push_back({paths.back().c_str(), file.text.data(), file.text.size()});
  }

  CXTranslationUnit unit = nullptr;
  const CXErrorCode status = clang_parseTranslationUnit2(
      index_.get(), kMainFile, argv.data(), static_cast<int>(argv.size()), unsaved.data(),
      static_cast<unsigned>(unsaved.size()),
      CXTranslationUnit_DetailedPreprocessingRecord |
          (sources.checks_bodies ? CXTranslationUnit_None : CXTranslationUnit_SkipFunctionBodies),
      &unit);
  if (status != CXError_Success) {
    throw std::runtime_error(
        fmt::format("libclang failed on the headers, with code {}", static_cast<int>(status)));
  }
  unit_.reset(unit);
  top_level_ = children(clang_getTranslationUnitCursor(unit));
  std::erase_if(top_level_, [](CXCursor cursor) {
    return cursor.kind == CXCursor_MacroExpansion || cursor.kind == CXCursor_InclusionDirective;
  });
}

std::vector<Unit::Error> Unit::errors() const {
  std::vector<Error> result;
  CXDiagnosticSet all = clang_getDiagnosticSetFromTU(unit_.get());
  for (unsigned i = 0, count = clang_getNumDiagnosticsInSet(all); i < count; ++i) {
    CXDiagnostic diagnostic = clang_getDiagnosticInSet(all, i);
    if (clang_getDiagnosticSeverity(diagnostic) >= CXDiagnostic_Error) {
      result.push_back(
          {clang_getDiagnosticLocation(diagnostic), take(clang_getDiagnosticSpelling(diagnostic))});
    }
    clang_disposeDiagnostic(diagnostic);
  }
  clang_disposeDiagnosticSet(all);
  return result;
}

bool Unit::check(Diagnostics& diagnostics) const {
  const std::vector<Error> found = errors();
  for (const Error& error : found) {
    Location at = locate(error.location);
    std::string message = error.message;
    if (at.file == kMainFile) {
      // An error in the main file is reported at the rule for that #include. One past the last line
      // comes from something that the last header left open.
      at = sources_->includes[std::min<std::size_t>(at.line, sources_->includes.size()) - 1]
               .location;
    } else if (message.find("file not found") != std::string::npos &&
               !message.starts_with("'CL/")) {
      message += "; if it is a system header, list its folder under headers.system_folders";
    }
    diagnostics.error(at, message);
  }
  return found.empty();
}

std::unordered_set<unsigned> Unit::failed_epilogue_lines() const {
  std::unordered_set<unsigned> lines;
  for (const Error& error : errors()) {
    if (const Location at = locate(error.location); at.file == kMainFile) lines.insert(at.line);
  }
  return lines;
}

const std::string& Unit::file_name(CXFile file) const {
  const auto [found, added] = file_names_.try_emplace(file);
  if (added && file != nullptr) {
    found->second = take(clang_getFileName(file));
    for (const SourceFile& source : sources_->files) {
      if (found->second == std::string(kIncludeFolder) + source.name) {
        found->second = source.shown_name;
      }
    }
  }
  return found->second;
}

Location Unit::locate(CXSourceLocation location) const {
  CXFile file = nullptr;
  Location result;
  clang_getExpansionLocation(location, &file, &result.line, &result.column, nullptr);
  result.file = file_name(file);
  return result;
}

std::vector<std::string> Unit::tokens(CXCursor cursor) const {
  CXToken* tokens = nullptr;
  unsigned count = 0;
  clang_tokenize(unit_.get(), clang_getCursorExtent(cursor), &tokens, &count);
  std::vector<std::string> result;
  for (const CXToken& token : std::span(tokens, count)) {
    if (clang_getTokenKind(token) == CXToken_Comment) continue;
    result.push_back(take(clang_getTokenSpelling(unit_.get(), token)));
  }
  clang_disposeTokens(unit_.get(), tokens, count);
  return result;
}

std::vector<Unit::File> Unit::files() const {
  using Inclusions = std::vector<std::pair<CXFile, CXSourceLocation>>;
  Inclusions inclusions;
  clang_getInclusions(
      unit_.get(),
      [](CXFile file, CXSourceLocation* stack, unsigned depth, CXClientData data) {
        if (depth == 0) return;
        static_cast<Inclusions*>(data)->emplace_back(file, std::span(stack, depth).back());
      },
      &inclusions);
  std::vector<File> result;
  for (const auto& [file, outermost] : inclusions) {
    std::size_t size = 0;
    const char* const text = clang_getFileContents(unit_.get(), file, &size);
    result.push_back({file_name(file), {text, size}, locate(outermost).line - std::size_t{1}});
  }
  return result;
}

}  // namespace clframe::gen::parse
