// Updates a tree on disk to hold exactly the files that the emitters made.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "emit/writer.hpp"
#include "support/diagnostics.hpp"

namespace clframe::gen {

struct FileChange {
  enum class Kind : std::uint8_t {
    New,
    Changed,
    Stale,  ///< In a generated folder, but no longer generated.
  };
  Kind kind;
  std::string path;
  const OutputFile* file = nullptr;  ///< Null if stale.
};

/// Reports files that would overwrite each other, also where file names ignore case.
void check_paths(const OutputFiles& files, Diagnostics& diagnostics);

/// How the tree at `root` differs from the files.
std::vector<FileChange> compare_output(const std::filesystem::path& root, const OutputFiles& files);

/// Makes all the changes or, after reporting why, none of them. Touches no other file.
void write_output(const std::filesystem::path& root, const std::vector<FileChange>& changes,
                  Diagnostics& diagnostics);

}  // namespace clframe::gen
