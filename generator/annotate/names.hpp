// The one rule that names a method in every language.
#pragma once

#include <string>

#include "annotate/catalog.hpp"

namespace clframe::gen {

/// Returns `chosen` if it is not empty. Otherwise the name is the function's words without "cl",
/// "enqueue", "get", a leading `dropped` and the receiver's class. The vendor's suffix follows,
/// unless the class's name has it.
std::string method_name(const Operation& operation, const std::string& chosen,
                        const std::string& dropped, Catalog& catalog);

/// Puts a word into a method's name, before any "_with_" and its vendor's mark.
std::string with_word(const std::string& name, const std::string& word, const Index& index);

}  // namespace clframe::gen
