// Runs the stages of the generator in order.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "config/node.hpp"
#include "emit/writer.hpp"
#include "model/api.hpp"
#include "support/diagnostics.hpp"

namespace clframe::gen {

enum class Stage : std::uint8_t { Config, Parse, Annotate, Surface, Lower, Emit };

/// What the stages have made. The members for stages that did not run are empty.
struct Results {
  config::Node configuration;
  /// The parser sets `raw`. The annotate, surface and lower stages run together, and set the rest.
  Api api;
  OutputFiles files;
};

/// Runs the stages up to and including `last`. Use the results only if no error was reported.
Results run_stages(Stage last, const std::filesystem::path& headers,
                   const std::vector<std::filesystem::path>& configuration_files,
                   Diagnostics& diagnostics);

}  // namespace clframe::gen
