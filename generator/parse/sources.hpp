// The files and arguments that clang is given. It reads no other file unless the configuration
// names a folder.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/embedded.hpp"
#include "support/location.hpp"

namespace clframe::gen::parse {

/// A folder that exists only in memory, and is first on the include path.
inline constexpr std::string_view kIncludeFolder = "/clframe/include/";

struct Include {
  std::string name;
  Location location;  ///< Where the configuration asks for this header.
};

struct Sources {
  std::vector<SourceFile> files;
  std::vector<Include> includes;
  std::vector<std::string> arguments;
  bool checks_bodies = false;  ///< Whether clang compiles the bodies of functions too.
};

/// Returns our own <stdint.h>, <stddef.h> and <stdbool.h>, which describe 64-bit Linux on every
/// host.
std::vector<SourceFile> standard_headers();

}  // namespace clframe::gen::parse
