// What changed between two api.json files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>

#include "support/diagnostics.hpp"

namespace clframe::gen {

struct ApiDifference {
  std::string report;  ///< Its last line has the counts.
  std::size_t breaks = 0;
};

/// Gives nothing, after reporting why, if a file is not an api.json that this version can read.
std::optional<ApiDifference> diff_apis(const std::filesystem::path& old_file,
                                       const std::filesystem::path& new_file,
                                       Diagnostics& diagnostics);

}  // namespace clframe::gen
