#include "base/requirements.hpp"

#include <algorithm>
#include <string>
#include <vector>

#include "base/failure.hpp"

namespace clframe {
namespace {

/// Turns "class/Buffer:0123abcd" into "class Buffer". A function's requirement has no prefix.
std::string subject_of(std::string_view requirement) {
  std::string subject(requirement.substr(0, requirement.find(':')));
  std::ranges::replace(subject, '/', ' ');
  return subject;
}

std::vector<std::string_view> unmet(std::string_view requirements) {
  std::vector<std::string_view> words;
  while (!requirements.empty()) {
    const std::string_view word = requirements.substr(0, requirements.find(' '));
    requirements.remove_prefix(std::min(requirements.size(), word.size() + 1));
    if (!word.empty() && !std::ranges::binary_search(offered_requirements(), word))
      words.push_back(word);
  }
  return words;
}

/// Names the first few requirements for a message. Classes and structs come first, since a change
/// to one of them is often the reason why many functions differ.
std::string listing(std::vector<std::string_view> words) {
  constexpr std::size_t kMostNamed = 8;
  std::ranges::stable_partition(words, [](std::string_view word) {
    return word.starts_with("class/") || word.starts_with("struct/");
  });
  std::string names;
  for (std::size_t i = 0; i < std::min(words.size(), kMostNamed); ++i)
    names += text_of(i == 0 ? "" : ", ", subject_of(words[i]));
  if (words.size() > kMostNamed) names += text_of(" and ", words.size() - kMostNamed, " more");
  return names;
}

}  // namespace

void check_requirements(std::string_view requirements) {
  const std::vector<std::string_view> words = unmet(requirements);
  if (words.empty()) return;
  fail(CLF_LIBRARY_MISMATCH, "this libclframe is too old for the binding, or was generated from ",
       "other headers. It lacks, or has another definition of: ", listing(words),
       ". Use the library that was built with the binding");
}

}  // namespace clframe
