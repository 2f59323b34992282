// The parts of the Java emitter. Each appends its files.
#pragma once

#include "emit/writer.hpp"
#include "model/api.hpp"

namespace clframe::gen::java {

/// org.clframe.raw
void emit_raw(const CApi& api, OutputFiles& files);
/// org.clframe.abi
void emit_flat(const Api& api, OutputFiles& files);
/// The enumerations, records and property lists of org.clframe.
void emit_value_types(const Surface& surface, OutputFiles& files);
/// The classes of org.clframe.
void emit_classes(const Surface& surface, OutputFiles& files);

}  // namespace clframe::gen::java
