// The statements of the generated methods.
#pragma once

#include <map>
#include <string>

#include "emit/writer.hpp"
#include "model/surface.hpp"

namespace clframe::gen::python {

/// A method converts its arguments in line, packs them as one record, and makes a packed call. One
/// that has no packed entry, or that takes a callback, leaves its arguments to clframe._call.
class Bodies {
 public:
  void write(Writer& out, const Method& method);
  /// Defines the global variables that the bodies so far have used.
  void write_globals(Writer& out) const;

 private:
  void write_packed(Writer& out, const Method& method);
  void write_packed_call(Writer& out, const Method& method, const std::string& record);
  /// The expression that turns the integer `_result` into a value of the type.
  std::string decoded(const Type& type);

  /// The expression that each global variable holds, by its name.
  std::map<std::string, std::string> globals_;
};

}  // namespace clframe::gen::python
