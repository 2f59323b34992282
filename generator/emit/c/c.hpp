// The generated half of the runtime: its public header, its view of OpenCL, its tables and the
// shim.
#pragma once

#include <string>
#include <string_view>

#include "emit/writer.hpp"
#include "model/api.hpp"

namespace clframe::gen {

OutputFiles emit_c(const Api& api);

namespace c {

OutputFile public_header(const Api& api);
OutputFile opencl_declarations(const Api& api);
OutputFiles tables(const Api& api);
OutputFile packed_entries(const CApi& flat);
OutputFiles shim(const Api& api);

/// A writer that starts with the notice.
Writer new_file();
/// A C string literal that holds any bytes.
std::string literal(std::string_view text);
/// Writes a documentation comment that no text can break out of, with a `@param` line for each of
/// the parameters that has a description.
void comment(Writer& out, std::string_view text, const std::vector<Parameter>& parameters = {});
/// A variable or field of this type.
std::string declare(const CType& type, const std::string& name);
/// Writes a function's result, name and parameters, between `before` and `after`.
void prototype(Writer& out, std::string_view before, const CFunction& function,
               std::string_view after);

}  // namespace c
}  // namespace clframe::gen
