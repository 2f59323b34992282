// The options of a build, a compilation or a link, which drivers parse with little care.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "driver/platform.hpp"

namespace clframe {

/// The option that makes a driver tell the names and types of kernels' parameters.
inline constexpr std::string_view kArgumentInfo = "-cl-kernel-arg-info";

/// The text to give to `function`, which builds, compiles or links. Line ends and tabs between
/// options become spaces. Building and compiling also get the option that makes the driver tell
/// the types of kernels' parameters.
///
/// Throws for text that crashes a driver or swallows the next option: a switch without its value,
/// an unclosed quote, or a word that belongs to no switch.
std::string driver_options(const Platform& platform, Fn function, std::string_view options);

/// The folders in which the options tell the compiler to look for includes, in its order.
std::vector<std::string> include_folders(std::string_view options);
/// The files that the options tell the compiler to read before the source.
std::vector<std::string> forced_includes(std::string_view options);

}  // namespace clframe
