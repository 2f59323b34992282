#pragma once

#include "emit/writer.hpp"
#include "model/api.hpp"

namespace clframe::gen {

/// It goes up only when a reader of the last format could misread the file.
inline constexpr int kApiJsonFormat = 1;

/// bindings/api.json, as docs/api-json.md describes it.
OutputFiles emit_api_json(const Api& api);

}  // namespace clframe::gen
