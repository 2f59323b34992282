#include "config/migrate.hpp"

#include <algorithm>

#include "config/yaml.hpp"
#include "support/embedded.hpp"

namespace clframe::gen::config {
namespace {

const SourceFile& format_1_rules() {
  static const SourceFile file = migration_files().front();
  return file;
}

/// Puts the section's entries before those that the configuration has in it.
void lay_under(Node& configuration, const Entry& section) {
  const auto own = std::ranges::find(configuration.entries, section.key, &Entry::key);
  if (own == configuration.entries.end()) {
    configuration.entries.push_back(section);
  } else if (!own->value) {
    own->value = section.value;
  } else if (own->value.kind == Node::Kind::Map) {
    // Merging by key would move some of the user's entries, and their order is their precedence.
    const std::vector<Entry>& rules = section.value.entries;
    own->value.entries.insert(own->value.entries.begin(), rules.begin(), rules.end());
  }
}

}  // namespace

void migrate_from_format_1(Node& configuration, Diagnostics& diagnostics) {
  const Node added = parse_yaml(format_1_rules().text, format_1_rules().shown_name, diagnostics);
  for (const Entry& section : added.entries) lay_under(configuration, section);
}

bool is_from_migration(const Location& location) {
  return location.file == format_1_rules().shown_name;
}

}  // namespace clframe::gen::config
