// The parts of the Python emitter. Each gives whole modules of clframe._generated.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "emit/writer.hpp"
#include "model/api.hpp"

namespace clframe::gen::python {

/// A module that has its notice and its docstring.
Writer begin_module(std::string_view summary);
OutputFile end_module(std::string_view name, const Writer& out);
/// The two blank lines before a top-level class or function.
void separate(Writer& out);

enum class Layer : std::uint8_t { Raw, Flat };

/// The constants, the types and the functions of a C API, as three modules.
OutputFiles c_modules(const CApi& api, Layer layer);
OutputFile enums_module(const Surface& surface);
OutputFile records_module(const Surface& surface);
OutputFile classes_module(const Surface& surface);

}  // namespace clframe::gen::python
