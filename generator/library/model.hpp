// A library's module, with the names and types that all languages share.
#pragma once

#include "library/header.hpp"

namespace clframe::gen::library {

/// A parameter or a result, as the module's user sees it.
struct Value {
  std::string name;  ///< In snake case.
  Kind kind = Kind::Number;
  /// As `Kind` says. For an enumeration or a handle, it is the name in the module.
  std::string type;
  bool is_list = false;
  bool is_optional = false;
  std::string comment;
};

inline bool is_complex(const std::string& number) {
  return number == "cfloat" || number == "cdouble";
}
inline bool is_real(const std::string& number) {
  return number == "half" || number == "float" || number == "double";
}

struct Function {
  std::string c_name;
  std::string name;  ///< In snake case.
  std::string comment;
  /// The runtime's description, in parts that are to be joined by "; ".
  std::vector<std::string> description;
  std::vector<Value> inputs;
  std::vector<Value> outputs;
  /// A command takes a wait list. Unless it has outputs, it also has an `_async` form.
  bool is_command = false;
  /// Whether it takes memory whose size the runtime does not check against the other arguments.
  bool trusts_sizes = false;

  [[nodiscard]] bool has_async_form() const { return is_command && outputs.empty(); }
};

struct Enumeration {
  std::string c_name;
  std::string name;
  std::string comment;
  std::vector<Member> members;  ///< Their names are in upper case. Several may have one value.
};

struct HandleType {
  std::string c_name;
  std::string name;
  std::string destroy;
};

struct Module {
  std::string name;
  std::string notice;  ///< For the comment on the first line.
  /// The lines of the runtime's description.
  std::vector<std::string> description;
  std::vector<Enumeration> enumerations;
  std::vector<HandleType> handles;
  std::vector<Function> functions;
  /// The name of each function that is not bound, and why.
  std::vector<std::pair<std::string, std::string>> left_out;
};

}  // namespace clframe::gen::library
