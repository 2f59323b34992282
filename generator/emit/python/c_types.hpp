// C types as ctypes spells them.
#pragma once

#include <set>
#include <string>

#include "model/c_api.hpp"

namespace clframe::gen::python {

class CTypes {
 public:
  /// Lets later types name a record or a vector. Until then a pointer to it is untyped.
  void declare(const std::string& name) { declared_.insert(name); }
  /// Puts a module's name before each record and vector.
  void qualify(std::string prefix) { prefix_ = std::move(prefix); }

  /// An expression, such as "_c.POINTER(_c.c_uint32)".
  [[nodiscard]] std::string expression(const CType& type) const;
  /// The result's expression, then that of each parameter.
  [[nodiscard]] std::vector<std::string> expressions(const Signature& signature) const;

 private:
  std::set<std::string> declared_;
  std::string prefix_;
};

/// The annotation of a parameter or a field.
std::string c_annotation(const CType& type);
std::string c_result_annotation(const CType& type);

}  // namespace clframe::gen::python
