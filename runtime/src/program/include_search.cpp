#include "program/include_search.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "program/source_file.hpp"

namespace clframe {

namespace fs = std::filesystem;

Source::Source(std::string plain_text, std::size_t number)
    : text(std::move(plain_text)), outline(text) {
  if (std::ranges::any_of(outline.directives, &Directive::is_pragma_once))
    once = text_of("CLFRAME_ONCE_", number);
  guard = !once.empty() && outline.directives.front().is_pragma_once() ? once : outline.guard;
}

IncludeSearch::IncludeSearch(fs::path home, const std::vector<NamedText>& headers,
                             const std::vector<std::string>& folders)
    : home_(std::move(home)) {
  for (const std::string& folder : folders) folders_.push_back(path_named(folder));
  for (const NamedText& header : headers) {
    if (header.name.empty()) fail(CLF_INVALID_ARGUMENT, "a header's name is empty");
    const bool is_new = headers_
                            .try_emplace(path_named(header.name).lexically_normal(),
                                         with_plain_lines(header.text), headers_.size() + 1)
                            .second;
    if (!is_new) fail(CLF_INVALID_ARGUMENT, "two headers have the name \"", header.name, "\"");
  }
}

std::vector<fs::path> IncludeSearch::folders_for(std::string_view operand,
                                                 const Place& includer) const {
  std::vector<fs::path> folders;
  const auto add = [&](const fs::path& folder) {
    if (std::ranges::count(folders, folder) == 0) folders.push_back(folder);
  };
  if (operand.starts_with('"'))
    add((includer.is_in_memory ? home_ / includer.path : includer.path).parent_path());
  for (const fs::path& folder : folders_) add(folder);
  add(home_);
  return folders;
}

std::optional<Place> IncludeSearch::find(std::string_view operand, const Place& includer) const {
  const fs::path name = path_named(included_name(operand));
  if (name.empty()) return std::nullopt;
  // The headers count as files of the main file's folder.
  const fs::path beside =
      includer.is_in_memory ? includer.path : includer.path.lexically_proximate(home_ / ".");
  for (const fs::path& each :
       {operand.starts_with('"') ? beside.parent_path() / name : name, name}) {
    if (headers_.contains(each.lexically_normal())) return Place{each.lexically_normal(), true};
  }
  for (const fs::path& folder : folders_for(operand, includer)) {
    if (is_file(folder / name)) return Place{folder / name};
  }
  return std::nullopt;
}

const Source& IncludeSearch::read(const Place& place) {
  if (place.is_in_memory) return headers_.at(place.path);
  const std::string identity = identity_of(place.path);
  if (const auto found = files_.find(identity); found != files_.end()) return found->second;
  const std::size_t number = headers_.size() + files_.size() + 1;
  return files_.try_emplace(identity, read_source_file(place.path), number).first->second;
}

}  // namespace clframe
