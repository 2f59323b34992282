// From the text of one YAML file to a tree. The only code that sees yaml-cpp.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "config/node.hpp"

namespace clframe::gen::config {

inline constexpr std::size_t kMostMebibytes = 1;
inline constexpr std::size_t kMostDepth = 32;
/// The next two limits count an alias as everything that it expands to.
inline constexpr std::size_t kMostNodes = 100'000;
inline constexpr std::size_t kMostTextBytes = 4'000'000;

/// Gives a null node, after reporting why, if the text is not YAML or is past a limit.
Node parse_yaml(std::string_view bytes, const std::string& file, Diagnostics& diagnostics);

}  // namespace clframe::gen::config
