// The words for an access and an effect in api.json and in dumps. `None` has the empty word.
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

}  // namespace clframe::gen
