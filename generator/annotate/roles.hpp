// Gives each parameter of a function its role, from opencl.yaml or from the shape of the signature.
#pragma once

#include <string>
#include <vector>

#include "annotate/catalog.hpp"
#include "annotate/rules.hpp"

namespace clframe::gen {

struct Roles {
  /// The slots as the plain form of a command needs them, except that `blocking` is `Fixed{0}`.
  /// `variants_of` derives the other forms.
  std::vector<Slot> slots;
  /// The name by which rules refer to each slot: its C name, or its alias.
  std::vector<std::string> names;
  std::optional<std::size_t> blocking;
  /// The slot of the host memory that a new object copies or lives in.
  std::optional<std::size_t> initial_memory;
  /// The parameters that got no role. If there are any, the other members must not be used.
  std::vector<CParameter> unexplained;
};

Roles assign_roles(const CFunction& function, const Form& form, Catalog& catalog,
                   const config::Reader& reader);

}  // namespace clframe::gen
