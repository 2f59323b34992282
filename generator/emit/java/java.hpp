#pragma once

#include "emit/writer.hpp"
#include "model/api.hpp"

namespace clframe::gen {

/// The generated part of the module org.clframe: its raw, flat and object layers.
OutputFiles emit_java(const Api& api);

}  // namespace clframe::gen
