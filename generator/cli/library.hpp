// `clframe-gen library`, which binds a C library that takes OpenCL's handles.
#pragma once

#include <string>
#include <vector>

#include "module_target.hpp"

namespace clframe::gen::cli {

struct LibraryOptions {
  std::string library;  ///< The name of one that ships with the generator, or a YAML file.
  std::vector<std::string> include_folders;
  ModuleTarget target;
};

int run_library(const LibraryOptions& options);

}  // namespace clframe::gen::cli
