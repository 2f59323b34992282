// The element types of arrays, and the rules for what may stand for what.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>

namespace clframe {

/// A checked clf_element_type.
class ElementType {
 public:
  /// Throws unless the code is that of an element type.
  explicit ElementType(std::uint64_t code);

  [[nodiscard]] std::uint64_t code() const { return code_; }
  [[nodiscard]] std::uint64_t size() const { return size_; }
  /// The CLF_ARG_ code of the numbers that it is made of; 0 for a struct.
  [[nodiscard]] std::uint32_t number() const { return number_; }
  /// How many of those numbers it has: 1 for a scalar, and 2 for a complex number.
  [[nodiscard]] std::uint32_t lanes() const { return lanes_; }
  [[nodiscard]] bool is_struct() const { return number_ == 0; }
  [[nodiscard]] bool is_complex() const;
  /// Whether it is the same type. A struct whose fields are not told is like any of its size.
  [[nodiscard]] bool is_like(const ElementType& other) const;
  /// Such as "float4", "complex double", "struct Body" or "struct of 12 bytes".
  [[nodiscard]] std::string name() const;
  /// The name with what a message about a mismatch needs too, which is a struct's size.
  [[nodiscard]] std::string description() const;

  /// The bytes of one element with this value, which is given like a kernel argument.
  [[nodiscard]] std::string encode(std::uint32_t value_type, std::uint64_t value) const;

 private:
  [[nodiscard]] bool is_opaque() const;
  [[nodiscard]] std::string encode_numbers(std::uint32_t value_type, const char* data) const;

  std::uint64_t code_;
  std::uint64_t size_ = 0;
  std::uint32_t number_ = 0;
  std::uint32_t lanes_ = 1;
};

/// Says what to change if a kernel's pointer to `wanted` can't take memory of this type and shape.
/// The text is a whole sentence. If the pointer takes the memory, there is none.
std::optional<std::string> why_pointer_refuses(const ElementType& wanted, const ElementType& given,
                                               std::span<const std::uint64_t> shape);

/// The number of elements in a shape. Throws if it has too many axes, or if the elements' bytes
/// can't be counted in 63 bits.
std::uint64_t count_elements(std::span<const std::uint64_t> shape, const ElementType& type);
/// Formats a shape like "(480, 640)".
std::string shape_text(std::span<const std::uint64_t> shape);

}  // namespace clframe
