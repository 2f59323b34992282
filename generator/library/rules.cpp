#include "library/rules.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "config/yaml.hpp"
#include "support/number.hpp"
#include "support/text.hpp"

namespace clframe::gen::library {
namespace {

using config::Entry;
using config::Node;

std::vector<std::string> element_types() {
  return split("any char uchar short ushort int uint long ulong half float double cfloat cdouble",
               " ");
}

/// The name without the prefix, in whatever case it has there; empty if it lacks that.
std::string without_prefix(const std::string& name, const std::string& prefix) {
  if (prefix.empty() || !lower_case(name).starts_with(lower_case(prefix))) return "";
  return name.substr(std::min(name.find_first_not_of('_', prefix.size()), name.size()));
}

}  // namespace

void Settings::add(const Node& rule) {
  if (rule.kind == Node::Kind::Scalar) nodes_["role"] = &rule;
  for (const Entry& entry : rule.entries) nodes_[entry.key] = &entry.value;
}

const Node& Settings::operator[](const std::string& key) const {
  static const Node kNone;
  const auto found = nodes_.find(key);
  return found != nodes_.end() ? *found->second : kNone;
}

Rules::Rules(const SourceFile& file, Diagnostics& diagnostics)
    : reader_(diagnostics), root_(config::parse_yaml(file.text, file.shown_name, diagnostics)) {
  if (diagnostics.failed()) return;
  if (root_.kind != Node::Kind::Map || !root_["format"]) {
    diagnostics.error({file.shown_name, 1, 1}, "a library's file is a map with 'format: 1'");
  } else if (root_["format"].scalar != "1") {
    diagnostics.error(root_["format"].location,
                      "this clframe-gen reads only format 1. A later format needs a newer one");
  } else {
    check_top_level();
    for (const Entry& entry : reader_.map(root_["functions"])) check_function(entry.value);
  }
}

void Rules::require(const Node& map, std::string_view key, std::string_view purpose) const {
  if (!map[key].scalar.empty() || !map[key].items.empty() || !map[key].entries.empty()) return;
  reader_.diagnostics().error(map.location, fmt::format("'{}' is missing: {}", key, purpose));
}

void Rules::check_word(const Node& node, const std::vector<std::string>& choices) const {
  if (!node || std::ranges::count(choices, reader_.text(node)) != 0) return;
  reader_.diagnostics().error(
      node.location, fmt::format("'{}' is not one of {}{}", node.scalar, join(choices, ", "),
                                 did_you_mean(node.scalar, choices)));
}

void Rules::check_name(const Node& node) const {
  if (!node || (is_identifier(reader_.text(node)) && node.scalar[0] != '_')) return;
  reader_.diagnostics().error(
      node.location,
      fmt::format("'{}' is no name: use a letter, then letters, digits and '_'", node.scalar));
}

void Rules::check_top_level() const {
  reader_.allow(root_, {"format", "name", "headers", "include_folders", "defines", "files",
                        "install", "prefixes", "join_first_letter", "names", "status",
                        "largest_size", "setup", "teardown", "handles", "leave_out", "functions"});
  require(root_, "name", "the library's name, for messages and for Java's class");
  require(root_, "headers", "the C header to bind");
  require(root_, "files", "the names of the shared library, such as libacme.so.1");
  for (const char* key : {"name", "setup", "teardown"}) check_name(root_[key]);
  for (const char* key : {"headers", "include_folders", "defines", "files", "prefixes"}) {
    for (const Node& item : reader_.scalars(root_[key])) {
      if (item.scalar.empty() || item.scalar.find_first_of("\r\n") != std::string::npos)
        reader_.diagnostics().error(item.location, "this must be one line of text");
    }
  }
  static_cast<void>(reader_.text(root_["install"]));
  static_cast<void>(reader_.number(root_["largest_size"]));
  check_word(root_["join_first_letter"], {"true", "false"});
  for (const Entry& entry : reader_.map(root_["names"])) check_name(entry.value);
  for (const Entry& entry : reader_.map(root_["leave_out"])) {
    if (reader_.text(entry.value).empty())
      reader_.diagnostics().error(entry.location, "give the reason why it is left out");
  }
  if (const Node& status = root_["status"]) {
    reader_.allow(status, {"type", "success", "codes", "opencl_codes"});
    require(status, "type", "the C type of a status");
    for (const char* key : {"type", "success", "codes"})
      static_cast<void>(reader_.text(status[key]));
    check_word(status["opencl_codes"], {"true", "false"});
  }
  for (const Entry& entry : reader_.map(root_["handles"])) {
    reader_.allow(entry.value, {"destroy"});
    if (reader_.text(entry.value["destroy"]).empty())
      reader_.diagnostics().error(entry.location,
                                  "'destroy' is missing: the function that ends it");
  }
}

void Rules::check_function(const Node& rule) const {
  reader_.allow(rule, {"holds", "command", "check", "parameters", "result"});
  check_word(rule["holds"], element_types());
  check_word(rule["command"], {"true", "false"});
  check_word(rule["check"], {"clfft"});
  for (const Entry& entry : reader_.map(rule["parameters"])) check_parameter(entry.value);
  if (const Node& result = rule["result"]; result.kind == Node::Kind::Scalar) {
    check_word(result, {"value", "text"});
  } else {
    reader_.allow(result, {"role", "owner"});
    check_word(result["role"], {"value", "text"});
    check_word(result["owner"], {"caller", "library"});
  }
}

void Rules::check_parameter(const Node& rule) const {
  const bool is_word = rule.kind == Node::Kind::Scalar;
  check_word(is_word ? rule : rule["role"], {"in", "out", "text", "event", "wait_list", "status"});
  if (is_word) return;
  reader_.allow(rule, {"role", "name", "about", "holds", "access", "count", "length", "optional",
                       "value", "owner"});
  check_name(rule["name"]);
  check_word(rule["holds"], element_types());
  check_word(rule["access"], {"read", "write"});
  check_word(rule["optional"], {"true", "false"});
  check_word(rule["owner"], {"caller", "library"});
  for (const char* key : {"about", "count", "length"}) static_cast<void>(reader_.text(rule[key]));
  if (const Node& value = rule["value"]; value && !parse_number<std::int64_t>(reader_.text(value)))
    reader_.diagnostics().error(value.location, "a fixed value is an integer, and 0 for a pointer");
}

std::vector<const Node*> Rules::matching(const Node& map, const std::string& name) {
  std::vector<const Node*> found;
  for (const Entry& entry : map.entries) {
    if (!matches(entry.key, name)) continue;
    used_.insert(&entry);
    found.push_back(&entry.value);
  }
  return found;
}

Settings Rules::of_function(const std::string& function) {
  Settings settings;
  for (const Node* rule : matching(root_["functions"], function)) settings.add(*rule);
  return settings;
}

Settings Rules::of_parameter(const std::string& function, const std::string& parameter) {
  Settings settings;
  for (const Node* rule : matching(root_["functions"], function)) {
    for (const Node* each : matching((*rule)["parameters"], parameter)) settings.add(*each);
  }
  return settings;
}

Settings Rules::of_result(const std::string& function) {
  Settings settings;
  for (const Node* rule : matching(root_["functions"], function)) settings.add((*rule)["result"]);
  return settings;
}

std::optional<std::string> Rules::why_left_out(const std::string& name) {
  const std::vector<const Node*> found = matching(root_["leave_out"], name);
  return found.empty() ? std::nullopt : std::optional(found.back()->scalar);
}

std::string Rules::short_name(const std::string& name, const std::string& owner) {
  if (const auto chosen = matching(root_["names"], name); !chosen.empty())
    return snake_case(chosen.back()->scalar);
  std::string rest = without_prefix(name, owner);
  for (const std::string& prefix : texts("prefixes")) {
    if (rest.empty()) rest = without_prefix(name, prefix);
  }
  std::vector<std::string> words = split(snake_case(rest.empty() ? name : rest), "_");
  if (root_["join_first_letter"].scalar == "true" && words.size() > 1 && words[0].size() == 1) {
    words[1].insert(0, words[0]);
    words.erase(words.begin());
  }
  return words.empty() ? "unnamed" : join(words, "_");
}

void Rules::report_unused(const std::vector<std::string>& names) const {
  const auto report = [&](const Entry& entry, std::string_view where, bool suggests) {
    if (used_.contains(&entry)) return false;
    reader_.diagnostics().warning(entry.location,
                                  fmt::format("'{}' matches nothing in {}{}", entry.key, where,
                                              suggests ? did_you_mean(entry.key, names) : ""));
    return true;
  };
  for (const char* key : {"names", "leave_out", "functions"}) {
    for (const Entry& entry : root_[key].entries) {
      if (report(entry, "the headers", true)) continue;
      for (const Entry& parameter : entry.value["parameters"].entries)
        report(parameter, "the parameters of " + entry.key, false);
    }
  }
}

}  // namespace clframe::gen::library
