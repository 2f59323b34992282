// Where ICD loaders look for drivers.
#pragma once

#include <string>
#include <vector>

namespace clframe::doctor {

/// An .icd file or a variable, with the driver's library that it names, or else a problem.
struct IcdEntry {
  std::string origin;
  std::string library;
  std::string problem;
  bool is_file = false;
};

/// `loader` is the loader's path, or empty if there is none.
std::vector<IcdEntry> find_icd_entries(const std::string& loader);

}  // namespace clframe::doctor
