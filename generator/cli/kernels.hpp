#pragma once

#include "kernels/module.hpp"

namespace clframe::gen::cli {

/// Writes or checks the module for a file of OpenCL C, and returns the exit status.
int run_kernels(const kernels::Request& request, const ModuleTarget& target);

}  // namespace clframe::gen::cli
