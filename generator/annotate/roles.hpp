// Gives each parameter of a function its role, from opencl.yaml or from the shape of the signature.
#pragma once

#include <string>
#include <vector>

#include "annotate/catalog.hpp"
#include "annotate/rules.hpp"

namespace clframe::gen {

struct Roles {
  /// Host memory is marked for the blocking form, and `blocking` as `Fixed{0}`.
  std::vector<Slot> slots;
  /// What rules call each slot: its C name, or its alias.
  std::vector<std::string> names;
  std::optional<std::size_t> blocking;
  /// Host memory that a new object copies or uses.
  std::optional<std::size_t> initial_memory;
  /// The parameters that nothing explains. If there are any, the rest means nothing.
  std::vector<CParameter> unexplained;
};

Roles assign_roles(const CFunction& function, const Form& form, Catalog& catalog,
                   const config::Reader& reader);

}  // namespace clframe::gen
