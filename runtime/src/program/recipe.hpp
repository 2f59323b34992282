// What a program was built from, so that the type probe can build it again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/lazy.hpp"
#include "program/store.hpp"

namespace clframe {

struct NamedText {
  std::string name;
  std::string text;
};

/// One run of the compiler.
struct Unit {
  /// Takes the fingerprint of the files that the compiler may read, so call it before that runs.
  Unit(std::string source, std::string options, std::vector<NamedText> headers = {});

  /// Whether the compiler would surely read the same text now as it did for the program.
  [[nodiscard]] bool is_repeatable() const;
  /// Whether the source and the options are all that the compiler reads.
  [[nodiscard]] bool stands_alone() const;

  std::string source;
  std::string options;
  std::vector<NamedText> headers;

 private:
  std::optional<std::uint64_t> fingerprint_;
};

struct Recipe {
  /// Empty if the program can't be built again, as when one of its parts is a binary.
  std::vector<Unit> units;
  /// Whether the units are compiled and then linked. Otherwise there is one, which is built.
  bool is_linked = false;
  /// The key of the program's entry in the cache; empty if it has none.
  std::string cache_key;
  /// The probe's answers, under the names that they have in that entry.
  Lazy<CacheEntry> types;
};

}  // namespace clframe
