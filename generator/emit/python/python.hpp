// The Python binding: bindings/python/clframe/_generated.
#pragma once

#include "emit/writer.hpp"
#include "model/api.hpp"

namespace clframe::gen {

OutputFiles emit_python(const Api& api);

}  // namespace clframe::gen
