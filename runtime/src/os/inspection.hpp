// What `doctor` asks about this process and its libraries.
#pragma once

#include <string>
#include <vector>

namespace clframe::os {

/// Windows lists its drivers in the registry, and macOS has no ICD loader of its own.
#if defined(_WIN32) || defined(__APPLE__)
inline constexpr bool kHasIcdFiles = false;
#else
inline constexpr bool kHasIcdFiles = true;
#endif

/// Every environment variable, as NAME=VALUE.
std::vector<std::string> all_variables();
/// The path of this process's program; empty if the system does not tell.
std::string own_program();
/// The path of the library or program that holds an address; empty if the system does not tell.
std::string file_holding(const void* address);

}  // namespace clframe::os
