#include "kernels/embedding.hpp"

#include <fmt/core.h>
#include <utf8.h>

#include <algorithm>

#include "support/files.hpp"
#include "support/text.hpp"
#include "support/utf8.hpp"

namespace clframe::gen::kernels {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t kMostMebibytes = 64;

/// Control characters, line separators and marks that reverse text, which compilers and linters of
/// the host languages refuse in a literal.
bool is_invisible(char32_t code) {
  return (code < ' ' && code != '\t') || (code >= 0x7F && code <= 0x9F) ||
         (code >= 0x200B && code <= 0x200F) || (code >= 0x2028 && code <= 0x202E) ||
         (code >= 0x2066 && code <= 0x2069) || code == 0x061C || code == 0xFEFF;
}

/// Writes whatever is not visible UTF-8 as octal escapes. In a literal they are the same bytes, in
/// a comment they do no harm, and anywhere else the bytes were an error too.
std::string visible(std::string_view line) {
  std::string text;
  while (!line.empty()) {
    const std::string_view start = line.substr(0, 4);
    std::string_view::const_iterator end = start.begin();
    const bool is_valid = utf8::find_invalid(start.begin(), start.end()) != start.begin();
    const char32_t code = is_valid ? utf8::unchecked::next(end) : (++end, 0);
    const std::string_view bytes(start.begin(), end);
    if (code == '\f' || code == '\v') {
      text += ' ';
    } else if (is_invisible(code)) {
      for (const unsigned char byte : bytes) text += fmt::format("\\{:03o}", byte);
    } else {
      text += bytes;
    }
    line.remove_prefix(bytes.size());
  }
  return text;
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    lines.push_back(visible(text.substr(0, end)));
    text.remove_prefix(std::min(end + (text.substr(end, 2) == "\r\n" ? 2 : 1), text.size()));
  }
  return lines;
}

/// The position of the first character from `at` on that is neither blank nor in a comment.
std::size_t skip_blanks(std::string_view line, std::size_t at) {
  for (;;) {
    at = std::min(line.find_first_not_of(" \t", at), line.size());
    const std::size_t end = line.substr(at).starts_with("/*") ? line.find("*/", at + 2) : 0;
    if (end == 0 || end == std::string_view::npos) return at;
    at = end + 2;
  }
}

/// The part of an `#include` line that names the file.
struct Operand {
  std::size_t begin = 0;
  std::size_t size = 0;
  char quote = 0;  ///< '"', '<', or 0 if macros make the name.
};

std::optional<Operand> include_operand(std::string_view line) {
  std::size_t at = 0;
  for (const std::string_view word : {"#", "include"}) {
    at = skip_blanks(line, at);
    if (!line.substr(at).starts_with(word)) return std::nullopt;
    at += word.size();
  }
  at = skip_blanks(line, at);
  const std::string_view rest = line.substr(at);
  if (!rest.starts_with('"') && !rest.starts_with('<'))
    return Operand{at, std::min({rest.find("//"), rest.find("/*"), rest.size()})};
  const std::size_t end = rest.find(rest[0] == '<' ? '>' : '"', 1);
  if (end == std::string_view::npos) return std::nullopt;
  return Operand{at, end + 1, rest[0]};
}

/// A relative name that can stand in an include, a `#line` and a comment of any language.
std::string plain_name(const fs::path& path) {
  std::vector<std::string> parts = split(path.lexically_normal().generic_string(), "/");
  std::erase(parts, "..");
  std::string name = join(parts, "/");
  const bool is_text = visible(name) == name;
  const auto is_odd = [&](unsigned char c) {
    return c > 0x7F ? !is_text
                    : c < ' ' || c == 0x7F ||
                          std::string_view("\"'<>\\*?:=").find(static_cast<char>(c)) !=
                              std::string_view::npos;
  };
  std::ranges::replace_if(name, is_odd, '_');
  return name;
}

}  // namespace

Embedding::Embedding(const fs::path& main_file, const std::vector<std::string>& folders,
                     Diagnostics& diagnostics)
    : folders_(folders.begin(), folders.end()), diagnostics_(&diagnostics) {
  folders_.push_back(main_file.parent_path());
  add(main_file, main_file.filename());
  follow_literal_includes();
}

