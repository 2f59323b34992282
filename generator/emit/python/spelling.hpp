// The types of the object layer, as Python spells them.
#pragma once

#include <map>
#include <string>

#include "model/surface.hpp"

namespace clframe::gen::python {

struct Spelling {
  std::string codec;   ///< An expression for the object of clframe._codecs that carries it.
  std::string given;   ///< The annotation of a result.
  std::string taken;   ///< The annotation of a parameter, which may allow more.
  std::string absent;  ///< The default of a parameter that is left out.
};

/// Where the module that is being written finds the other generated names.
struct Scope {
  std::string classes;
  std::string records;
  /// For a class, another whose objects a parameter also takes.
  std::map<std::string, std::string> substitutes;
};

bool is_real(Primitive primitive);
Spelling spell(const Type& type, const Scope& scope);

/// "name: annotation = default", where the annotation allows the default.
std::string with_default(const std::string& name, const std::string& annotation,
                         const std::string& value);

}  // namespace clframe::gen::python
