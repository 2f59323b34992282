// Writes a module in each language. The definitions are in the languages' folders of `emit`.
#pragma once

#include "emit/writer.hpp"
#include "kernels/model.hpp"

namespace clframe::gen::kernels {

OutputFile python_module(const Module& module);
OutputFile java_module(const Module& module, const std::string& package);
OutputFile rust_module(const Module& module);

/// Each line of a text that ends in LF, with its line end.
std::vector<std::string_view> lines_in(std::string_view text);
/// The summary of a kernel's method: its comment, or a sentence that names the kernel.
std::vector<std::string> summary_of(const Kernel& kernel);
/// The summary of a struct or a union, which ends with its size.
std::vector<std::string> summary_of(const Record& record);
std::vector<std::string> summary_of(const Enum& type);
std::vector<std::string> summary_of(const Field& field);

}  // namespace clframe::gen::kernels
