#include "base/elements.hpp"

#include <clframe/arrays.h>

#include <algorithm>
#include <cstring>
#include <limits>

#include "base/failure.hpp"
#include "base/numbers.hpp"
#include "base/struct_types.hpp"
#include "base/wording.hpp"

namespace clframe {
namespace {

constexpr const char* kConvertOrView = "Convert it, or use view()";

/// How many numbers' room a vector takes.
constexpr std::uint32_t room_of(std::uint32_t lanes) { return lanes == 3 ? 4 : lanes; }

/// Whether a kernel takes one number for the other. Integers of one width are interchangeable.
bool are_interchangeable(std::uint32_t a, std::uint32_t b) {
  if (a == b) return true;
  return !numbers::is_real(a) && !numbers::is_real(b) && numbers::size_of(a) == numbers::size_of(b);
}

/// Says why scalars in this shape can't be the lanes of the vectors.
std::optional<std::string> why_not_lanes(const ElementType& vector,
                                         std::span<const std::uint64_t> shape) {
  if (vector.lanes() == 3) {
    if (!shape.empty() && shape.back() == 4) return std::nullopt;
    const bool is_rows_of_three = !shape.empty() && shape.back() == 3;
    return text_of("Its shape is ", shape_text(shape), ", but a ", vector.name(),
                   " takes the room of 4 numbers, so the last axis must be 4",
                   is_rows_of_three ? ", not 3: pad each row with a fourth number, or take a "
                                      "pointer to scalars and use vload3"
                                    : "");
  }
  std::uint64_t count = 1;
  for (const std::uint64_t length : shape) count *= length;
  if (count % vector.lanes() == 0) return std::nullopt;
  return text_of("It has ", count, " elements, which do not divide into vectors of ",
                 vector.lanes(), ": pad it to a multiple of ", vector.lanes());
}

}  // namespace

ElementType::ElementType(std::uint64_t code) : code_(code) {
  const auto low = static_cast<std::uint32_t>(code);
  const std::uint32_t count = numbers::count_of(low);
  if (structs::is_struct_type(code)) {
    size_ = structs::definition_of(code).size;
  } else if (numbers::code_of(low) == CLF_ARG_STRUCT) {
    size_ = code >> CLF_ARG_COUNT_SHIFT;
  } else if (is_complex()) {
    number_ = code == CLF_ELEMENT_COMPLEX_FLOAT ? CLF_ARG_FLOAT : CLF_ARG_DOUBLE;
    lanes_ = 2;
  } else if (code == CLF_ELEMENT_BOOL) {
    number_ = CLF_ARG_UCHAR;
  } else if (code == low && numbers::is_typed(numbers::code_of(low)) &&
             (count == 0 || numbers::is_lane_count(count))) {
    number_ = numbers::code_of(low);
    lanes_ = std::max(count, 1U);
  }
  if (number_ != 0) size_ = numbers::size_of(number_) * room_of(lanes_);
  if (size_ != 0) return;
  fail(CLF_INVALID_ARGUMENT, "the element type, ", code,
       ", is not that of a typed number, a vector, a complex number, a bool or a struct");
}

bool ElementType::is_complex() const {
  return code_ == CLF_ELEMENT_COMPLEX_FLOAT || code_ == CLF_ELEMENT_COMPLEX_DOUBLE;
}

bool ElementType::is_opaque() const { return is_struct() && !structs::is_struct_type(code_); }

bool ElementType::is_like(const ElementType& other) const {
  return code_ == other.code_ || (is_struct() && other.is_struct() && size_ == other.size_ &&
                                  (is_opaque() || other.is_opaque()));
}

std::string ElementType::name() const {
  if (is_opaque()) return text_of("struct of ", size_, " bytes");
  if (is_struct()) return "struct " + structs::definition_of(code_).name;
  if (is_complex()) return "complex " + numbers::name_of(number_);
  return code_ == CLF_ELEMENT_BOOL ? "bool" : numbers::name_of(static_cast<std::uint32_t>(code_));
}

std::string ElementType::description() const {
  return is_struct() && !is_opaque() ? text_of(name(), " (", size_, " bytes)") : name();
}

std::string ElementType::encode(std::uint32_t value_type, std::uint64_t value) const {
  // NOLINTNEXTLINE(modernize-return-braced-init-list): braces would give two characters.
  if (value_type == CLF_ARG_NULL) return std::string(size_, '\0');
  const std::uint32_t code = numbers::code_of(value_type);
  const std::uint32_t count = numbers::count_of(value_type);
  const bool is_number = numbers::is_bare(code) || numbers::is_typed(code);
  if (is_number && count == 0)
    return encode_numbers(value_type, reinterpret_cast<const char*>(&value));
  if (is_number ? !numbers::is_lane_count(count) : code != CLF_ARG_STRUCT) {
    fail(CLF_INVALID_ARGUMENT, "the value's type, ", value_type,
         ", is not that of a number, a vector or a struct");
  }
  if (value == 0) fail(CLF_INVALID_ARGUMENT, "the address of the value is null");
  const auto* data = reinterpret_cast<const char*>(value);
  if (is_number) return encode_numbers(value_type, data);
  if (!is_struct() || count != size_) {
    fail(CLF_INVALID_ARGUMENT, "an array of ", description(), " can't be filled with a struct of ",
         count, " bytes");
  }
  return {data, count};
}

std::string ElementType::encode_numbers(std::uint32_t value_type, const char* data) const {
  const auto refuse = [&](const std::string& what) {
    fail(CLF_INVALID_ARGUMENT, "an array of ", description(), " can't be filled with ", what);
  };
  const std::uint32_t from = numbers::code_of(value_type);
  const std::uint32_t given = numbers::count_of(value_type);
  if (is_struct()) refuse("numbers: give it a struct");
  if (given != 0 && given != lanes_) refuse(text_of("a vector of ", given, " numbers"));

  std::string bytes(size_, '\0');
  const std::size_t width = numbers::size_of(number_);
  const std::size_t filled = is_complex() && given == 0 ? 1 : lanes_;
  for (std::size_t lane = 0; lane < filled; ++lane) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, data + (given != 0 ? lane * numbers::size_of(from) : 0),
                numbers::size_of(from));
    const auto converted = numbers::convert(from, bits, number_);
    if (!converted || (code_ == CLF_ELEMENT_BOOL && static_cast<std::uint8_t>(*converted) > 1)) {
      const bool is_inexact = numbers::is_real(from) && !numbers::is_real(number_);
      refuse(text_of(numbers::to_text(from, bits), is_inexact ? ", which is a floating-point number"
                                                              : ", which is out of range"));
    }
    const std::uint64_t number = converted.value_or(0);
    std::memcpy(&bytes[lane * width], &number, width);
  }
  return bytes;
}

