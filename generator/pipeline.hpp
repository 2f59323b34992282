#pragma once

#include <filesystem>
#include <vector>

#include "emit/writer.hpp"
#include "support/diagnostics.hpp"

namespace clframe::gen {

/// Runs every pass and emitter. The files are fit to write only if no error was reported.
OutputFiles generate(const std::filesystem::path& headers,
                     const std::vector<std::filesystem::path>& configuration_files,
                     Diagnostics& diagnostics);

}  // namespace clframe::gen
