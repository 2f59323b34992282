// A C API as plain data. It describes both the OpenCL headers (the raw layer) and clframe's own
// ABI (the flat layer). Sizes and offsets are those of a 64-bit target.
#pragma once

#include <compare>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "support/location.hpp"

namespace clframe::gen {

/// `Size` is size_t or uintptr_t, `IntPtr` is intptr_t, and `Char` is plain char.
enum class Primitive : std::uint8_t {
  Void,
  Char,
  I8,
  U8,
  I16,
  U16,
  I32,
  U32,
  I64,
  U64,
  Size,
  IntPtr,
  F32,
  F64
};

/// The width in bytes; 0 for `Void`.
std::uint64_t size_of(Primitive primitive);
bool is_signed(Primitive primitive);
/// The C spelling, such as "uint32_t".
std::string c_spelling(Primitive primitive);

struct Signature;

/// What a type is once its typedefs and its written `*` are taken away.
enum class TypeBase : std::uint8_t {
  Primitive,
  Handle,    ///< A typedef of a pointer to an opaque struct, or of `void*`. Itself pointer-sized.
  Record,    ///< One of `CApi::records`.
  Vector,    ///< One of `CApi::vectors`.
  Function,  ///< A function pointer. Itself pointer-sized.
};

struct CType {
  TypeBase base = TypeBase::Primitive;
  /// The innermost name as written, such as "cl_mem" for `const cl_mem*`. Empty for a function.
  std::string name;
  Primitive primitive = Primitive::Void;  ///< When `base` is `Primitive`.
  int pointers = 0;                ///< How many `*` are written. An array parameter counts as one.
  bool is_const = false;           ///< Whether the innermost type is const.
  std::uint64_t array_length = 0;  ///< The length of an inline array field, and otherwise 0.
  std::shared_ptr<const Signature> function;  ///< When `base` is `Function`.
};

/// The type as C would write it without a name, such as "const size_t*" or "char[64]".
std::string c_spelling(const CType& type);

struct CParameter {
  std::string name;  ///< Never empty: an unnamed one is "arg" and its position.
  CType type;
  Location location;
};

struct Signature {
  CType result;
  std::vector<CParameter> parameters;
};

struct Version {
  std::uint32_t major = 0;
  std::uint32_t minor = 0;
  std::uint32_t patch = 0;
  auto operator<=>(const Version&) const = default;
};

/// "1.2", or "0.9.5" when the patch is not zero.
std::string to_string(const Version& version);

/// Where a declaration comes from. Core declarations have no extension.
struct Origin {
  std::string extension;
  Version since{1, 0, 0};  ///< The first core version whose headers show it.
  Location location;
};

struct CFunction {
  std::string name;
  Signature signature;
  Origin origin;
  std::optional<Version> deprecated_in;  ///< The first version that deprecates it.
  std::string comment;  ///< Its documentation comment without the markers; may be empty.
  std::string url;      ///< The Khronos reference page. Empty for clframe's own functions.
};

/// The prototype on one line, without the semicolon.
std::string c_declaration(const CFunction& function);

/// A typedef of a primitive, of another typedef or of a record.
struct CTypedef {
  std::string name;
  CType target;
  bool is_bitfield = false;  ///< Its chain of typedefs passes through cl_bitfield.
  Origin origin;
};

struct CHandle {
  std::string name;
  Origin origin;
};

struct CField {
  std::string name;
  CType type;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

/// Members of an anonymous union are listed as fields that share an offset. A nested record
/// without a tag is a record of its own, named after its parent and its field.
struct CRecord {
  std::string name;
  bool is_union = false;
  std::uint64_t size = 0;
  std::uint64_t alignment = 0;
  std::vector<CField> fields;
  Origin origin;
  std::string comment;
};

/// A type such as cl_float4. One with three lanes has the size of four.
struct CVector {
  std::string name;
  CType element;
  std::uint32_t lanes = 0;
  std::uint64_t size = 0;
  std::uint64_t alignment = 0;
};

struct CConstant {
  std::string name;
  /// The type that the constant is used as, which for a flag is wider than the macro's own. Text
  /// has the type `const char*`.
  CType type;
  /// `int64_t` for a signed type and `uint64_t` for an unsigned one, in that type's range.
  std::variant<std::int64_t, std::uint64_t, double, std::string> value;
  /// The typedef that it is a value of, `kErrorGroup`, `kExecutionStatusGroup`, or empty.
  std::string group;
  Origin origin;
  std::string comment;
};

/// The value of an integer constant, sign-extended if it is signed.
std::optional<std::uint64_t> integer_bits(const CConstant& constant);

inline constexpr const char* kErrorGroup = "error_code";
inline constexpr const char* kExecutionStatusGroup = "execution_status";

struct Extension {
  std::string name;
  std::optional<Version> version;  ///< Absent when the headers give none, or the 0.0.0 placeholder.
  bool beta = false;
};

/// Every list is in declaration order, so a record follows those that it holds.
struct CApi {
  std::vector<Version> versions;  ///< The core versions that the headers know, ascending.
  std::vector<Extension> extensions;
  std::vector<CTypedef> typedefs;
  std::vector<CHandle> handles;
  std::vector<CRecord> records;
  std::vector<CVector> vectors;
  std::vector<CConstant> constants;
  std::vector<CFunction> functions;
};

}  // namespace clframe::gen
