#include "program/recipe.hpp"

#include <set>

#include "base/failure.hpp"
#include "base/strings.hpp"
#include "program/directives.hpp"
#include "program/options.hpp"
#include "program/source_file.hpp"

namespace clframe {
namespace {

namespace fs = std::filesystem;

/// The fingerprint of a unit that includes nothing.
constexpr std::uint64_t kNoFiles = 0;

/// Hashes every file that an include could stand for, since drivers search in different orders.
class Fingerprint {
 public:
  explicit Fingerprint(const Unit& unit) : folders_(include_folders(unit.options)) {
    folders_.emplace_back();
    for (const std::string& name : forced_includes(unit.options)) add_candidates(name, {});
    add_includes(unit.source, {});
    for (const NamedText& header : unit.headers) add_includes(header.text, {});
    while (!unread_.empty()) {
      const fs::path path = unread_.back();
      unread_.pop_back();
      const std::string text = or_else(std::string(), [&] { return read_source_file(path); });
      hashes_ += text_of(fnv1a(text), ";");
      add_includes(text, path.parent_path());
    }
  }

  /// Nothing if a macro names an include, since only the compiler knows which file that is.
  [[nodiscard]] std::optional<std::uint64_t> value() const {
    if (has_computed_name_) return std::nullopt;
    return hashes_.empty() ? kNoFiles : fnv1a(hashes_);
  }

 private:
  void add_includes(std::string_view text, const fs::path& beside) {
    for (const Directive& each : Outline(with_plain_lines(text)).directives) {
      if (!each.name.starts_with("include") && each.name != "import" && each.name != "embed")
        continue;
      const std::string_view name = included_name(each.operand);
      has_computed_name_ = has_computed_name_ || name.empty();
      add_candidates(name, beside);
    }
  }

  void add_candidates(std::string_view name, const fs::path& beside) {
    const auto add = [&](const fs::path& path) {
      const std::string identity = is_file(path) ? identity_of(path) : "";
      hashes_ += text_of(fnv1a(identity), ",");
      if (!identity.empty() && seen_.insert(identity).second) unread_.push_back(path);
    };
    add(beside / path_named(name));
    for (const std::string& folder : folders_) add(path_named(folder) / path_named(name));
  }

  std::vector<std::string> folders_;
  std::set<std::string> seen_;
  std::vector<fs::path> unread_;
  std::string hashes_;
  bool has_computed_name_ = false;
};

std::optional<std::uint64_t> fingerprint_of(const Unit& unit) {
  std::optional<std::uint64_t> value;
  attempt([&] { value = Fingerprint(unit).value(); });
  return value;
}

}  // namespace

Unit::Unit(std::string source, std::string options, std::vector<NamedText> headers)
    : source(std::move(source)),
      options(std::move(options)),
      headers(std::move(headers)),
      fingerprint_(fingerprint_of(*this)) {}

bool Unit::is_repeatable() const {
  return stands_alone() || (fingerprint_ && fingerprint_ == fingerprint_of(*this));
}

bool Unit::stands_alone() const { return fingerprint_ == kNoFiles; }

}  // namespace clframe
