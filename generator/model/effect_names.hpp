// The words for the model's enumerations in api.json and in dumps. A default has the empty word.
#pragma once

#include <array>

#include "model/surface.hpp"

namespace clframe::gen {

inline const char* word_for(Access access) {
  return std::array{"", "read", "write"}.at(static_cast<std::size_t>(access));
}

inline const char* word_for(Effect effect) {
  return std::array{"", "flush", "finish", "map", "unmap"}.at(static_cast<std::size_t>(effect));
}

inline const char* word_for(Elements elements) {
  return std::array{"", "sum", "index", "chosen"}.at(static_cast<std::size_t>(elements));
}

inline const char* word_for(Needs needs) {
  return std::array{"", "numbers", "ordered", "keys"}.at(static_cast<std::size_t>(needs));
}

}  // namespace clframe::gen
