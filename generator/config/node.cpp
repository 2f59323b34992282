#include "config/node.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "support/number.hpp"
#include "support/text.hpp"

namespace clframe::gen::config {
namespace {

const Node& null_node() {
  static const Node node;
  return node;
}

void report_shape(Diagnostics& diagnostics, const Node& node, std::string_view expected) {
  if (!node) return;
  std::string found = node.kind == Node::Kind::Map ? "a map" : "a list";
  if (node.kind == Node::Kind::Scalar) found = fmt::format("'{:.80}'", node.scalar);
  diagnostics.error(node.location, fmt::format("expected {}, found {}", expected, found));
}

}  // namespace

const Node& Node::operator[](std::string_view key) const {
  const auto found = std::ranges::find(entries, key, &Entry::key);
  return found == entries.end() ? null_node() : found->value;
}

void Reader::allow(const Node& node, std::initializer_list<std::string_view> known) const {
  for (const Entry& entry : map(node)) {
    if (std::ranges::find(known, entry.key) != known.end()) continue;
    const std::vector<std::string> names(known.begin(), known.end());
    std::string hint = did_you_mean(entry.key, names);
    if (hint.empty()) hint = "; the keys here are " + join(names, ", ");
    diagnostics_->error(entry.location, fmt::format("unknown key '{:.80}'{}", entry.key, hint));
  }
}

const std::vector<Entry>& Reader::map(const Node& node) const {
  if (node.kind != Node::Kind::Map) report_shape(*diagnostics_, node, "a map");
  return node.entries;
}

const std::vector<Node>& Reader::sequence(const Node& node) const {
  if (node.kind != Node::Kind::Sequence) report_shape(*diagnostics_, node, "a list");
  return node.items;
}

std::string Reader::text(const Node& node) const {
  if (node.kind != Node::Kind::Scalar) report_shape(*diagnostics_, node, "text");
  return node.scalar;
}

std::vector<std::string> Reader::texts(const Node& node) const {
  std::vector<std::string> result;
  for (const Node& item : scalars(node)) result.push_back(item.scalar);
  return result;
}

std::vector<std::reference_wrapper<const Node>> Reader::scalars(const Node& node) const {
  if (node.kind == Node::Kind::Scalar) return {node};
  std::vector<std::reference_wrapper<const Node>> result;
  for (const Node& item : sequence(node)) {
    if (item.kind == Node::Kind::Scalar) {
      result.emplace_back(item);
    } else if (item) {
      report_shape(*diagnostics_, item, "text");
    } else {
      diagnostics_->error(item.location, "this item of the list is empty");
    }
  }
  return result;
}

std::optional<bool> Reader::boolean(const Node& node) const {
  const std::string word = lower_case(node.scalar);
  if (word == "true" || word == "false") return word == "true";
  report_shape(*diagnostics_, node, "true or false");
  return std::nullopt;
}

std::optional<std::uint64_t> Reader::number(const Node& node) const {
  const bool hex = node.scalar.starts_with("0x");
  const std::string_view digits = std::string_view(node.scalar).substr(hex ? 2 : 0);
  if (const auto value = parse_number<std::uint64_t>(digits, hex ? 16 : 10)) return value;
  report_shape(*diagnostics_, node, "a whole number that fits 64 unsigned bits");
  return std::nullopt;
}

}  // namespace clframe::gen::config
