// Finds and reads the file that an include names, among headers in memory or on disk.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "program/directives.hpp"
#include "program/recipe.hpp"

namespace clframe {

/// A header in memory has a path too, which is its name.
struct Place {
  std::filesystem::path path;
  bool is_in_memory = false;
};

struct Source {
  Source(std::string plain_text, std::size_t number);

  /// Has plain lines.
  std::string text;
  Outline outline;
  /// The macro that stands for its `#pragma once`; empty if it has none.
  std::string once;
  /// A macro that it defines before anything else, and that makes a compiler skip all of it. That
  /// is its include guard or `once`. Empty if it has none.
  std::string guard;
};

class IncludeSearch {
 public:
  /// `home` is the main file's folder. Throws if a header has no name, or that of another.
  IncludeSearch(std::filesystem::path home, const std::vector<NamedText>& headers,
                const std::vector<std::string>& folders);

  /// Where the operand of an include leads, which is a name in quotes or in angle brackets.
  [[nodiscard]] std::optional<Place> find(std::string_view operand, const Place& includer) const;
  /// The folders on disk that `find` looks in, in its order.
  [[nodiscard]] std::vector<std::filesystem::path> folders_for(std::string_view operand,
                                                               const Place& includer) const;
  /// Gives the same object for all the places of one file. Throws if that can't be read.
  const Source& read(const Place& place);

 private:
  std::filesystem::path home_;
  std::vector<std::filesystem::path> folders_;
  std::map<std::filesystem::path, Source> headers_;
  std::map<std::string, Source> files_;
};

}  // namespace clframe
