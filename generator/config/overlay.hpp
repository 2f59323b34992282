#pragma once

#include "config/node.hpp"

namespace clframe::gen::config {

/// Merges `overlay` into `base`: maps merge by key, sequences are appended, and a scalar replaces.
void lay_over(Node& base, Node overlay);

}  // namespace clframe::gen::config
