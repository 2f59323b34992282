// Turns the OpenCL functions into operations: one for each form in which a function is offered.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "annotate/catalog.hpp"
#include "model/api.hpp"

namespace clframe::gen {

struct Annotated {
  /// In the method of each operation, only the name, summary, safety and deprecation are set so
  /// far. `describe_methods` sets the rest.
  std::vector<Operation> operations;
  std::vector<Gate> gates;
  std::map<std::string, Coverage> coverage;
};

Annotated annotate(Catalog& catalog, const CApi& runtime, const config::Node& config,
                   const config::Reader& reader);

}  // namespace clframe::gen
