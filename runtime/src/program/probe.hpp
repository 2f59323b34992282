// The type probe. Argument info gives only the name of a typedef, an enum or a struct, but the
// driver's compiler can tell the rest. It is given the program's source with one more kernel for
// each question, whose required work-group size is the answer. No such kernel is ever launched.
#pragma once

#include <compare>
#include <cstdint>
#include <string>
#include <string_view>

namespace clframe::probe {

struct Question {
  enum class Of : std::uint8_t { Value, Element, ReadOnlyImage, WriteOnlyImage, ReadWriteImage };

  Of of = Of::Value;
  /// A type's name, such as "real" or "struct Body", which has only identifiers and spaces.
  std::string type;

  auto operator<=>(const Question&) const = default;
};

// An answer's code is a CLF_ARG_ number or vector type, CLF_ARG_STRUCT, an image's
// cl_mem_object_type, or one of these. They are part of the cache's format.
inline constexpr std::uint32_t kUnknown = 128;
inline constexpr std::uint32_t kVoid = 129;
inline constexpr std::uint32_t kBool = 130;
inline constexpr std::uint32_t kSampler = 131;
inline constexpr std::uint32_t kQueue = 132;

struct Answer {
  /// Reads the three numbers of a probe kernel's required work-group size.
  static Answer from_sizes(std::uint64_t first, std::uint64_t second, std::uint64_t third);
  /// Reads the result of `to_text`. Any other text gives an unknown type.
  static Answer from_text(const std::string& text);
  [[nodiscard]] std::string to_text() const;

  std::uint32_t code = kUnknown;
  std::uint32_t size = 0;
  std::uint32_t alignment = 0;

  bool operator==(const Answer&) const = default;
};

/// The name of the kernel that answers the question with this number.
std::string kernel_name(std::size_t number);
/// A program's source, ready for questions to be added. It has no warnings, since some compilers
/// print their count.
std::string quiet_source(const std::string& source);
/// The text to add to a program's source, to ask one question.
std::string source_for(const Question& question, std::size_t number);

/// The name in OpenCL C of a cl_mem_object_type, such as "image2d_t"; empty if it is no image's.
std::string image_type_name(std::uint32_t type);
/// The reverse of that; 0 for any other name.
std::uint32_t image_type_named(std::string_view name);

}  // namespace clframe::probe
