#pragma once

#include "model/c_api.hpp"
#include "parse/outline.hpp"
#include "parse/types.hpp"

namespace clframe::gen::parse {

/// Adds the types, functions and C enumerators of the bound headers to `api`, and their names to
/// `types`. Warns about each declaration that it has to leave out.
void read_declarations(const Unit& unit, const Outlines& outlines, TypeReader& types, CApi& api,
                       Diagnostics& diagnostics);

Outlines outline_files(const Unit& unit);

}  // namespace clframe::gen::parse
