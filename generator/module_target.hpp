// Where the commands for users, `kernels` and `library`, write their module.
#pragma once

#include <cstdint>
#include <string>

namespace clframe::gen {

enum class Language : std::uint8_t { Python, Java, Rust };

struct ModuleTarget {
  Language language = Language::Python;
  std::string path;     ///< The file, or for Java the root of the source tree.
  std::string package;  ///< Java's package, which is known to be a legal name.
  bool check = false;   ///< Compare with what is there, and write nothing.
};

}  // namespace clframe::gen
