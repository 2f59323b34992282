// Converts clang's types and comments for a library's header.
#pragma once

#include "library/header.hpp"
#include "library/rules.hpp"
#include "parse/unit.hpp"

namespace clframe::gen::parse {

/// Unlike `TypeReader`, this keeps enumerations, the const of a handle, and every typedef's name.
/// It adds the enumerations that it meets to the header.
library::HeaderType library_type(CXType type, const library::Rules& rules, library::Header& header);

/// The comment above or beside a declaration, on one line.
std::string comment_of(CXCursor declaration);
/// What a comment says before Doxygen's first block about a parameter or the result.
std::string summary_of(const std::string& comment);
/// What Doxygen's block about this parameter says.
std::string parameter_comment(const std::string& comment, const std::string& name);

}  // namespace clframe::gen::parse
