// The one rule that names a method in every language.
#pragma once

#include <string>

#include "annotate/catalog.hpp"

namespace clframe::gen {

/// The function's words without "cl", "enqueue", "get", a leading `dropped`, and the receiver's own
/// name; or `chosen`, if that is not empty. A vendor's mark follows unless the class has it.
std::string method_name(const Operation& operation, const std::string& chosen,
                        const std::string& dropped, Catalog& catalog);

/// Puts a word into a method's name, before any "_with_" and its vendor's mark.
std::string with_word(const std::string& name, const std::string& word, const Index& index);

}  // namespace clframe::gen
