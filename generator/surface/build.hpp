// From parsed headers and the configuration to the model that emitters read.
#pragma once

#include "config/node.hpp"
#include "model/api.hpp"

namespace clframe::gen {

/// The result is only fit to emit if no error was reported.
Api build_api(CApi raw, const CApi& runtime, const config::Node& config, Diagnostics& diagnostics);

}  // namespace clframe::gen
