// The object layer, decided once for all languages. Each method is exactly one flat function.
//
// Class and type names are PascalCase, members of enumerations UPPER_CASE, and all other names
// snake_case. None is escaped: a keyword is each emitter's concern.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/c_api.hpp"

namespace clframe::gen {

struct Type;

/// Each type fixes how it crosses the ABI: as a parameter ("in"), and as a result, a list element
/// or a record field ("out"). A result is written through one pointer, after all the parameters.
namespace type {

/// uint32_t, 0 or 1.
struct Boolean {};
/// By value. `Size` crosses as uint64_t and `IntPtr` as int64_t. Never `Void` or `Char`.
struct Number {
  Primitive primitive;
};
/// A size in bytes whose default, CLF_WHOLE, is "all there is". uint64_t; an optional parameter.
struct Extent {};
/// uint32_t: major, minor and patch in 10, 10 and 12 bits. Each language has a `Version` class.
struct PackedVersion {};
/// uint64_t: an address that clframe can't check, such as a native handle or an EGL image.
struct Address {};
/// One of `Surface::enumerations`, by value as its `primitive`.
struct Enumeration {
  std::string name;
  Primitive primitive;
};
/// A clf_id. The caller owns one that comes out. With `nullable`, 0 is "none".
struct Object {
  std::string class_name;
  bool nullable = false;
};
/// One of `Surface::records`. In: a pointer to its flat struct. Out: that struct.
struct Record {
  std::string name;
};
/// One of `Surface::property_lists`. In: a pointer to uint64_t words and their count. Out: a
/// clf_span of them. The words are entries of a key, a count and that many values, with no
/// terminator. An object is its id, a float its 32 bits, and a signed number is sign-extended.
struct Properties {
  std::string name;
};
/// UTF-8 with no terminator. In: a pointer and a size. Out: a clf_span, or in a record an inline
/// array that a NUL may end early. What a driver gives may be malformed: decode it leniently.
struct Text {};
/// Bytes that are copied during the call. In: a pointer and a size. Out: a clf_span.
struct Bytes {};
/// In: a pointer to elements in their "out" form, and a count. Out: a clf_span of them. An element
/// is never a list, a property list, an extent, host memory or a callback.
struct List {
  std::shared_ptr<const Type> element;
};
/// The user's memory, uncopied: a pointer and a size. If `held`, the driver uses it after the call
/// returns, and a clf_token follows. A method has at most one, and it is never optional.
struct HostMemory {
  bool writable = false;
  bool held = false;
};
/// A closure, as a clf_token. It is called with nothing, an int32_t status, or a message.
struct Callback {
  enum class Payload : std::uint8_t { Nothing, Status, Message };
  Payload payload = Payload::Nothing;
};

}  // namespace type

struct Type {
  std::variant<type::Boolean, type::Number, type::Extent, type::PackedVersion, type::Address,
               type::Enumeration, type::Object, type::Record, type::Properties, type::Text,
               type::Bytes, type::List, type::HostMemory, type::Callback>
      kind;
};

struct Parameter {
  std::string name;
  Type type;
  /// Left out, it crosses as zeros (0, or a null pointer and no count), or as CLF_WHOLE if it is
  /// an extent. Optional parameters come last, and a wait list is the very last.
  bool optional = false;
};

/// The name of every wait list: an optional list of `Event`.
inline constexpr const char* kWaitList = "wait_for";

enum class MethodKind : std::uint8_t {
  Instance,  ///< The receiver's id follows the frame.
  Property,  ///< An instance method with a result and no parameter.
  Static,
  Constructor,  ///< A static method that is the class's usual way in. A class has at most one.
};

struct Method {
  std::string name;
  MethodKind kind = MethodKind::Instance;
  std::string flat_function;  ///< One of `Api::flat.functions`.
  std::vector<Parameter> parameters;
  std::optional<Type> result;
  /// It takes memory that a collector can't see. See CLF_ADVICE_COLLECT.
  bool allocates = false;
  /// What the caller must make sure of because clframe can't. If empty, the method is safe.
  std::string safety;
  bool deprecated = false;
  std::string summary;  ///< One or two sentences of plain text.
  std::string c_name;   ///< The OpenCL function or query behind it; may be empty.
  std::string url;      ///< Its Khronos page; may be empty.
};

/// No method is named like one of its base, nor like a member that each language writes by hand
/// (see `reserved_names` in opencl.yaml). A base comes before its subclasses.
struct Class {
  std::string name;
  std::string base;  ///< Empty if none.
  /// It has subclasses, and each of its objects is one of them: `CLF_ID_KIND` of its id says which.
  bool is_abstract = false;
  std::uint32_t kind = 0;
  /// The runtime knows it by name (it has a CLF_KIND_ constant), so a language may extend it.
  bool built_in = false;
  std::string summary;
  std::string c_name;  ///< The handle type; empty for clframe's own classes.
  std::vector<Method> methods;
};

struct Enumerator {
  std::string name;
  std::uint64_t bits = 0;  ///< Sign-extended if the type is signed. Two members may share a value.
  std::string c_name;
};

/// An open set: a value with no member is kept. It may have no members at all.
struct Enumeration {
  std::string name;
  bool is_flags = false;
  Primitive primitive = Primitive::U32;  ///< I32, U32, I64 or U64.
  std::string c_name;
  std::vector<Enumerator> members;
};

struct RecordField {
  std::string name;
  /// A boolean, number, version, address, enumeration, nullable object or inline text.
  Type type;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
};

/// An immutable value. Every field may be left out, and is then zero.
struct Record {
  std::string name;
  std::string flat_struct;  ///< One of `Api::flat.records`, whose fields have the same names.
  std::uint64_t size = 0;
  std::uint64_t alignment = 0;
  std::string c_name;  ///< Empty if it only gathers the results of a method.
  std::vector<RecordField> fields;
};

struct PropertyKey {
  std::string name;
  std::uint64_t key = 0;  ///< Unique in its list.
  /// A boolean, number, address, enumeration or object, or a list of one of those.
  Type type;
  std::string c_name;
};

/// An immutable value with an optional typed field for each key. Unknown keys are kept as numbers.
/// A list with an address among its keys, and any unknown key, can make the driver follow a
/// pointer.
struct PropertyList {
  std::string name;
  std::string c_name;
  std::vector<PropertyKey> keys;
};

struct Surface {
  std::vector<Enumeration> enumerations;
  std::vector<Record> records;
  std::vector<PropertyList> property_lists;
  std::vector<Class> classes;
};

}  // namespace clframe::gen
