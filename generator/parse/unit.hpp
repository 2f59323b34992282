// One run of clang over the sources.
#pragma once

#include <clang-c/Index.h>

#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "parse/sources.hpp"
#include "support/diagnostics.hpp"

namespace clframe::gen::parse {

/// Copies one of libclang's strings, and frees it.
std::string take(CXString text);
inline std::string name_of(CXCursor cursor) { return take(clang_getCursorSpelling(cursor)); }
std::vector<CXCursor> children(CXCursor cursor);
/// Whether it is written in a header that is being bound, and not in a system header or by us.
bool is_bound(CXCursor cursor);

class Unit {
 public:
  /// Compiles a file that includes each of `sources.includes`, and then has the `epilogue`.
  Unit(const Sources& sources, const std::vector<std::string>& more_arguments,
       const std::string& epilogue = {});

  /// Reports the errors in the headers, and says whether there were none.
  bool check(Diagnostics& diagnostics) const;
  /// The lines of the epilogue that don't compile, as `locate` numbers them.
  [[nodiscard]] std::unordered_set<unsigned> failed_epilogue_lines() const;

  /// Returns the macro definitions and then the declarations, each in the order of the source.
  [[nodiscard]] const std::vector<CXCursor>& top_level() const { return top_level_; }
  [[nodiscard]] Location locate(CXSourceLocation location) const;
  [[nodiscard]] Location locate(CXCursor cursor) const {
    return locate(clang_getCursorLocation(cursor));
  }
  [[nodiscard]] std::vector<std::string> tokens(CXCursor cursor) const;

  struct File {
    std::string name;
    std::string_view text;
    std::size_t include;  ///< Which of `sources.includes` first led to it.
  };
  [[nodiscard]] std::vector<File> files() const;

  struct Error {
    CXSourceLocation location;
    std::string message;
  };
  [[nodiscard]] std::vector<Error> errors() const;
  [[nodiscard]] CXCursor cursor() const { return clang_getTranslationUnitCursor(unit_.get()); }

 private:
  [[nodiscard]] const std::string& file_name(CXFile file) const;

  const Sources* sources_;
  std::unique_ptr<void, void (*)(CXIndex)> index_;
  std::unique_ptr<CXTranslationUnitImpl, void (*)(CXTranslationUnit)> unit_;
  std::vector<CXCursor> top_level_;
  mutable std::unordered_map<CXFile, std::string> file_names_;
};

}  // namespace clframe::gen::parse
