// The parts of the Rust emitter. Each adds its files to the list.
#pragma once

#include "emit/writer.hpp"
#include "model/c_api.hpp"
#include "model/surface.hpp"

namespace clframe::gen::rust {

void emit_raw(const CApi& raw, OutputFiles& files);
void emit_flat(const CApi& flat, const Surface& surface, OutputFiles& files);
/// Enumerations, records and property lists.
void emit_values(const Surface& surface, OutputFiles& files);
/// Classes, their methods, and the optional parameters of those.
void emit_classes(const Surface& surface, OutputFiles& files);

}  // namespace clframe::gen::rust
