// Prints the result of a stage as text, for `clframe-gen dump`. The text is for people, so its form
// may change; api.json is for programs.
#pragma once

#include <string>

#include "pipeline.hpp"

namespace clframe::gen {

/// Returns the same text on every machine, since it names each input file without its folder.
std::string dump(Stage stage, const Results& results);

/// The parts of `dump` that have a file of their own.
void dump_operations(Writer& out, const Api& api);
void dump_surface(Writer& out, const Surface& surface);

/// Spells a type of the object layer, such as "list of Event".
std::string dump_type(const Type& type);
/// Returns a comment that says where something was written, such as "  # cl.h:912".
std::string dump_place(const Location& location);

}  // namespace clframe::gen
