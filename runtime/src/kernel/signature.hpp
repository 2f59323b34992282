// A kernel's declaration, as far as its driver tells it, and the checks of arguments against it.
#pragma once

#include <string>
#include <vector>

#include "driver/platform.hpp"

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
    Unresolved,  ///< A struct, or a typedef of anything but memory.
  };

  Takes takes = Takes::Anything;
  std::uint32_t number_type = 0;
  /// For a pointer to numbers, their type; otherwise 0.
  std::uint32_t element_type = 0;
  cl_kernel_arg_access_qualifier access = CL_KERNEL_ARG_ACCESS_NONE;  ///< Of an image.
  bool is_constant = false;
  std::string type_name;
  std::string name;
};

class Signature {
 public:
  Signature() = default;
  explicit Signature(const Object& kernel);

  /// Names an argument for a message, such as "kernel add, argument 3 (float scale)".
  [[nodiscard]] std::string label(std::size_t index) const;
  [[noreturn]] void refuse(std::size_t index, std::string_view got) const;

  [[nodiscard]] bool may_take_local() const;
  void check_object(std::size_t index, const Object& object) const;
  void check_null(std::size_t index) const;
  void check_local(std::size_t index, std::uint64_t size) const;
  /// The bytes to pass for a number, a vector or a struct.
  [[nodiscard]] std::string encode(std::size_t index, std::uint32_t type,
                                   std::uint64_t value) const;

  std::string name;
  std::vector<Parameter> parameters;

 private:
  [[nodiscard]] bool takes(std::size_t index, Parameter::Takes what) const;
  void check_image(std::size_t index, const Object& image) const;
  void check_alignment(std::size_t index, const Object& memory) const;
  [[nodiscard]] std::string encode_numbers(std::size_t index, std::uint32_t type,
                                           const char* data) const;
};

}  // namespace clframe
