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

}  // namespace

void migrate_from_format_1(Node& configuration, Diagnostics& diagnostics) {
  const Node added = parse_yaml(format_1_rules().text, format_1_rules().shown_name, diagnostics);
  const auto own = std::ranges::find(configuration.entries, "functions", &Entry::key);
  if (own == configuration.entries.end()) {
    configuration.entries.push_back(added.entries.front());
  } else if (!own->value) {
    own->value = added["functions"];
  } else if (own->value.kind == Node::Kind::Map) {
    // Merging by key would move some of the user's entries, and their order is their precedence.
    const std::vector<Entry>& rules = added["functions"].entries;
    own->value.entries.insert(own->value.entries.begin(), rules.begin(), rules.end());
  }
}

bool is_from_migration(const Location& location) {
  return location.file == format_1_rules().shown_name;
}

}  // namespace clframe::gen::config
