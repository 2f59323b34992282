#include "diff/diff.hpp"

#include <iostream>

#include "cli/commands.hpp"

namespace clframe::gen::cli {

int run_diff(const std::string& old_file, const std::string& new_file) {
  Diagnostics diagnostics;
  const auto difference = diff_apis(old_file, new_file, diagnostics);
  diagnostics.print(std::cerr);
  if (!difference) return kBadUsage;
  std::cout << difference->report;
  return difference->breaks == 0 ? 0 : kFailed;
}

}  // namespace clframe::gen::cli
