#pragma once

#include <filesystem>
#include <vector>

#include "emit/writer.hpp"
#include "support/diagnostics.hpp"

namespace clframe::gen {

/// Runs every pass and emitter. Gives no files if `diagnostics` has failed.
OutputFiles generate(const std::filesystem::path& headers,
                     const std::vector<std::filesystem::path>& configuration_files,
                     Diagnostics& diagnostics);

}  // namespace clframe::gen
