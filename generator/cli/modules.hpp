// What `kernels` and `library` share on the command line.
#pragma once

#include <string>
#include <vector>

#include "emit/writer.hpp"
#include "module_target.hpp"
#include "support/diagnostics.hpp"

namespace clframe::gen::cli {

/// Says what is wrong with the name of a Java package, or returns an empty string.
std::string package_problem(const std::string& name);

/// Ends a command: unless `diagnostics` has an error, writes the module whole or not at all, or
/// checks it. Prints the diagnostics, and returns the exit status.
///
/// For Java, each file's path is its name in the package's folder. Python and Rust have one file,
/// whose path is ignored. No other file is touched, and only a module is overwritten.
int deliver_module(const ModuleTarget& target, OutputFiles files,
                   const std::vector<std::string>& inputs, Diagnostics& diagnostics);

}  // namespace clframe::gen::cli
