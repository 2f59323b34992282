// The object layer, decided once for all languages. Each method is exactly one flat function.
//
// Class and type names are PascalCase, members of enumerations UPPER_CASE, and all other names
// snake_case. None is escaped: a keyword is each emitter's concern.
#pragma once

#include <algorithm>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "model/c_api.hpp"

namespace clframe::gen {

struct Type;

/// The element type of an array or of a single element, among a method's parameters and result.
enum class Elements : std::uint8_t {
  Receiver,  ///< That of the method's receiver.
  Sum,       ///< That of the receiver's sums, in which integers have 64 bits.
  Index,     ///< A signed integer of 64 bits.
  Chosen,    ///< The one that the method's `type::ElementType` names.
};

/// Each type of the object layer fixes how a value crosses the flat ABI: its "in" form as a
/// parameter, and its "out" form as a result, a list element or a record field. A result is written
/// through one pointer, after all the parameters.
namespace type {

/// Crosses as a uint32_t that is 0 or 1.
struct Boolean {};
/// Crosses by value: `Size` as uint64_t and `IntPtr` as int64_t. It is never `Void` or `Char`.
struct Number {
  Primitive primitive;
};
/// An optional size in bytes, whose default is "all there is". It crosses as a uint64_t, with
/// CLF_WHOLE for the default.
struct Extent {};
/// Crosses as a uint32_t with major, minor and patch in 10, 10 and 12 bits. Each language has a
/// `Version` class for it.
struct PackedVersion {};
/// An address that clframe can't check, such as a native handle or an EGL image, as a uint64_t.
struct Address {};
/// Names one of `Surface::enumerations`. It crosses by value, as its `primitive`.
struct Enumeration {
  std::string name;
  Primitive primitive;
};
/// Crosses as a clf_id, which the caller must close if it is a result. If the type is `nullable`, 0
/// stands for no object.
struct Object {
  std::string class_name;
  bool nullable = false;
  Elements elements = Elements::Receiver;  ///< Only for a typed class.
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
/// UTF-8 with no terminator. In: a pointer and a size. Out: a clf_span, or in a record of
/// OpenCL's an inline array that a NUL may end early. What a driver gives may be malformed: decode
/// it leniently.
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
/// Only a result: one element of an array, in the form of a clf_number or else of `Bytes`.
struct Element {
  Elements elements = Elements::Receiver;
  bool is_number = false;
};
/// Only a parameter: a clf_element_type. A method has at most one.
struct ElementType {};
/// Only a parameter: arrays and values by name. It crosses as pointers to the names (clf_text), the
/// types (uint32_t) and the values (uint64_t), and then one count. A method has at most one.
struct Operands {};

}  // namespace type

struct Type {
  std::variant<type::Boolean, type::Number, type::Extent, type::PackedVersion, type::Address,
               type::Enumeration, type::Object, type::Record, type::Properties, type::Text,
               type::Bytes, type::List, type::HostMemory, type::Callback, type::Element,
               type::ElementType, type::Operands>
      kind;

  /// Whether it names or has an element type other than that of the method's receiver.
  [[nodiscard]] bool has_other_elements() const {
    const auto* object = std::get_if<type::Object>(&kind);
    return object != nullptr ? object->elements != Elements::Receiver
                             : std::holds_alternative<type::ElementType>(kind);
  }
};

/// What a command may do to the contents of a memory object or of shared virtual memory. `Write`
/// includes reading. Any other parameter, and any parameter of what is no command, has `None`.
enum class Access : std::uint8_t { None, Read, Write };

struct Parameter {
  std::string name;
  Type type;
  /// An optional parameter that is left out crosses as zeros (0, or a null pointer and no count),
  /// or as CLF_WHOLE if it is an extent. Optional parameters come last, and a wait list is the very
  /// last.
  bool optional = false;
  /// Whether this is the list of events that must end before the command starts.
  bool is_wait_list = false;
  /// Plain text that says what the parameter is, its unit and its default. May be empty.
  std::string summary;
  Access access = Access::None;
};

/// The name of every wait list: an optional list of `Event`.
inline constexpr const char* kWaitList = "wait_for";

enum class MethodKind : std::uint8_t {
  Instance,  ///< The receiver's id follows the frame.
  Property,  ///< An instance method with a result and no parameter.
  Static,
  Constructor,  ///< A static method that is the class's usual way in. A class has at most one.
};

/// Which of the runtime's transfers in steps can replace a method, for host memory that a garbage
/// collector may move. See clf_transfer_begin.
enum class Steps : std::uint8_t { None, Read, Write, NewBuffer };

/// What a method does beyond the access to its parameters: it submits a queue's commands, waits for
/// them all to end, or gives the host access to device memory or takes it away.
enum class Effect : std::uint8_t { None, Flush, Finish, Map, Unmap };

/// How to find the rows of its host memory that a method moves, so that a language which copies
/// that memory can copy only them. See host_rows.h.
struct HostRows {
  enum class Of : std::uint8_t { Rectangle, Image };
  Of of = Of::Rectangle;
  /// The method's parameters that the runtime's function for this kind takes, in its order.
  std::vector<std::string> arguments;
  /// The optional parameters that place the rows. For rows without gaps they are left out.
  std::vector<std::string> placement;
};

/// The element types that a method of a typed class works on. It refuses the others.
enum class Needs : std::uint8_t {
  Nothing,
  Numbers,  ///< Integers, float, double and complex numbers.
  Ordered,  ///< Integers, float and double.
  Keys,     ///< Integers, half, float and double.
};

struct Method {
  std::string name;
  MethodKind kind = MethodKind::Instance;
  std::string flat_function;  ///< One of `Api::flat.functions`.
  std::vector<Parameter> parameters;
  std::optional<Type> result;
  /// Whether the method allocates memory that a garbage collector can't see. See
  /// CLF_ADVICE_COLLECT.
  bool allocates = false;
  /// What the caller must make sure of because clframe can't. If empty, the method is safe.
  std::string safety;
  bool deprecated = false;
  /// For an `_async` method, the name of the method that enqueues the same command without an
  /// event. Empty for any other method, and if there is no such plain form.
  std::string plain_form;
  /// Whether the method only waits for events to end. A language may replace it with a wait that
  /// can be interrupted.
  bool awaits_events = false;
  /// Whether the property has one value for as long as its object is open. A language may remember
  /// it until then.
  bool is_constant = false;
  Steps steps = Steps::None;
  std::optional<HostRows> host_rows;
  Effect effect = Effect::None;
  Needs needs = Needs::Nothing;  ///< Of the receiver's element type.
  std::string summary;           ///< One or two sentences of plain text.
  std::string c_name;            ///< The OpenCL function or query behind it; may be empty.
  std::string url;               ///< Its Khronos page; may be empty.

