// Makes one text of a source, its defines and its includes. Drivers split options in different
// ways, so names and values never go through them. The text is also all that the cache, the type
// probe and a second build need, whatever happens to the files.
//
// No condition is evaluated. Each include is put in its place, and one that can't be becomes an
// `#error`, so it fails the build only if the compiler reaches it. `#line` keeps the files'
// numbers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "program/recipe.hpp"

namespace clframe {

struct SourceParts {
  std::string options;
  std::vector<NamedText> defines;
  std::vector<NamedText> headers;
};

struct Assembly {
  std::string source;
  std::string options;
};

/// Throws for a define or a header that is not valid.
Assembly assemble_text(std::string_view source, const SourceParts& parts);
/// Also throws if the file can't be read.
Assembly assemble_file(std::string_view path, const SourceParts& parts);

}  // namespace clframe
