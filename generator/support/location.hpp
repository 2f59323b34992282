#pragma once

#include <string>

namespace clframe::gen {

/// A place in an input, for diagnostics only: it never reaches the output. Line 0 is "unknown".
struct Location {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
};

}  // namespace clframe::gen
