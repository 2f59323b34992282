// Gives each parameter of a library's function its role.
#pragma once

#include <stdexcept>

#include "library/model.hpp"
#include "library/rules.hpp"

namespace clframe::gen::library {

/// The function can't be bound as the rules stand. The message says why, and what to add.
class Unexplained : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Whether it is the type that the rules name as the status, behind however many pointers.
bool is_status(const HeaderType& type, const Rules& rules);

/// The types of enumerations and handles in the result still have their C names. A rule that does
/// not suit its parameter is an error.
Function bind_function(const HeaderFunction& declared, Rules& rules, Diagnostics& diagnostics);

/// The name of an enumeration's or a handle's type in the module.
std::string type_name(const std::string& c_name, Rules& rules);

}  // namespace clframe::gen::library
