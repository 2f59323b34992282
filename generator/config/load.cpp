#include <fmt/core.h>

#include <ranges>
#include <unordered_map>

#include "config/migrate.hpp"
#include "config/node.hpp"
#include "config/overlay.hpp"
#include "config/yaml.hpp"
#include "support/files.hpp"

namespace clframe::gen::config {
namespace {

constexpr std::uint64_t kFormat = 2;

/// Turns a scalar into a list of one, since a single value may be written without brackets.
void make_list(Node& node) {
  if (node.kind != Node::Kind::Scalar) return;
  Node list{Node::Kind::Sequence, node.location};
  list.items.push_back(std::move(node));
  node = std::move(list);
}

bool is_header_list(std::string_view key) {
  return key == "vendor" || key == "system_folders" || key == "defines";
}

void check_top_level(const Node& root, const Reader& reader) {
  reader.allow(root, {"format", "headers", "extensions", "constants", "classes", "enumerations",
                      "records", "property_lists", "parameters", "functions", "queries",
                      "signature_breaks", "reserved_names", "descriptions", "when_present"});
  const auto format = reader.number(root["format"]);
  if (format && (*format < 1 || *format > kFormat)) {
    reader.diagnostics().error(
        root["format"].location,
        fmt::format("this is format {}, and clframe-gen reads formats 1 to {}", *format, kFormat));
  }
}

}  // namespace

void lay_over(Node& base, Node overlay) {
  if (!overlay) return;
  if (base.kind == Node::Kind::Sequence) make_list(overlay);
  if (overlay.kind == Node::Kind::Sequence) make_list(base);
  if (base.kind != overlay.kind || base.kind == Node::Kind::Scalar) {
    base = std::move(overlay);
    return;
  }
  for (Node& item : overlay.items) base.items.push_back(std::move(item));
  std::unordered_map<std::string, std::size_t> positions;
  for (const Entry& entry : base.entries) positions.emplace(entry.key, positions.size());
  for (Entry& entry : overlay.entries) {
    if (const auto found = positions.find(entry.key); found != positions.end()) {
      if (is_header_list(entry.key)) make_list(entry.value);
      lay_over(base.entries[found->second].value, std::move(entry.value));
    } else {
      base.entries.push_back(std::move(entry));
    }
  }
}

Node load(const std::vector<std::filesystem::path>& files, Diagnostics& diagnostics) {
  const Reader reader(diagnostics);
  std::vector<Node> layers;
  // The files are read from the last to the first, so that one that is replaced is never opened.
  for (const std::filesystem::path& file : std::views::reverse(files)) {
    const std::size_t reported = diagnostics.entries().size();
    const auto text = read_file(file, kMostMebibytes, diagnostics);
    Node root = text ? parse_yaml(*text, file.string(), diagnostics) : Node{};
    if (!root && diagnostics.entries().size() == reported) {
      diagnostics.error({file.string(), 1, 1}, "the file holds no configuration");
    }
    check_top_level(root, reader);
    layers.push_back(std::move(root));
    if (layers.back()["format"]) break;
  }
  Node merged;
  for (Node& layer : std::views::reverse(layers)) {
    if (layer.kind != Node::Kind::Map) return {};
    lay_over(merged, std::move(layer));
  }
  if (reader.number(merged["format"]) == 1U) migrate_from_format_1(merged, diagnostics);
  return merged;
}

}  // namespace clframe::gen::config
