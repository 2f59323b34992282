// Gathers a file of OpenCL C and all that it may include, under names that hold no path of this
// machine. Clang reads only these texts, so it sees what a driver will.
#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "support/diagnostics.hpp"
#include "support/embedded.hpp"

namespace clframe::gen::kernels {

/// An include that the preprocessor has reached, and the name that it asked for.
struct Inclusion {
  Location location;
  std::string name;
};

/// An include whose name is made by macros. The module embeds the file that it named here.
struct ComputedInclude {
  std::string operand;
  std::string name;
};

class Embedding {
 public:
  /// Follows every include whose file exists, also under a false `#if`, which a define may turn
  /// true at run time.
  Embedding(const std::filesystem::path& main_file, const std::vector<std::string>& folders,
            Diagnostics& diagnostics);

  /// Embeds the files of the computed includes among these. Says whether that changed a text.
  bool follow(const std::vector<Inclusion>& inclusions);

  /// The main file is first. Each text is UTF-8 with LF line ends, and has its original lines.
  [[nodiscard]] std::vector<SourceFile> files() const;
  [[nodiscard]] const std::vector<ComputedInclude>& computed() const { return computed_; }

 private:
  struct File {
    std::filesystem::path path;
    std::string name;
    std::vector<std::string> lines;
  };

  std::size_t add(const std::filesystem::path& path, const std::filesystem::path& wanted_name);
  /// The embedded name of the file that an include of `includer` leads to.
  std::optional<std::string> resolve(std::size_t includer, const std::string& name, bool is_quoted);
  void follow_literal_includes();

  std::vector<std::filesystem::path> folders_;
  Diagnostics* diagnostics_;
  std::vector<File> files_;
  std::map<std::filesystem::path, std::size_t> by_identity_;
  std::size_t followed_ = 0;
  std::vector<ComputedInclude> computed_;
};

}  // namespace clframe::gen::kernels
