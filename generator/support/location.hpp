#pragma once

#include <string>

namespace clframe::gen {

/// A place in an input file, for messages and dumps. It never reaches a generated file. Line 0
/// stands for an unknown line.
struct Location {
  std::string file;
  unsigned line = 0;
  unsigned column = 0;
};

}  // namespace clframe::gen
