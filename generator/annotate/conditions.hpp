// The `when_present` section of opencl.yaml: rules for what only some releases of the headers have.
#pragma once

#include "config/node.hpp"
#include "model/c_api.hpp"

namespace clframe::gen {

/// Adds the rules of each condition that the headers meet to the configuration's other sections.
void add_conditional_rules(config::Node& configuration, const CApi& api, Diagnostics& diagnostics);

}  // namespace clframe::gen
