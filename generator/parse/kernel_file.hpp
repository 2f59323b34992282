// Compiles a file of OpenCL C, and reads its kernels. This header hides libclang.
#pragma once

#include <memory>
#include <set>
#include <string>
#include <vector>

#include "kernels/embedding.hpp"
#include "kernels/model.hpp"
#include "parse/sources.hpp"

namespace clframe::gen::parse {

class Unit;

/// How to compile OpenCL C.
struct Dialect {
  std::string standard;  ///< "CL1.2", "CL2.0" or "CL3.0".
  /// Whether to declare the functions of vendors' extensions too, which takes much longer.
  bool has_vendor_functions = false;
};

class KernelFile {
 public:
  /// Compiles `source`, which can include each of `files` by its name, for a 64-bit device that has
  /// every extension.
  KernelFile(const SourceFile& source, std::vector<SourceFile> files, const Dialect& dialect);
  KernelFile(const KernelFile&) = delete;
  KernelFile& operator=(const KernelFile&) = delete;
  KernelFile(KernelFile&&) = delete;
  KernelFile& operator=(KernelFile&&) = delete;
  ~KernelFile();

  [[nodiscard]] std::vector<Diagnostics::Entry> errors() const;
  [[nodiscard]] std::vector<kernels::Inclusion> inclusions() const;
  /// The names of the macros that the source and its files define.
  [[nodiscard]] std::set<std::string> macros() const;
  /// Adds the kernels and the types of their parameters to the module.
  void read(kernels::Module& module, Diagnostics& diagnostics) const;

 private:
  Sources sources_;
  std::unique_ptr<Unit> unit_;
};

}  // namespace clframe::gen::parse
