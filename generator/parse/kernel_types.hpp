// Converts the types of kernels' parameters to those of the model, with clang's layout.
#pragma once

#include <optional>
#include <utility>
#include <vector>

#include "kernels/model.hpp"
#include "parse/unit.hpp"

namespace clframe::gen::parse {

class KernelTypes {
 public:
  /// Each struct, union and enum is added to the module when a parameter first leads to it.
  KernelTypes(const Unit& unit, kernels::Module& module) : unit_(&unit), module_(&module) {}

  /// `type` is canonical. Throws `Unsupported` if no host language could pass the parameter.
  kernels::Parameter parameter(CXCursor declaration, CXType type);

 private:
  /// What a type is called in the module, and in OpenCL C.
  struct Identity {
    std::string name;
    std::string c_type;
    std::vector<std::string> comment;
  };

  /// `owner` stands in for the name of a struct that has none.
  kernels::Element element(CXType type, const std::optional<Identity>& owner = {});
  kernels::Element record(CXType type, const std::optional<Identity>& owner);
  kernels::Element enumeration(CXType type);
  void add_fields(CXType holder, CXType outermost, kernels::Record& record);
  [[nodiscard]] std::optional<Identity> identity(CXType type) const;
  /// A declaration in OpenCL C that uses no typedef but those of structs, unions and enums.
  std::string declare(CXType type, const std::string& declarator, std::string qualifiers = {});
  std::string base_name(CXType type);
  std::string pipe_type(CXCursor declaration, CXType type);

  const Unit* unit_;
  kernels::Module* module_;
  std::vector<std::pair<CXCursor, kernels::Element>> known_;
};

}  // namespace clframe::gen::parse
