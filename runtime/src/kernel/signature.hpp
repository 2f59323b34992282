// A kernel's declaration, as far as its driver tells it, and the checks of arguments against it.
#pragma once

#include <clframe/launch.h>

#include <string>
#include <vector>

#include "program/parameter.hpp"

namespace clframe {

/// Whether an argument of this type is local memory, by bytes or by elements.
inline bool is_local(std::uint32_t type) {
  return type == CLF_ARG_LOCAL || (type & CLF_ARG_LOCAL_ARRAY) != 0;
}

/// The caller of any method must hold the kernel's lock.
class Signature {
 public:
  Signature() = default;
  explicit Signature(const Object& kernel);

  /// The parameter with all that can be known of its type. This runs the type probe if the type is
  /// not a built-in one, and no kernel of the program has needed the probe before.
  [[nodiscard]] const Parameter& resolved(const Object& kernel, std::size_t index) const;

  /// Names an argument for a message, such as "kernel add, argument 0 (global float* a)".
  [[nodiscard]] std::string label(std::size_t index) const;
  /// Says what `resolved` has found, for a message: ", but real is float". Empty if that is nothing
  /// beyond the label.
  [[nodiscard]] std::string meaning(std::size_t index) const;
  [[noreturn]] void refuse(std::size_t index, std::string_view got) const;
  /// Refuses an argument of the wrong kind, and says what the parameter takes.
  [[noreturn]] void refuse_kind(std::size_t index, std::string_view got) const;

  [[nodiscard]] bool may_take_local() const;
  void check_object(const Object& kernel, std::size_t index, const Object& object) const;
  void check_null(std::size_t index) const;
  /// The bytes of local memory to ask for, for an argument whose type `is_local`.
  [[nodiscard]] std::uint64_t local_size(const Object& kernel, std::size_t index,
                                         std::uint32_t type, std::uint64_t value) const;
  /// The bytes to pass for a number, a vector or a struct.
  [[nodiscard]] std::string encode(const Object& kernel, std::size_t index, std::uint32_t type,
                                   std::uint64_t value) const;

  std::string name;
  /// The parameters as the driver's argument info tells them.
  std::vector<Parameter> parameters;

 private:
  [[nodiscard]] const Parameter& known(std::size_t index) const;
  [[nodiscard]] bool takes(std::size_t index, Parameter::Takes what) const;
  void check_image(const Object& kernel, std::size_t index, const Object& image) const;
  void check_alignment(std::size_t index, const Object& memory, std::uint32_t type) const;
  [[nodiscard]] std::string encode_numbers(std::size_t index, std::uint32_t type,
                                           const char* data) const;

  /// Each parameter for which `resolved` has been called.
  mutable std::vector<std::optional<Parameter>> resolved_;
};

}  // namespace clframe
