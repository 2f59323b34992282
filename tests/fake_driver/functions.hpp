// Every function of the headers as data, so that checking, tracing and failing are written once.
#pragma once

#include <bit>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "objects.hpp"

namespace fake {

enum class Id : std::uint16_t {
#define FAKE_CORE_NAME(name) name,
#define FAKE_EXTENSION_NAME(name) name,
#include "functions.inc"
};

/// Any argument or result: OpenCL passes only integers and pointers.
using Word = std::uint64_t;

template <class T>
Word to_word(T value) {
  if constexpr (std::is_pointer_v<T>) {
    return std::bit_cast<Word>(value);
  } else {
    return static_cast<Word>(value);
  }
}

template <class T>
T from_word(Word word) {
  if constexpr (std::is_pointer_v<T>) {
    return std::bit_cast<T>(word);
  } else {
    return static_cast<T>(word);
  }
}

enum class Form : std::uint8_t {
  nothing,
  number,
  integer,
  query,
  pointer,
  text,
  status,
  handle,
  handles,
  new_handle,
  sizes,
  fixed_sizes,
  bytes,
  properties,
  image_format,
  image_desc,
};

struct Parameter {
  std::string_view name;
  Form form = Form::nothing;
  Kind kind = Kind::platform;
  /// The index of the parameter that has the length, or for fixed_sizes the length itself.
  unsigned length = 0;
};

struct Function {
  std::string_view name;
  /// The OpenCL version that added the function, as 100 * major + minor; 0 for an extension's.
  int version;
  std::string_view extension;
  /// The function's implementation; null for an extension function that has no core twin.
  Word (*run)(const Word* arguments);
  Parameter result;
  std::vector<Parameter> parameters;

  [[nodiscard]] bool is_query() const;
};

/// All the functions, indexed by Id.
const std::vector<Function>& functions();

struct Call {
  const Function& function;
  std::span<const Word> arguments;
  /// The platform whose extension pointer was called, or -1.
  int via;

  /// The argument for the parameter of that name, or 0 if there is none.
  [[nodiscard]] Word operator[](std::string_view name) const;
  /// The handles in an argument, which may be none.
  [[nodiscard]] std::span<const Word> handles(std::size_t index) const;
};

/// Checks, counts, runs and traces a call.
Word enter(Id id, int via, std::span<const Word> arguments);
/// Does what the signature of an extension function suggests.
Word answer_extension(const Call& call);
/// A line of the trace, in which each object is marked for number_objects.
std::string describe(const Call& call, Word result, cl_int status);
std::string number_objects(std::string_view trace);
std::string hex_bytes(const void* data, std::size_t size);

}  // namespace fake
