#include "annotate/index.hpp"

#include <algorithm>

#include "support/text.hpp"

namespace clframe::gen {
namespace {

template <class T>
const T* find(const std::map<std::string, const T*>& map, const std::string& name) {
  const auto found = map.find(name);
  return found == map.end() ? nullptr : found->second;
}

// Compares the first letters only, so that "address" matches "addressing" and "capability" matches
// "capabilities".
bool same_word(const std::string& a, const std::string& b) {
  constexpr std::size_t kRoot = 6;
  return lower_case(a.substr(0, kRoot)) == lower_case(b.substr(0, kRoot));
}

}  // namespace

Index::Index(const CApi& api) : api_(&api), vendors_{"khr", "ext"} {
  for (const CTypedef& each : api.typedefs) typedefs_[each.name] = &each;
  for (const CRecord& each : api.records) records_[each.name] = &each;
  for (const CFunction& each : api.functions) functions_[each.name] = &each;
  for (const CHandle& each : api.handles) handles_.insert(each.name);
  for (const CConstant& each : api.constants) {
    constants_[each.name] = &each;
    groups_[each.group].push_back(&each);
  }
  for (const Extension& each : api.extensions) {
    const std::vector<std::string> words = split(each.name, "_");
    if (words.size() > 2) vendors_.insert(lower_case(words[1]));
  }
}

const CTypedef* Index::find_typedef(const std::string& name) const { return find(typedefs_, name); }
const CRecord* Index::find_record(const std::string& name) const { return find(records_, name); }
const CConstant* Index::find_constant(const std::string& name) const {
  return find(constants_, name);
}
const CFunction* Index::find_function(const std::string& name) const {
  return find(functions_, name);
}

const std::vector<const CConstant*>& Index::group(const std::string& name) const {
  static const std::vector<const CConstant*> none;
  const auto found = groups_.find(name);
  return found == groups_.end() ? none : found->second;
}

bool Index::derives_from(std::string name, const std::string& ancestor) const {
  while (name != ancestor) {
    const CTypedef* step = find_typedef(name);
    if (step == nullptr || step->target.name == name) return false;
    name = step->target.name;
  }
  return true;
}

std::string Index::suffix(const std::string& name) const {
  const std::string lower = lower_case(name);
  for (const std::string& vendor : vendors_) {
    if (lower.size() <= vendor.size() + 2 || !lower.ends_with(vendor)) continue;
    const std::size_t start = name.size() - vendor.size();
    const bool is_camel_word = name.find('_') == std::string::npos && name[start] != lower[start] &&
                               name.back() != lower.back();
    if (name[start - 1] == '_' || is_camel_word) return vendor;
  }
  return {};
}

std::string Index::stem(const std::string& name) const {
  std::string result = name.substr(0, name.size() - suffix(name).size());
  if (result.ends_with('_')) result.pop_back();
  return result;
}

std::string Index::short_name(const std::string& member, const std::string& owner) const {
  std::vector<std::string> words = split(without_cl(stem(member)), "_");
  std::vector<std::string> unused = split(without_cl(stem(owner)), "_");
  while (words.size() > 1 && (words[1][0] < '0' || words[1][0] > '9')) {
    const auto twin = std::ranges::find_if(
        unused, [&](const std::string& word) { return same_word(word, words.front()); });
    if (twin == unused.end()) break;
    unused.erase(twin);
    words.erase(words.begin());
  }
  const std::string mark = suffix(member);
  if (!mark.empty() && mark != suffix(owner)) words.push_back(mark);
  if (words.empty() || (words[0][0] >= '0' && words[0][0] <= '9')) return member;
  return join(words, "_");
}

std::uint64_t bits_of(const CConstant& constant) {
  if (const auto* value = std::get_if<std::int64_t>(&constant.value)) {
    return static_cast<std::uint64_t>(*value);
  }
  const auto* value = std::get_if<std::uint64_t>(&constant.value);
  return value != nullptr ? *value : 0;
}

std::string without_cl(const std::string& name) {
  for (const std::string_view prefix : {"cl_", "CL_", "clf_", "CLF_"}) {
    if (name.starts_with(prefix)) return name.substr(prefix.size());
  }
  return name;
}

}  // namespace clframe::gen
