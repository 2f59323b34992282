// The statements of a generated operation: check and convert, call the driver, give the result.
#pragma once

#include "emit/writer.hpp"
#include "model/api.hpp"
#include "model/shim.hpp"

namespace clframe::gen::c {

/// An info function's body answers whatever `spec` describes.
void write_body(Writer& out, const Operation& operation, const Api& api);

}  // namespace clframe::gen::c
