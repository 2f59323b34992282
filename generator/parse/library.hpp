// Reads the headers of another library.
#pragma once

#include <filesystem>

#include "library/header.hpp"
#include "library/rules.hpp"

namespace clframe::gen::parse {

/// Looks for the headers in `folders`, and then in the system's. Reports those that are missing or
/// don't compile.
library::Header library_header(const library::Rules& rules,
                               const std::vector<std::filesystem::path>& folders,
                               Diagnostics& diagnostics);

}  // namespace clframe::gen::parse
