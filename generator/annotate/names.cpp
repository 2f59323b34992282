#include "annotate/names.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace clframe::gen {
namespace {

using Words = std::vector<std::string>;

bool drop(Words& words, const Words& run) {
  const auto found = std::ranges::search(words, run);
  if (found.empty()) return false;
  words.erase(found.begin(), found.end());
  return true;
}

Words derived_words(const Operation& operation, const std::string& dropped, Catalog& catalog) {
  const Index& index = catalog.index();
  std::string stem = index.stem(operation.function.name);
  if (stem.starts_with("cl")) stem.erase(0, 2);
  const bool has_prefix = !dropped.empty() && stem.starts_with(dropped) && stem != dropped;
  Words words = split(snake_case(stem.substr(has_prefix ? dropped.size() : 0)), "_");
  if (words.empty()) return {"call"};
  const std::string verb = words.front();
  if (verb == "enqueue" || (verb == "get" && !operation.is_info)) words.erase(words.begin());
  // The class's name is dropped from a method's, unless it names what the method creates, as in
  // Buffer.create_sub_buffer.
  const bool names_result = operation.receiver && operation.created_class == operation.class_name;
  for (const Class* owner = catalog.find_class(operation.class_name);
       owner != nullptr && !(names_result && verb == "create");
       owner = catalog.find_class(owner->base)) {
    if (drop(words, split(index.stem(snake_case(owner->name)), "_"))) break;
  }
  if (words.empty()) words.push_back(verb);
  if (words[0][0] >= '0' && words[0][0] <= '9') words.insert(words.begin(), "call");
  return words;
}

}  // namespace

std::string method_name(const Operation& operation, const std::string& chosen,
                        const std::string& dropped, Catalog& catalog) {
  const Index& index = catalog.index();
  std::string name =
      chosen.empty() ? join(derived_words(operation, dropped, catalog), "_") : snake_case(chosen);
  const std::string mark = index.suffix(operation.function.name);
  if (!mark.empty() && mark != index.suffix(snake_case(operation.class_name))) name += "_" + mark;
  return name;
}

std::string with_word(const std::string& name, const std::string& word, const Index& index) {
  const std::size_t at = std::min(name.find("_with_"), index.stem(name).size());
  return name.substr(0, at) + "_" + word + name.substr(at);
}

}  // namespace clframe::gen