std::optional<std::string> why_pointer_refuses(const ElementType& wanted, const ElementType& given,
                                               std::span<const std::uint64_t> shape) {
  if (wanted.is_struct() && given.is_struct()) {
    if (wanted.size() == given.size()) return std::nullopt;
    return "Give both structs the same fields, and mind their padding";
  }
  if (wanted.is_struct() || given.is_struct() ||
      !are_interchangeable(wanted.number(), given.number())) {
    return kConvertOrView;
  }
  if (wanted.lanes() == given.lanes()) return std::nullopt;
  if (given.lanes() == 1) return why_not_lanes(wanted, shape);
  return kConvertOrView;
}

std::uint64_t count_elements(std::span<const std::uint64_t> shape, const ElementType& type) {
  if (shape.size() > CLF_MOST_AXES) {
    fail(CLF_INVALID_ARGUMENT, "the shape has ", shape.size(), " axes, but may have at most ",
         CLF_MOST_AXES);
  }
  // An empty array's other axes must fit too, since its rows and views are worked out from them.
  constexpr std::uint64_t kMostBytes = std::numeric_limits<std::int64_t>::max() - 1;
  std::uint64_t room = kMostBytes / type.size();
  std::uint64_t count = 1;
  for (const std::uint64_t length : shape) {
    if (length > room) {
      const bool is_negative = static_cast<std::int64_t>(length) < 0;
      fail(CLF_OUT_OF_BOUNDS, "an array of ", type.name(), " can't have the shape ",
           shape_text(shape),
           is_negative ? ", which has a negative length" : ", which is too large");
    }
    room /= std::max<std::uint64_t>(length, 1);
    count *= length;
  }
  return count;
}

std::string shape_text(std::span<const std::uint64_t> shape) {
  std::vector<std::string> lengths;
  for (const std::uint64_t length : shape)
    lengths.push_back(text_of(static_cast<std::int64_t>(length)));
  return text_of("(", shape.empty() ? "" : joined(lengths), ")");
}

}  // namespace clframe
