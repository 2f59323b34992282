// Finds the OpenCL headers that the `headers` section names.
#pragma once

#include <filesystem>
#include <optional>

#include "config/node.hpp"
#include "model/c_api.hpp"
#include "parse/sources.hpp"

namespace clframe::gen::parse {

struct HeaderSet {
  Sources sources;
  std::size_t core_includes = 0;  ///< How many of the first includes are the core API.
  std::vector<Version> versions;  ///< The targets that the headers allow, ascending. Never empty.
  std::string version_file;  ///< The header that chooses the version. Its macros are not constants.
};

/// Gives nothing, after reporting why, if a header is missing.
std::optional<HeaderSet> find_headers(const std::filesystem::path& folder,
                                      const config::Node& section, Diagnostics& diagnostics);

/// Returns the compiler argument that makes the headers declare one version of OpenCL.
std::string target_argument(const Version& version);

}  // namespace clframe::gen::parse
