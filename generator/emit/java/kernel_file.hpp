// The Java file of `clframe-gen kernels`: its writer, and how it spells types.
#pragma once

#include <set>
#include <string>

#include "emit/java/source.hpp"
#include "kernels/model.hpp"

namespace clframe::gen::java {

class KernelSource : public Source {
 public:
  KernelSource(const kernels::Module& module, const std::string& package);

  [[nodiscard]] const kernels::Module& module() const { return *module_; }

  /// A class such as "java.util.List", by its simple name unless a type of the module hides that.
  std::string imported(const std::string& qualified);
  std::string ours(const std::string& name) { return imported("org.clframe." + name); }
  std::string list_of(const std::string& item) {
    return imported("java.util.List") + '<' + item + '>';
  }

  /// The type of one value. A scalar's holds all its values, but a `ulong` is the bits of a long.
  [[nodiscard]] std::string value_type(const kernels::Element& element) const;
  /// An expression for the `ElementType`.
  std::string element_type(const kernels::Element& element);

  /// Javadoc of plain text, and then of block tags in HTML.
  void plain_doc(std::vector<std::string> paragraphs, const std::vector<std::string>& tags = {});

  /// The whole file, once its class has been closed.
  OutputFile file();

 private:
  const kernels::Module* module_;
  std::string package_;
  std::set<std::string> own_types_;
  std::set<std::string> imports_;
};

/// The Java type of a scalar.
std::string scalar_type(kernels::Number number);
/// The scalar as which Java holds an enum. One of 32 bits is an `int`, as in its arrays.
kernels::Number enum_scalar(kernels::Number number);

/// Writes the nested classes: enums, vectors, structs and unions.
void write_kernel_types(KernelSource& out);

}  // namespace clframe::gen::java
