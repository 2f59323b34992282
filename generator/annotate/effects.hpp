// What a function does to its memory and to its queue: the `access` and `effect` rules.
#pragma once

#include <vector>

#include "annotate/catalog.hpp"
#include "annotate/rules.hpp"

namespace clframe::gen {

/// Each of these reads the value of its rule, and reports a word that the rule does not have.
Access read_access(const config::Node& word, const config::Reader& reader);
Effect read_effect(const config::Node& word, const config::Reader& reader);

/// Sets the access of each slot and the effect of each method. `operations` are those of one
/// function, one for each of `rules.forms`.
void assign_effects(std::vector<Operation>& operations, const FunctionRules& rules,
                    const config::Node& config, Catalog& catalog, const config::Reader& reader);

}  // namespace clframe::gen
