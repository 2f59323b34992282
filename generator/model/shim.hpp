// Describes how each generated flat function calls OpenCL. Together those functions are the "shim".
// Only the C emitters need this part of the model.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/c_api.hpp"
#include "model/surface.hpp"

namespace clframe::gen {

/// A call of a function in the runtime's formulas.hpp, whose arguments are positions in
/// `Operation::slots`. If `function` is empty, the formula is the value of its one slot.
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
/// The shim always passes this value, or a null pointer, and the user does not see the parameter.
struct Fixed {
  std::uint64_t value = 0;
};
struct Handle {
  std::string class_name;
};
/// Shared virtual memory. It must come from an allocator of the extension `family`, or from the
/// core allocator if that is empty.
struct SvmPointer {
  std::string family;
};
struct Array {
  Type element;
};
/// The length of the arrays or bytes in the slots `of`, counted in elements or in bytes.
struct Count {
  std::vector<std::size_t> of;
  bool in_bytes = false;
};
/// An array of sizes whose length OpenCL fixes, such as an origin. Elements that the user leaves
/// out are `fill`.
struct FixedArray {
  std::uint64_t length = 0;
  std::uint64_t fill = 0;
};
struct Text {};
/// Bytes that the driver copies during the call. If no slot counts them, `Slot::extent` says how
/// many the driver reads.
struct Bytes {};
/// A property list. Unless `platform_key` is 0 or the user has set it, the runtime adds that key
/// with the platform of the call.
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
/// An array of sizes that the driver writes. The slot `count` says how many there are.
struct OutputArray {
  std::size_t count = 0;
};
/// The output of a function that is called twice, first to count and then to fill. It holds objects
/// or values of the type `element`, or the bytes of a query's reply if there is no such type.
struct Filled {
  std::optional<Type> element;
};
/// A parameter that the shim supplies by itself, such as the pointer for the status.
enum class Supplied : std::uint8_t { Status, Capacity, Found, Selector, UserData, Event };

}  // namespace role

using Role = std::variant<role::Value, role::Fixed, role::Handle, role::SvmPointer, role::Array,
                          role::Count, role::FixedArray, role::Text, role::Bytes, role::Properties,
                          role::Record, role::HostMemory, role::Callback, role::Output,
                          role::OutputArray, role::Filled, role::Supplied>;

struct Slot {
  CParameter parameter;
  Role role;
  std::string name;  ///< The parameter's name in the flat and object layers.
  bool optional = false;
  std::optional<Formula> fallback;  ///< The value to pass if the user leaves it out.
  std::optional<Formula> extent;    ///< How many bytes the driver accesses through it.
  Access access = Access::None;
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
  std::uint64_t length = 0;  ///< The number of elements if that is fixed, and otherwise 0.
  bool is_typed = false;
  Origin origin;
  Method method;
};

/// The OpenCL functions that handle the memory of one SVM allocator. All but `free` may be empty.
struct Allocator {
  std::string free;
  std::string set_argument;
  std::string map;
  std::string unmap;
  bool host_visible = false;  ///< Whether the host may access the memory without mapping it.
  std::size_t size = 0;       ///< The position of the slot that gives the size to allocate.
};

struct Operation {
  CFunction function;
  std::vector<Slot> slots;  ///< One for each of the function's parameters.
  std::string class_name;
  /// The position of the slot that takes the receiver. An instance method without such a slot
  /// belongs to Platform, and the receiver only chooses the driver.
  std::optional<std::size_t> receiver;
  std::string created_class;  ///< The class of the handle that the function returns, if any.
  std::optional<Allocator> allocator;
  std::vector<Formula> checks;
  bool is_command = false;
  /// Whether this is a clGet...Info function, with a parameter that selects the query.
  bool is_info = false;
  /// Whether the receiver, or else the new object, keeps the call's objects alive.
  bool keeps_arguments = false;
  /// For an info function, `method` gives the bytes of any query, and each of these is typed.
  std::vector<Query> queries;
  Method method;
};

struct KindFunctions {
  std::string class_name;
  std::vector<std::string> retain;  ///< The functions that retain a handle, in order of preference.
  std::vector<std::string> release;
  bool keeps_arguments = false;
};

/// A flat function that gives an object's OpenCL handle to the user, or wraps the user's handle.
struct NativeAccess {
  enum class Direction : std::uint8_t { Lend, Retain, Adopt };
  std::string class_name;
  Direction direction;
  Method method;
};

/// A property key whose value is itself a list, and the value that ends that inner list in C.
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
  std::string instead;           ///< What the error suggests on a platform newer than `until`.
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
  /// The positions in `Api::flat` at which the runtime's own declarations end, and the generated
  /// ones start.
  std::size_t first_generated_function = 0;
  std::size_t first_generated_record = 0;
  std::size_t first_generated_typedef = 0;
};

}  // namespace clframe::gen
