// The Rust emitter: everything under bindings/rust/src/generated.
#pragma once

#include "emit/writer.hpp"
#include "model/api.hpp"

namespace clframe::gen {

OutputFiles emit_rust(const Api& api);

}  // namespace clframe::gen
