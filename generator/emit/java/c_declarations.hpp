// C declarations as FFM code: what the raw and the flat layer have in common.
#pragma once

#include <string>
#include <unordered_map>

#include "emit/java/source.hpp"
#include "model/c_api.hpp"

namespace clframe::gen::java {

class CDeclarations {
 public:
  CDeclarations(const CApi& api, std::string package);

  /// The expression for a type's MemoryLayout.
  [[nodiscard]] std::string layout(const CType& type) const;
  /// Writes the expression for a FunctionDescriptor between `head` and `tail`.
  void descriptor(Source& out, const std::string& head, const Signature& signature,
                  std::string_view tail) const;

  void constants(Source& out) const;
  /// Writes a method that calls a C function through a constant handle, which is linked at the
  /// first call. `linker` is the source that precedes the descriptor in the expression that links
  /// it. If `address` is given, the method is an instance method that passes it first.
  void function(Source& out, const CFunction& function, const std::string& linker,
                const std::string& address = "") const;
  /// A class for each struct and union.
  void records(OutputFiles& files) const;

 private:
  void field(Source& out, const CField& field) const;

  const CApi& api_;
  std::string package_;
  /// The layout of each record and vector, also under the names of its typedefs.
  std::unordered_map<std::string, std::string> layouts_;
};

}  // namespace clframe::gen::java
