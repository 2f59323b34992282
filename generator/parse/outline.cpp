#include "parse/outline.hpp"

#include <algorithm>

#include "support/text.hpp"
#include "support/utf8.hpp"

namespace clframe::gen::parse {
namespace {

constexpr std::size_t kNone = std::string_view::npos;

std::string plain_text(std::string_view comment) {
  const bool is_block = comment.starts_with("/*");
  comment.remove_prefix(2);
  if (is_block && comment.ends_with("*/")) comment.remove_suffix(2);
  std::vector<std::string> words;
  for (const std::string& line : split(comment, "\n")) {
    const std::size_t first = line.find_first_not_of(is_block ? "* \t\r" : "/ \t\r");
    if (first == kNone) continue;
    std::vector<std::string> pieces = split(std::string_view(line).substr(first), " \t\r");
    if (pieces.back().find_first_not_of('*') == kNone) pieces.pop_back();
    words.insert(words.end(), pieces.begin(), pieces.end());
  }
  std::string text = join(words, " ");
  for (std::size_t at = 0;; ++at) {
    const std::size_t bad = find_non_text(std::string_view(text).substr(at));
    if (bad == kNone) return text;
    at += bad;
    text[at] = '?';
  }
}

/// An unclosed literal, such as the apostrophe of a #warning, ends with its line.
std::size_t end_of_literal(std::string_view text, std::size_t at) {
  const char quote = text[at++];
  while (at < text.size() && text[at] != quote && text[at] != '\n') at += text[at] == '\\' ? 2 : 1;
  return at + 1;
}

}  // namespace

Outline::Outline(std::string_view text) : code_(text) {
  if (without_bom(text).size() != text.size()) code_.replace(0, 3, "   ");
  for (std::size_t at = text.find('\n'); at != kNone; at = text.find('\n', at + 1)) {
    line_starts_.push_back(at + 1);
  }
  for (std::size_t at = 0; (at = text.find_first_of("\"'/", at)) != kNone;) {
    const std::string_view opening = text.substr(at, 2);
    std::size_t end = at + 1;
    if (opening[0] != '/') {
      end = end_of_literal(text, at);
    } else if (opening == "//") {
      end = std::min(text.find('\n', at), text.size());
      take_comment(at, end);
    } else if (opening == "/*") {
      end = std::min(text.find("*/", at + 2), text.size() - 2) + 2;
      take_comment(at, end);
    }
    at = end;
  }
}

unsigned Outline::line_of(std::size_t offset) const {
  return static_cast<unsigned>(std::ranges::upper_bound(line_starts_, offset) -
                               line_starts_.begin());
}

void Outline::take_comment(std::size_t begin, std::size_t end) {
  const std::string raw = code_.substr(begin, end - begin);
  code_.replace(begin, raw.size(), raw.size(), ' ');
  Comment comment{line_of(begin), line_of(end - 1)};
  if (code_.find_first_not_of(" \t", line_starts_[comment.first_line - 1]) < begin) return;
  comment.is_boxed = raw.find("***") != kNone;
  comment.is_documentation =
      (raw.starts_with("/**") || raw.starts_with("///")) && !comment.is_boxed;
  comment.text = plain_text(raw);

  if (raw.starts_with("///") && !comments_.empty() && comments_.back().is_documentation &&
      comments_.back().last_line + 1 == comment.first_line) {
    comments_.back().last_line = comment.last_line;
    if (!comment.text.empty()) comments_.back().text += ' ' + comment.text;
  } else {
    comments_.push_back(std::move(comment));
  }
}

std::string Outline::documentation(unsigned line) const {
  const auto found = std::ranges::lower_bound(comments_, line - 1, {}, &Comment::last_line);
  const bool is_above = found != comments_.end() && found->last_line == line - 1;
  return is_above && found->is_documentation ? found->text : std::string();
}

std::string_view Outline::statement(unsigned line, unsigned column) const {
  if (line == 0 || line > line_starts_.size()) return {};
  const std::string_view rest =
      std::string_view(code_).substr(std::min(line_starts_[line - 1] + column - 1, code_.size()));
  return rest.substr(0, rest.find(';'));
}

}  // namespace clframe::gen::parse
