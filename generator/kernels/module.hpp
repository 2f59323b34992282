// The stages of `clframe-gen kernels`.
#pragma once

#include <string>
#include <vector>

#include "emit/writer.hpp"
#include "module_target.hpp"
#include "support/diagnostics.hpp"

namespace clframe::gen::kernels {

struct Request {
  std::string file;
  std::vector<std::string> include_folders;
  std::vector<std::string> defines;  ///< Each is NAME or NAME=VALUE.
  std::string standard;              ///< Such as "CL2.0"; empty for the oldest that compiles.
};

struct Generated {
  OutputFiles files;                ///< Empty after an error.
  std::vector<std::string> inputs;  ///< The paths of the files that were read.
};

/// Says what is wrong with the text of a -D option, or returns an empty string.
std::string define_problem(const std::string& define);

Generated generate(const Request& request, const ModuleTarget& target, Diagnostics& diagnostics);

}  // namespace clframe::gen::kernels
