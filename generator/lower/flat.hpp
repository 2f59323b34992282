// Flat signatures and layouts for what the surface offers.
#pragma once

#include <string>

#include "model/c_api.hpp"
#include "model/surface.hpp"

namespace clframe::gen {

class Lowering {
 public:
  /// Adds the surface's typedefs and structs to `flat`, which starts as the runtime's own header.
  Lowering(const Surface& surface, CApi& flat);

  void add_function(const Class& owner, const Method& method);
  /// The flat type that holds a value as a result, a list element or a field.
  [[nodiscard]] CType stored(const Type& type) const;

 private:
  void add_typedef(const std::string& name, const CType& target);
  void add_parameters(std::vector<CParameter>& flat, const Parameter& parameter) const;

  const Surface* surface_;
  CApi* flat_;
};

/// Returns the name, with an underscore added if it is a keyword of C or C++.
std::string c_identifier(const std::string& name);
/// As `c_identifier`, for a parameter of a flat function, which also must not hide a name that the
/// generated body uses.
std::string c_parameter_name(const std::string& name);

}  // namespace clframe::gen
