// Decides every name of a module, by one rule for all languages:
//
// 1. A name takes the case that the language has for its kind.
// 2. A keyword, or a name that the module needs for itself, gains `_`. Rust has `r#` for keywords.
// 3. Of names that are now equal, one that has not changed stays, or else the first in the source.
//    The others gain `_2`, `_3` and so on.
//
// The user's names come before those that the module adds, such as `step_async` and `offset`.
#pragma once

#include "kernels/model.hpp"
#include "module_target.hpp"

namespace clframe::gen::kernels {

void assign_names(Module& module, Language language);

}  // namespace clframe::gen::kernels
