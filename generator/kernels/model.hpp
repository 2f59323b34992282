// What a file of OpenCL C declares for its host: the model behind `clframe-gen kernels`.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "support/embedded.hpp"

namespace clframe::gen::kernels {

enum class Number : std::uint8_t {
  Char,
  UChar,
  Short,
  UShort,
  Int,
  UInt,
  Long,
  ULong,
  Half,
  Float,
  Double,
};

struct NumberFacts {
  std::string_view name;  ///< As the bindings spell it, such as "UInt". OpenCL C's is lower case.
  unsigned size;
  bool is_signed;
  bool is_real;
};
const NumberFacts& facts(Number number);

/// The type of a value, or of each item of an array.
struct Element {
  enum class Kind : std::uint8_t { Void, Number, Enum, Record };
  Kind kind = Kind::Void;
  Number number = Number::UChar;  ///< Of a scalar, a vector or an enum.
  unsigned lanes = 1;
  std::size_t index = 0;  ///< In `Module::enums` or `Module::records`.

  [[nodiscard]] bool is_vector() const { return lanes > 1; }
  /// The name of a scalar or a vector, such as "UInt" or "Float4".
  [[nodiscard]] std::string number_name() const;
};

struct Named {
  std::string c_name;
  std::string name;                  ///< In the host language. `assign_names` sets it.
  std::vector<std::string> comment;  ///< Paragraphs of plain text, in well-formed UTF-8.
};

struct Field : Named {
  Element element;
  std::vector<std::uint64_t> lengths;  ///< Of its arrays, outermost first.
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::string declaration;  ///< In OpenCL C, with typedefs resolved.
  std::string c_element;    ///< The element's type in OpenCL C; empty for a pointer.
  std::string setter;       ///< The name of the Rust method that sets it.
};

/// A struct or a union. The fields of its anonymous members are its own.
struct Record : Named {
  std::string c_type;  ///< How OpenCL C refers to it at the end of the source.
  bool is_union = false;
  std::uint64_t size = 0;
  std::uint64_t alignment = 0;
  std::vector<Field> fields;

  [[nodiscard]] bool has_overlaps() const;
};

struct Enumerator : Named {
  std::int64_t value = 0;  ///< The bits of a `ulong`.
};

struct Enum : Named {
  std::string c_type;
  Number number = Number::UInt;
  std::vector<Enumerator> enumerators;

  [[nodiscard]] std::string decimal(const Enumerator& enumerator) const;
};

struct Parameter : Named {
  enum class Takes : std::uint8_t { Value, Array, Local, Image, Sampler, Pipe, Queue };
  Takes takes = Takes::Value;
  Element element;          ///< Of a value, an array or local memory.
  std::string declaration;  ///< In OpenCL C, with typedefs resolved.
  std::string c_type;       ///< The declaration without the name.

  /// The parameter's documentation: its declaration, its unit and its comment.
  [[nodiscard]] std::string description() const;
};

/// The names that a kernel's methods need beside those of the kernel's parameters.
struct LaunchNames {
  std::string queue, range, local_size, offset, wait_for, round_up, configure;
};

struct Kernel : Named {
  std::vector<Parameter> parameters;
  std::string async_name;
  /// Rust's forms that take optional parameters.
  std::string with_name, async_with_name;
  LaunchNames launch;
};

/// `c_name` is the main file's name.
struct Module : Named {
  std::vector<Enum> enums;
  std::vector<Record> records;  ///< Each comes after those that it holds.
  std::vector<Kernel> kernels;
  /// What the module gives to `build`: a text that includes the main file, and all the files.
  std::string source;
  std::vector<SourceFile> files;

  /// The host language's name of an enum or a record.
  [[nodiscard]] const std::string& type_name(const Element& element) const;
  [[nodiscard]] std::uint64_t size_of(const Element& element) const;
  /// The first line of a generated file, without the mark of a comment.
  [[nodiscard]] std::string notice() const;
};

}  // namespace clframe::gen::kernels
