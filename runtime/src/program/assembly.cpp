#include "program/assembly.hpp"

#include <algorithm>
#include <set>

#include "base/failure.hpp"
#include "base/identifiers.hpp"
#include "program/directives.hpp"
#include "program/include_search.hpp"
#include "program/log.hpp"
#include "program/options.hpp"
#include "program/source_file.hpp"

namespace clframe {
namespace {

namespace fs = std::filesystem;

/// How often a file that has no include guard may be open at once, as one that includes itself is.
constexpr std::ptrdiff_t kMostOpenings = 3;
constexpr std::size_t kMostNesting = 200;
/// See `Assembler::end_branch`.
constexpr std::size_t kLargeSource = std::size_t{1} << 20U;

std::string define_line(const NamedText& define) {
  if (!is_identifier(define.name) || define.name == "defined") {
    fail(CLF_INVALID_ARGUMENT, "the define \"", define.name, "\" needs a name that is an ",
         "identifier: ASCII letters, digits and underscores, with no digit first");
  }
  const auto refuse = [&](std::string_view why) {
    fail(CLF_INVALID_ARGUMENT, "the value of the define ", define.name, " ", why);
  };
  if (define.text.find_first_of("\r\n") != std::string::npos)
    refuse("has a line end: write it on one line, or put it in a header");
  std::string line = text_of("#define ", define.name, " ", define.text, "\n");
  const Outline outline(line + "\n");
  if (!outline.fault.empty()) refuse("starts a comment and does not end it");
  if (outline.directives.front().end != line.size())
    refuse("ends in a backslash, which would join the next line to it");
  return line;
}

/// An option that names the folder; empty if a driver could misread its name.
std::string folder_option(const fs::path& folder) {
  std::error_code error;
  const std::string text = name_of(fs::absolute(folder / ".", error));
  if (error || text.find_first_of("\"'\\\t\r\n\f\v") != std::string::npos) return {};
  return text.find(' ') != std::string::npos ? " -I \"" + text + "\"" : " -I " + text;
}

class Assembler {
 public:
  Assembler(const fs::path& home, const SourceParts& parts)
      : search_(home, parts.headers, include_folders(parts.options)), home_(home), parts_(parts) {}

  IncludeSearch& search() { return search_; }

  Assembly assemble(const Source& source, const Place& place) {
    text_ = kAssemblyStart;
    std::set<std::string_view> names;
    for (const NamedText& define : parts_.defines) {
      text_ += define_line(define);
      if (!names.insert(define.name).second)
        fail(CLF_INVALID_ARGUMENT, "two defines have the name ", define.name);
    }
    add_source(source, place);
    return {std::move(text_), parts_.options + (has_computed_include_ ? folder_option(home_) : "")};
  }

 private:
  /// A branch of an `#if` that is being written.
  struct Branch {
    /// The size of `included_` at its start.
    std::size_t included = 0;
    /// Whether it has more or fewer lines than in its file. A compiler that skips the branch skips
    /// the `#line` inside it too.
    bool moves_lines = false;
  };

  /// A file that is being written.
  struct Open {
    const Source& source;
    const Place& place;
    /// The name in logs as a string literal, and what to add to a line's number. The file's own
    /// `#line` changes them.
    std::string name;
    std::int64_t shift = 0;
    std::vector<Branch> branches;
  };

  void set_line(const Open& file, std::size_t line) {
    text_ += text_of("#line ", static_cast<std::int64_t>(line) + file.shift, " ", file.name, "\n");
  }

  void add_error(const Open& file, std::size_t line, std::string_view message) {
    set_line(file, line);
    text_ += text_of("#error ", literal_of(message), "\n");
  }

  // NOLINTBEGIN(misc-no-recursion): includes nest, up to kMostNesting.
  void add_source(const Source& source, const Place& place) {
    if (text_.size() + source.text.size() > kMostSourceBytes) {
      fail(CLF_INVALID_ARGUMENT, "the source grows too large with its includes, at \"",
           name_of(place.path), "\": give its headers include guards");
    }
    Open file{source, place, literal_of(name_of(place.path))};
    open_.push_back(&source);
    if (!source.once.empty()) text_ += text_of("#ifndef ", source.once, "\n");
    set_line(file, 1);
    std::size_t at = 0;
    for (const Directive& directive : source.outline.directives) {
      text_.append(source.text, at, directive.begin - at);
      at = directive.end;
      add_directive(file, directive);
    }
    text_.append(source.text, at);
    // The empty line ends a last line that has a backslash.
    text_ += source.once.empty() ? "\n" : "\n#endif\n";
    open_.pop_back();
    included_.push_back(&source);
  }

  void add_directive(Open& file, const Directive& directive) {
    const bool ends_branch = directive.name == "endif" || directive.continues_group();
    bool needs_line = ends_branch && end_branch(file, directive);
    if (directive.opens_group()) file.branches.push_back({included_.size()});
    if (directive.name == "undef") undefined_.insert(directive.operand);
    if (const std::optional<LineMark> mark = directive.line_mark()) {
      file.shift = std::int64_t{mark->number} - static_cast<std::int64_t>(directive.next_line);
      if (!mark->name.empty()) file.name = literal_of(mark->name);
    }
    if (replace(file, directive)) {
      needs_line = true;
      for (Branch& branch : file.branches) branch.moves_lines = true;
    } else {
      text_.append(file.source.text, directive.begin, directive.end - directive.begin);
    }
    if (needs_line) set_line(file, directive.next_line);
  }

