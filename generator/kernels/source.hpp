// The text that a module builds. It includes the user's file, and then has the driver's compiler
// check each signature and layout that the module relies on. So no macro can change one unnoticed,
// whether it is a define given at run time or the driver's own.
//
// runtime/src/program/module.hpp describes what the runtime reads in it.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "kernels/embedding.hpp"
#include "kernels/model.hpp"

namespace clframe::gen::kernels {

/// The lines that define each NAME or NAME=VALUE, unless it is given at run time, and that include
/// the main file.
std::string prologue(const std::vector<std::string>& defines, const std::string& main_file);

/// `standard` is empty for the driver's default. `macros` are those that the user's files define.
std::string module_source(const Module& module, const std::string& standard,
                          const std::string& prologue, const std::set<std::string>& macros,
                          const std::vector<ComputedInclude>& computed);

}  // namespace clframe::gen::kernels
