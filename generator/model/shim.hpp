// How each generated flat function calls OpenCL. Only the C emitters need this part of the model.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/c_api.hpp"
#include "model/surface.hpp"

namespace clframe::gen {

/// A function of the runtime's formulas.hpp applied to slots. With no function, the slot itself.
struct Formula {
  std::string function;
  std::vector<std::size_t> slots;
};

/// What a parameter of an OpenCL function is for.
namespace role {

/// A boolean, number, extent, version, enumeration or address.
struct Value {
  Type type;
  std::uint64_t added_bits = 0;
};
/// Always this value, or a null pointer.
struct Fixed {
  std::uint64_t value = 0;
};
struct Handle {
  std::string class_name;
};
/// Memory that the driver allocated. `family` is the extension whose allocators it must come from.
struct SvmPointer {
  std::string family;
};
struct Array {
  Type element;
};
/// The length of these arrays or bytes, in elements or in bytes.
struct Count {
  std::vector<std::size_t> of;
  bool in_bytes = false;
};
/// Sizes with a length of their own. Those that the user leaves out are `fill`.
struct FixedArray {
  std::uint64_t length = 0;
  std::uint64_t fill = 0;
};
struct Text {};
/// With no count, the driver reads a known number of bytes: the extent.
struct Bytes {};
/// The runtime adds `platform_key` with the call's platform, unless it is 0 or already there.
struct Properties {
  std::string list;
  std::uint64_t platform_key = 0;
};
struct Record {
  std::string name;
};
struct HostMemory {
  enum class Use : std::uint8_t { DuringCall, UntilCommandEnds, UntilObjectEnds };
  bool writable = false;
  Use use = Use::DuringCall;
};
struct Callback {
  type::Callback::Payload payload;
};
struct Output {
  Type type;
};
/// Sizes that come out, as many as the count slot says.
struct OutputArray {
  std::size_t count = 0;
};
/// What a count-then-fill call fills: new objects or values, or with no element, a query's reply.
struct Filled {
  std::optional<Type> element;
};
/// What the shim supplies by itself.
enum class Supplied : std::uint8_t { Status, Capacity, Found, Selector, UserData, Event };

}  // namespace role

using Role = std::variant<role::Value, role::Fixed, role::Handle, role::SvmPointer, role::Array,
                          role::Count, role::FixedArray, role::Text, role::Bytes, role::Properties,
                          role::Record, role::HostMemory, role::Callback, role::Output,
                          role::OutputArray, role::Filled, role::Supplied>;

struct Slot {
  CParameter parameter;
  Role role;
  std::string name;  ///< In the flat and object layers.
  bool optional = false;
  std::optional<Formula> fallback;  ///< Its value when it is left out.
  std::optional<Formula> extent;    ///< The bytes that the driver touches through it.
};

/// How a query's bytes become its result.
enum class Reply : std::uint8_t {
  Value,
  Boolean,
  Object,
  Values,
  Objects,
  Bytes,
  Text,
  Words,
  Names,
  TextPointers,
  Properties
};

struct Query {
  std::string constant;
  std::uint64_t value = 0;
  Type type;
  Reply reply = Reply::Bytes;
  std::uint64_t element_size = 1;
  std::uint64_t length = 0;  ///< If the number of elements is fixed.
  bool is_typed = false;
  Origin origin;
  Method method;
};

/// The functions that go with one that allocates SVM memory. All but `free` may be empty.
struct Allocator {
  std::string free;
  std::string set_argument;
  std::string map;
  std::string unmap;
  bool host_visible = false;  ///< It needs no mapping.
  std::size_t size = 0;       ///< The slot.
};

struct Operation {
  CFunction function;
  std::vector<Slot> slots;  ///< One for each of the function's parameters.
  std::string class_name;
  /// The slot that is the receiver. An instance method without one is called on its platform.
  std::optional<std::size_t> receiver;
  std::string created_class;  ///< Of the handle that the function returns.
  std::optional<Allocator> allocator;
  std::vector<Formula> checks;
  bool is_command = false;
  bool is_info = false;  ///< It has a selector.
  /// Whether the receiver, or else the new object, keeps the call's objects alive.
  bool keeps_arguments = false;
  /// For an info function, `method` gives the bytes of any query, and each of these is typed.
  std::vector<Query> queries;
  Method method;
};

struct KindFunctions {
  std::string class_name;
  std::vector<std::string> retain;  ///< In order of preference.
  std::vector<std::string> release;
  bool keeps_arguments = false;
};

/// A flat function that moves a native handle out or in.
struct NativeAccess {
  enum class Direction : std::uint8_t { Lend, Retain, Adopt };
  std::string class_name;
  Direction direction;
  Method method;
};

/// The value that ends the inner list of a key.
struct ListEnd {
  std::string list;
  std::uint64_t key = 0;
  std::uint64_t end = 0;
};

/// What a platform needs before a function may be called on it.
struct Gate {
  std::string function;
  Version since;
  std::optional<Version> until;  ///< The last core version whose drivers have it.
  std::string instead;           ///< What to use after that.
  std::string extension;
  /// The extension's versions that have these headers' signatures: from `oldest` up to, but not
  /// including, `next_break`.
  Version oldest;
  std::optional<Version> next_break;
};

struct Shim {
  std::vector<Operation> operations;
  std::vector<NativeAccess> native_access;
  std::vector<KindFunctions> kinds;
  std::vector<ListEnd> list_ends;
  std::vector<Gate> gates;  ///< One for each of `Api::raw.functions`, in order.
  /// `Api::flat.functions`, `records` and `typedefs` from these on are generated.
  std::size_t first_generated_function = 0;
  std::size_t first_generated_record = 0;
  std::size_t first_generated_typedef = 0;
};

}  // namespace clframe::gen
