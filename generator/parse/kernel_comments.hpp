// The comments of declarations in OpenCL C, as paragraphs of plain text.
#pragma once

#include <clang-c/Index.h>

#include <string>
#include <vector>

namespace clframe::gen::parse {

/// The comment of any style that touches a declaration: just above it, or after a field.
std::vector<std::string> comment_on(CXCursor declaration);
/// The comment that follows a parameter on its line.
std::vector<std::string> comment_after(CXCursor parameter);

}  // namespace clframe::gen::parse