  /// Whether it deals in elements or their types, beyond arrays of the receiver's element type.
  [[nodiscard]] bool is_generic() const {
    const auto is_special = [](const Type& type) {
      return type.has_other_elements() || std::holds_alternative<type::Element>(type.kind) ||
             std::holds_alternative<type::Operands>(type.kind);
    };
    return (result && is_special(*result)) ||
           std::ranges::any_of(parameters, is_special, &Parameter::type);
  }
};

/// No method is named like one of its base, nor like a member that each language writes by hand
/// (see `reserved_names` in opencl.yaml). A base comes before its subclasses.
struct Class {
  std::string name;
  std::string base;  ///< Empty if none.
  /// An abstract class has no objects of its own. `CLF_ID_KIND` of an id says which subclass it is.
  bool is_abstract = false;
  std::uint32_t kind = 0;
  /// Whether the runtime has a CLF_KIND_ constant for the class. Only then may a language add
  /// hand-written members to it.
  bool built_in = false;
  /// Whether each object has an element type, which `type::Object::elements` tells.
  bool is_typed = false;
  /// Another class whose place an object of this one can take as an argument. Empty if none.
  std::string stands_for;
  std::string summary;
  std::string c_name;  ///< The handle type; empty for clframe's own classes.
  std::vector<Method> methods;
};

struct Enumerator {
  std::string name;
  std::uint64_t bits = 0;  ///< Sign-extended if the type is signed. Two members may share a value.
  std::string c_name;
};

/// An enumeration or a set of flags. A value that is no member is kept, since drivers add their
/// own, and there may be no members at all.
struct Enumeration {
  std::string name;
  bool is_flags = false;
  Primitive primitive = Primitive::U32;  ///< I32, U32, I64 or U64.
  std::string c_name;
  std::vector<Enumerator> members;
};

struct RecordField {
  std::string name;
  /// A boolean, number, version, address, enumeration, nullable object or text.
  Type type;
  std::uint64_t offset = 0;
  std::uint64_t size = 0;
  std::string summary;  ///< Plain text, which may be empty.
  /// Whether the field is text in a clf_span. Any other text of a record is an inline array.
  bool is_span = false;

  [[nodiscard]] bool is_inline_text() const {
    return std::holds_alternative<type::Text>(type.kind) && !is_span;
  }
};

/// A C struct as an immutable value. A field that the user leaves out is zero.
struct Record {
  std::string name;
  std::string flat_struct;  ///< One of `Api::flat.records`, whose fields have the same names.
  std::uint64_t size = 0;
  std::uint64_t alignment = 0;
  /// The C struct's name. It is empty for a record that only gathers a method's results.
  std::string c_name;
  std::vector<RecordField> fields;
  /// Plain text. Only a record of the runtime's own has one, and its `c_name` is empty.
  std::string summary;
};

struct PropertyKey {
  std::string name;
  std::uint64_t key = 0;  ///< Unique in its list.
  /// A boolean, number, address, enumeration or object, or a list of one of those.
  Type type;
  std::string c_name;
  std::string summary;  ///< Plain text, which may be empty.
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
