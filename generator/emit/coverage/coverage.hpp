#pragma once

#include "emit/writer.hpp"
#include "model/api.hpp"

namespace clframe::gen {

/// docs/coverage.md: how much of the headers each layer binds.
OutputFiles emit_coverage(const Api& api);

}  // namespace clframe::gen
