// Files that the build compiles into the generator, so that an installed copy needs no checkout.
#pragma once

#include <string>
#include <vector>

namespace clframe::gen {

struct SourceFile {
  std::string name;        ///< The name by which it is included, such as "CL/cl.h".
  std::string shown_name;  ///< The name that messages give it.
  std::string text;
};

/// Returns the headers in runtime/include.
std::vector<SourceFile> runtime_header_files();
/// Returns the YAML files in generator/libraries, sorted by name.
std::vector<SourceFile> library_files();
/// Returns the YAML files in generator/descriptions, sorted by name.
std::vector<SourceFile> description_files();
/// Returns the YAML files in generator/config/migrations, sorted by name.
std::vector<SourceFile> migration_files();
/// Returns the headers that declare OpenCL C, from the clang that the generator was built with.
std::vector<SourceFile> clang_header_files();

}  // namespace clframe::gen
