// A kernel's parameter, as the driver's argument info and the type probe tell it.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "driver/platform.hpp"
#include "program/probe.hpp"

namespace clframe {

struct Parameter {
  enum class Takes : std::uint8_t {
    Anything,  ///< The driver does not tell.
    Pointer,
    Local,
    Image,
    Pipe,
    Sampler,
    Queue,
    Number,
    Struct,
    Unresolved,  ///< A struct, an enum or a typedef that is passed by value.
  };

  /// Reads the argument info of one of the program's kernels. Throws for a driver's error, but not
  /// if the driver has no such info.
  static std::vector<Parameter> all_of(const Object& program, cl_kernel kernel,
                                       const std::string& kernel_name);

  /// What to ask the probe. Nothing if the type is known, or if its name is none that C can spell.
  [[nodiscard]] std::optional<probe::Question> question() const;
  void take(const probe::Answer& answer);

  /// Such as "global float* a".
  [[nodiscard]] std::string declaration() const;
  /// The name of the value's type or of the pointer's elements, as the source has it.
  [[nodiscard]] std::string base_name() const;
  [[nodiscard]] bool is_pointer() const { return takes == Takes::Pointer || takes == Takes::Local; }

  Takes takes = Takes::Anything;
  std::uint32_t number_type = 0;
  /// For a pointer, the CLF_ARG_ type of its elements: a number, a vector, or a struct with its
  /// size as the count. It is 0 for void, and if it is not known.
  std::uint32_t element_type = 0;
  /// In bytes, of the value or of a pointer's element; 0 if that is not known.
  std::uint32_t size = 0;
  std::uint32_t alignment = 0;
  cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;  ///< Of an image.
  bool is_constant = false;
  std::string type_name;
  /// The type behind `type_name`, such as "float*" for "real*". Empty if it is not known.
  std::string resolved_name;
  std::string name;
};

}  // namespace clframe
