// The emitters of a library's module, and the wording that they share.
#pragma once

#include "emit/writer.hpp"
#include "library/model.hpp"

namespace clframe::gen::library {

OutputFile emit_python(const Module& module);
OutputFile emit_java(const Module& module, const std::string& package);
OutputFile emit_rust(const Module& module);

/// The first paragraph of a function's documentation.
std::string summary(const Function& function, bool is_async);
std::string summary(const HandleType& handle);
/// The function's description in pieces that each fit a line, for a string literal.
std::vector<std::string> description_lines(const Function& function);

inline constexpr const char* kWaitForComment = "Events that must end before the command starts.";

}  // namespace clframe::gen::library
