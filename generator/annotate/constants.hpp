// Which set of values each constant is in, and the type that it is used as.
#pragma once

#include "config/node.hpp"
#include "model/c_api.hpp"
#include "model/headings.hpp"

namespace clframe::gen {

/// Sets each constant's group and type from its heading, and from the `constants` section.
void group_constants(CApi& api, const Headings& headings, const config::Node& section,
                     Diagnostics& diagnostics);

}  // namespace clframe::gen
