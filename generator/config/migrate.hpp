// Brings a configuration of an older format up to date.
#pragma once

#include "config/node.hpp"

namespace clframe::gen::config {

/// Adds the rules that a configuration of format 1 could not state, below all of its own.
void migrate_from_format_1(Node& configuration, Diagnostics& diagnostics);

/// Whether a migration added the rule at this location. The user can't edit such a rule, so it is
/// never reported for matching nothing or for not fitting.
bool is_from_migration(const Location& location);

}  // namespace clframe::gen::config
