// The program cache's folder. Nothing here fails: without an entry, the program is built.
//
// An entry is a file named after its key's hash. It holds "clframe program\n", the format version,
// the number of parts, each part's size and bytes, and a checksum of all that; numbers are 64 bits,
// little-endian. The first part is the key. The others are a name and its value in turn, sorted by
// name. An entry of any other format version counts as missing, and is replaced.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>

namespace clframe {

/// Named values: the binaries, and what the driver said of the program.
using CacheEntry = std::map<std::string, std::string>;

class ProgramStore {
 public:
  /// Opens the cache. Gives nothing unless there is a folder that only this user can write to.
  static std::optional<ProgramStore> open();

  /// Reads the key's entry. The result is empty if that is missing or damaged.
  [[nodiscard]] CacheEntry load(const std::string& key) const;
  void save(const std::string& key, const CacheEntry& entry) const;
  /// Adds values to the key's entry, if it has one.
  void extend(const std::string& key, const CacheEntry& values) const;

 private:
  explicit ProgramStore(std::filesystem::path folder) : folder_(std::move(folder)) {}

  [[nodiscard]] std::filesystem::path path_of(const std::string& key) const;
  void evict() const;

  std::filesystem::path folder_;
};

}  // namespace clframe
