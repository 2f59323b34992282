// What clang is given to read. Nothing else of this machine reaches it.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "support/location.hpp"

namespace clframe::gen::parse {

/// A folder that exists only in memory, and is first on the include path.
inline constexpr std::string_view kIncludeFolder = "/clframe/include/";

struct SourceFile {
  std::string name;        ///< As it is included, such as "CL/cl.h".
  std::string shown_name;  ///< As messages name it.
  std::string text;
};

struct Include {
  std::string name;
  Location location;  ///< Of the rule that asks for it.
};

struct Sources {
  std::vector<SourceFile> files;
  std::vector<Include> includes;
  std::vector<std::string> arguments;
};

/// <stdint.h>, <stddef.h> and <stdbool.h> of the one target that all output describes.
std::vector<SourceFile> standard_headers();
/// The files of runtime/include. The build embeds them.
std::vector<SourceFile> runtime_header_files();

}  // namespace clframe::gen::parse
