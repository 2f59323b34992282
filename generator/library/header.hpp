// What the header of another library declares, as plain data.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "support/location.hpp"

namespace clframe::gen::library {

/// What a value is, in C and in the languages.
enum class Kind : std::uint8_t {
  Number,  ///< Its type has the name that the runtime uses, such as "uint", "size" or "cfloat".
  Enumeration,
  Text,
  Memory,  ///< Its type is that of its elements, or "any".
  Object,  ///< Its type is one of clframe's classes.
  Handle,
  Void,
  Other
};

struct HeaderType {
  Kind kind = Kind::Other;
  /// As `Kind` says. For an enumeration or a handle, it is the C name.
  std::string name;
  /// The number that a number, an enumeration or a handle is stored as. Empty for a pointer.
  std::string number;
  /// Every name that the type goes by, once the pointers are taken away.
  std::vector<std::string> aliases;
  int pointers = 0;
  bool is_const = false;  ///< Whether the innermost type is const.
  std::string spelling;
};

struct HeaderParameter {
  std::string name;
  HeaderType type;
  std::string comment;
};

struct HeaderFunction {
  std::string name;
  Location location;
  std::string comment;
  HeaderType result;
  std::vector<HeaderParameter> parameters;
  bool is_inline = false;
  bool is_variadic = false;
};

struct Member {
  std::string name;
  std::int64_t value = 0;
  std::string comment;
};

struct HeaderEnumeration {
  std::string comment;
  std::vector<Member> members;
};

struct Header {
  std::vector<HeaderFunction> functions;
  /// By the name that `HeaderType` gives it.
  std::map<std::string, HeaderEnumeration> enumerations;
  /// The macros that the rules name as status codes.
  std::vector<Member> codes;
  std::vector<std::string> files;
};

}  // namespace clframe::gen::library
