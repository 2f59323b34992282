// What each command of clframe-gen does. Each returns the process's exit status.
#pragma once

#include <string>
#include <vector>

namespace clframe::gen::cli {

inline constexpr int kFailed = 1;
inline constexpr int kBadUsage = 2;

struct GenerateOptions {
  std::string headers;  ///< Empty for the system's.
  std::vector<std::string> configurations;
  std::string out = ".";
  bool check = false;
  bool strict = false;
};

int run_generate(const GenerateOptions& options);
/// Fails on a break. A file that can't be read is bad usage, so that a script can tell them apart.
int run_diff(const std::string& old_file, const std::string& new_file);

}  // namespace clframe::gen::cli