  /// Writes something else in the directive's place, or says that it stays as it is.
  bool replace(const Open& file, const Directive& directive) {
    if (directive.name == "include") return add_include(file, directive);
    std::string other;
    if (directive.is_pragma_once()) other = "define " + file.source.once;
    if (directive.name == "if" || directive.name == "elif") {
      const std::string condition = with_found_includes(directive.operand, file.place);
      if (condition != directive.operand) other = text_of(directive.name, " ", condition);
    }
    if (!other.empty()) text_ += text_of("#", other, "\n");
    return !other.empty();
  }

  bool add_include(const Open& file, const Directive& directive) {
    std::string_view operand = directive.operand;
    const auto define = std::ranges::find(parts_.defines, operand, &NamedText::name);
    if (define != parts_.defines.end() && !undefined_.contains(define->name))
      operand = define->text;
    const std::string_view name = included_name(operand);
    has_computed_include_ = has_computed_include_ || name.empty();
    const std::optional<Place> place = search_.find(operand, file.place);
    // The compiler has headers of its own, and only it can expand the source's macros.
    if (!place && (name.empty() || operand.starts_with('<'))) return false;
    if (!place) {
      add_error(file, directive.line, not_found(operand, file.place));
      return true;
    }
    const Source* source = nullptr;
    try {
      source = &search_.read(*place);
    } catch (const Failure& failure) {
      add_error(file, directive.line, failure.detail);
      return true;
    }
    add_found(file, directive.line, *source, *place);
    return true;
  }

  void add_found(const Open& file, std::size_t line, const Source& source, const Place& place) {
    const std::string name = name_of(place.path);
    if (!source.outline.fault.empty()) {
      add_error({source, place, literal_of(name)}, source.outline.fault_line, source.outline.fault);
      return;
    }
    const std::string& guard = source.guard;
    const std::ptrdiff_t openings = std::ranges::count(open_, &source);
    const std::string cycle =
        text_of("'", name, "' includes itself or is nested too deeply: give it an include guard");
    if (!guard.empty() && !undefined_.contains(guard) &&
        (openings != 0 || std::ranges::count(included_, &source) != 0)) {
      // The compiler would skip the whole file. It is made to check that.
      text_ += text_of("#ifndef ", guard, "\n");
      add_error(file, line,
                openings != 0
                    ? cycle
                    : text_of("'", name, "' is included again, but its guard is not set"));
      text_ += "#endif\n";
    } else if (openings >= kMostOpenings || open_.size() >= kMostNesting) {
      add_error(file, line, cycle);
    } else {
      add_source(source, place);
    }
  }
  // NOLINTEND(misc-no-recursion)

  /// Forgets what the branch has included, since the compiler may skip it, and says whether the
  /// next line needs its number.
  ///
  /// Headers that include each other many times would grow without bound that way. So in a large
  /// source, what is inside an include guard counts as included: by now, or by whatever set the
  /// guard.
  bool end_branch(Open& file, const Directive& directive) {
    if (file.branches.empty()) return false;
    const Branch branch = file.branches.back();
    const bool is_guard = file.branches.size() == 1 && !file.source.outline.guard.empty();
    if (!is_guard || text_.size() < kLargeSource) included_.resize(branch.included);
    if (directive.name == "endif") file.branches.pop_back();
    return branch.moves_lines;
  }

  /// Puts a 1 for each `__has_include` of a file that the compiler might not find by itself.
  [[nodiscard]] std::string with_found_includes(std::string condition, const Place& place) const {
    constexpr std::string_view kTest = "__has_include";
    for (std::size_t at = 0; (at = condition.find(kTest, at)) != std::string::npos; ++at) {
      const std::size_t start = condition.find_first_not_of(" \t(", at + kTest.size());
      if (start == std::string::npos || !search_.find(condition.substr(start), place)) continue;
      const std::size_t end =
          condition.find(')', start + included_name(condition.substr(start)).size());
      if (end != std::string::npos) condition.replace(at, end + 1 - at, "1");
    }
    return condition;
  }

  [[nodiscard]] std::string not_found(std::string_view operand, const Place& includer) const {
    std::string folders;
    for (const fs::path& folder : search_.folders_for(operand, includer))
      folders +=
          text_of(folders.empty() ? "'" : ", '", folder.empty() ? "." : name_of(folder), "'");
    return text_of("'", included_name(operand), "' file not found",
                   parts_.headers.empty() ? "" : " among the headers or", " in ", folders);
  }

  IncludeSearch search_;
  fs::path home_;
  const SourceParts& parts_;
  std::string text_;
  /// The files that are being written, from the outermost on.
  std::vector<const Source*> open_;
  /// The files that the compiler has surely read when it gets to the end of `text_`.
  std::vector<const Source*> included_;
  /// The macros that an `#undef` has named so far.
  std::set<std::string> undefined_;
  bool has_computed_include_ = false;
};

}  // namespace

Assembly assemble_text(std::string_view source, const SourceParts& parts) {
  return Assembler({}, parts).assemble({with_plain_lines(source), 0}, {"<source>"});
}

Assembly assemble_file(std::string_view path, const SourceParts& parts) {
  const Place place{path_named(path)};
  Assembler assembler(place.path.parent_path(), parts);
  return assembler.assemble(assembler.search().read(place), place);
}

}  // namespace clframe
