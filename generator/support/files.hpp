// Reading whole files.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "support/diagnostics.hpp"

namespace clframe::gen {

/// The bytes of a file, or nothing after reporting why not. Reads no more than the limit allows.
std::optional<std::string> read_file(const std::filesystem::path& path, std::size_t limit_mebibytes,
                                     Diagnostics& diagnostics);

/// The line and column of a byte.
Location locate(const std::string& file, std::string_view text, std::size_t offset);

}  // namespace clframe::gen