std::size_t Embedding::add(const fs::path& path, const fs::path& wanted_name) {
  std::error_code failure;
  const fs::path identity = fs::canonical(path, failure);
  const auto [found, is_new] = by_identity_.try_emplace(identity, files_.size());
  if (!is_new) return found->second;

  std::string name = plain_name(wanted_name);
  for (int copy = 2; std::ranges::count(files_, name, &File::name) != 0; ++copy)
    name = fmt::format("{}/{}", copy, plain_name(wanted_name));
  std::string bytes = read_file(path, kMostMebibytes, *diagnostics_).value_or("");
  if (const std::size_t nul = bytes.find('\0'); nul != std::string::npos) {
    diagnostics_->error(locate(path.string(), bytes, nul),
                        "the file has NUL bytes, so it is a binary or UTF-16. Save it as UTF-8");
    bytes.clear();
  }
  files_.push_back({path, name, lines_of(without_bom(bytes))});
  return found->second;
}

std::optional<std::string> Embedding::resolve(std::size_t includer, const std::string& name,
                                              bool is_quoted) {
  std::error_code ignored;
  const fs::path beside = files_[includer].path.parent_path() / name;
  const fs::path shown = fs::path(name).is_absolute() ? fs::path(name).filename() : fs::path(name);
  if (is_quoted && fs::is_regular_file(beside, ignored))
    return files_[add(beside, fs::path(files_[includer].name).parent_path() / shown)].name;
  for (const fs::path& folder : folders_) {
    if (fs::is_regular_file(folder / name, ignored)) return files_[add(folder / name, shown)].name;
  }
  return std::nullopt;
}

void Embedding::follow_literal_includes() {
  // `resolve` adds to `files_`, so no reference into it is kept.
  for (; followed_ < files_.size(); ++followed_) {
    const bool is_at_top = files_[followed_].name.find('/') == std::string::npos;
    for (std::size_t i = 0; i < files_[followed_].lines.size(); ++i) {
      const std::optional<Operand> operand = include_operand(files_[followed_].lines[i]);
      if (!operand || operand->quote == 0) continue;
      const std::string asked =
          files_[followed_].lines[i].substr(operand->begin + 1, operand->size - 2);
      const std::optional<std::string> name = resolve(followed_, asked, operand->quote == '"');
      // A name in angle brackets is looked up among the embedded files as it is.
      if (name && (*name != asked || !is_at_top))
        files_[followed_].lines[i].replace(operand->begin, operand->size, '<' + *name + '>');
    }
  }
}

bool Embedding::follow(const std::vector<Inclusion>& inclusions) {
  for (const Inclusion& inclusion : inclusions) {
    const Location& at = inclusion.location;
    const auto file = std::ranges::find(files_, fs::path(at.file), &File::path);
    if (file == files_.end() || at.line > file->lines.size()) continue;
    const std::optional<Operand> operand = include_operand(file->lines[at.line - 1]);
    if (!operand || operand->quote != 0) continue;
    const auto differs = [&](const Inclusion& other) {
      return other.location.file == at.file && other.location.line == at.line &&
             other.name != inclusion.name;
    };
    if (std::ranges::any_of(inclusions, differs)) {
      diagnostics_->error(at, "macros make this include name several files: use #if to choose");
      return false;
    }
    const auto index = static_cast<std::size_t>(file - files_.begin());
    const std::optional<std::string> name = resolve(index, inclusion.name, true);
    if (!name) continue;
    std::string& line = files_[index].lines[at.line - 1];
    computed_.push_back({line.substr(operand->begin, operand->size), inclusion.name});
    line.replace(operand->begin, operand->size, '<' + *name + "> ");
    follow_literal_includes();
    // What comes later was preprocessed without this file, so it may be wrong.
    return true;
  }
  return false;
}

std::vector<SourceFile> Embedding::files() const {
  std::vector<SourceFile> result;
  result.reserve(files_.size());
  for (const File& file : files_)
    result.push_back({file.name, file.path.string(), join(file.lines, "\n") + '\n'});
  return result;
}

}  // namespace clframe::gen::kernels
