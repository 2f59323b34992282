// Decides a library's module from its header and its rules.
#pragma once

#include "library/model.hpp"
#include "library/rules.hpp"

namespace clframe::gen::library {

/// Warns about each function that it leaves out, unless the rules give the reason.
Module bind_module(const Header& header, Rules& rules, Diagnostics& diagnostics);

}  // namespace clframe::gen::library
