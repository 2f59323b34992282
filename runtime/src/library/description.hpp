// The texts that describe another library and its functions. docs/c-abi.md has their format.
#pragma once

#include <clframe/base.h>

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "base/elements.hpp"
#include "base/tables.hpp"

namespace clframe::library {

/// What a parameter is for.
enum class Role : std::uint8_t {
  // The caller gives these.
  Number,
  Numbers,
  Text,
  Texts,
  Memory,
  Memories,
  Object,
  Handle,
  // The runtime fills these in.
  Count,
  Fixed,
  WaitCount,
  WaitList,
  Event,
  // The function gives these, through a pointer or as its result.
  Status,
  OutNumber,
  OutNumbers,
  OutText,
  OutObject,
  OutHandle
};

/// The parts of a formula over the function's integer parameters, in postfix order.
struct Term {
  /// One of + - * /, or else 'p' for a parameter's index and 'n' for a number.
  char kind = 'n';
  std::uint64_t value = 0;
};
using Formula = std::vector<Term>;

struct Parameter {
  std::string name;
  Role role = Role::Number;
  /// The type of a number, or of memory's elements. Memory that may hold anything has none.
  std::optional<ElementType> type;
  /// Whether the number is a size_t, which is never negative.
  bool is_size = false;
  Kind kind = Kind::None;  ///< Of an object.
  std::string handle;      ///< The name of a handle's type.
  bool is_written = false;
  bool is_optional = false;
  /// Whether the function takes the address of the object's or the handle's value.
  bool is_pointer = false;
  /// Whether an object that the function gives comes with a reference for the caller.
  bool is_new = false;
  /// Whether a handle that the function gives is a number, so that 0 may be a valid one.
  bool is_integer = false;
  /// How many items a list has. If this is just a `Count` parameter, the list decides that.
  Formula count;
  /// The least number of elements that memory must hold.
  Formula length;
  std::uint64_t value = 0;  ///< Of a fixed parameter.
};

struct FunctionDescription {
  explicit FunctionDescription(std::string_view text);

  std::string symbol;
  bool is_command = false;
  /// Whether the arguments are checked against a plan of clFFT.
  bool checks_fft_plan = false;
  std::vector<Parameter> parameters;
  std::optional<Parameter> result;
};

struct LibraryDescription {
  explicit LibraryDescription(std::string_view text);

  struct Status {
    std::string name;
    std::string meaning;
  };
  struct HandleType {
    std::string destroy;
    /// Whether the destroy function takes the handle's address.
    bool is_pointer = false;
  };

  std::string name;
  std::vector<std::string> files;
  std::string advice;
  /// These functions get null for every parameter.
  std::string setup;
  std::string teardown;
  /// Whether the set-up function returns a status.
  bool checks_setup = false;
  std::int32_t success = 0;
  /// Whether a status with the value of one of OpenCL's errors stands for that error.
  bool shares_opencl_codes = false;
  std::uint64_t largest_size = CLF_WHOLE;
  std::map<std::int32_t, Status> statuses;
  std::map<std::string, HandleType, std::less<>> handles;
};

}  // namespace clframe::library
