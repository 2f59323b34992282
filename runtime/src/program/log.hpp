// The compiler's log, with the names and line numbers of the user's files on every driver.
#pragma once

#include <string>
#include <string_view>

#include "object/object.hpp"

namespace clframe {

/// The first line of every source that the runtime has assembled from files, defines and headers.
inline constexpr std::string_view kAssemblyStart = "#line 1 \"<defines>\"\n";

/// Whether the driver's log for the program counts the lines of the assembled source instead.
bool needs_file_lines(const Object& program);
/// The log of such a program, with each position changed as the source's `#line` directives say.
std::string with_file_lines(const Object& program, std::string_view log);

}  // namespace clframe
