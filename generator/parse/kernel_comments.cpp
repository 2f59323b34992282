#include "parse/kernel_comments.hpp"

#include <algorithm>

#include "parse/unit.hpp"
#include "support/text.hpp"

namespace clframe::gen::parse {
namespace {

std::string_view trimmed(std::string_view text, std::string_view front, std::string_view back) {
  text.remove_prefix(std::min(text.find_first_not_of(front), text.size()));
  return text.substr(0, text.find_last_not_of(back) + 1);
}

std::string_view without_markers(std::string_view line) {
  line = trimmed(line, " \t", " \t");
  if (line.ends_with("*/")) line = trimmed(line.substr(0, line.size() - 1), "", "*");
  if (line.starts_with("//") || line.starts_with("/*")) {
    line = trimmed(line.substr(2), line[1] == '/' ? "/!" : "*!", "");
    if (line.starts_with("< ")) line.remove_prefix(1);
  } else {
    line = trimmed(line, "*", "");
  }
  return trimmed(line, " \t", " \t");
}

/// A paragraph ends at an empty line or a rule, and before a tag such as `@param`.
std::vector<std::string> paragraphs_of(std::string_view comment) {
  std::vector<std::string> paragraphs{""};
  for (const std::string& raw : split(comment, "\n")) {
    const std::string_view line = without_markers(raw);
    const bool is_empty = line.find_first_not_of("-=*/#~_+ ") == std::string_view::npos;
    const bool is_gap_before = comment.find("\n\n" + raw) != std::string_view::npos;
    if (is_empty || is_gap_before || line.starts_with('@')) paragraphs.emplace_back();
    if (!is_empty) paragraphs.back() += ' ' + std::string(line);
  }
  for (std::string& paragraph : paragraphs) paragraph = join(split(paragraph, " \t"), " ");
  std::erase(paragraphs, "");
  return paragraphs;
}

unsigned line_of(CXSourceLocation location) {
  unsigned line = 0;
  clang_getExpansionLocation(location, nullptr, &line, nullptr, nullptr);
  return line;
}

}  // namespace

std::vector<std::string> comment_on(CXCursor declaration) {
  // Clang also gives a comment that is far above, such as a licence.
  const CXSourceRange comment = clang_Cursor_getCommentRange(declaration);
  const auto touches = [&](CXCursor cursor) {
    const CXSourceRange extent = clang_getCursorExtent(cursor);
    return line_of(clang_getRangeEnd(comment)) + 1 >= line_of(clang_getRangeStart(extent)) &&
           line_of(clang_getRangeStart(comment)) <= line_of(clang_getRangeEnd(extent));
  };
  if (!touches(declaration) && !touches(clang_getCanonicalCursor(declaration))) return {};
  return paragraphs_of(take(clang_Cursor_getRawCommentText(declaration)));
}

std::vector<std::string> comment_after(CXCursor parameter) {
  CXFile file = nullptr;
  unsigned offset = 0;
  clang_getExpansionLocation(clang_getRangeEnd(clang_getCursorExtent(parameter)), &file, nullptr,
                             nullptr, &offset);
  if (file == nullptr) return {};
  std::size_t size = 0;
  const char* const text =
      clang_getFileContents(clang_Cursor_getTranslationUnit(parameter), file, &size);
  std::string_view rest = std::string_view(text, size).substr(std::min<std::size_t>(offset, size));
  rest = trimmed(rest.substr(0, rest.find('\n')), " \t,)", "");
  if (rest.starts_with("//")) return paragraphs_of(rest);
  // A block comment that has more code after it may be about the next parameter.
  const std::size_t end = rest.find("*/");
  if (!rest.starts_with("/*") || end == std::string_view::npos) return {};
  const std::string_view after = trimmed(rest.substr(end + 2), " \t", "");
  if (!after.empty() && after[0] != ',' && after[0] != ')' && after[0] != '{') return {};
  return paragraphs_of(rest.substr(0, end + 2));
}

}  // namespace clframe::gen::parse
