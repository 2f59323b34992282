// What each command of clframe-gen does. Each returns the process's exit status.
#pragma once

#include <string>
#include <vector>

#include "pipeline.hpp"

namespace clframe::gen::cli {

inline constexpr int kFailed = 1;
inline constexpr int kBadUsage = 2;

/// The options that say what the generator reads.
struct Input {
  std::string headers;  ///< Empty to use the system's headers.
  std::vector<std::string> configurations;
  bool strict = false;
};

struct GenerateOptions {
  std::string out = ".";
  bool check = false;
};

int run_generate(const Input& input, const GenerateOptions& options);
/// Prints what one stage of the generator makes, and writes no file.
int run_dump(const Input& input, Stage stage);
/// Fails on a break. A file that can't be read is bad usage, so that a script can tell them apart.
int run_diff(const std::string& old_file, const std::string& new_file);

}  // namespace clframe::gen::cli
