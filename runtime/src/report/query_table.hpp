// Every query of platforms and devices, and how to read its answer. generated/query_table.cpp
// defines the tables.
#pragma once

#include <clframe/objects.h>

#include <cstdint>
#include <span>

namespace clframe::query_table {

struct Shape;

/// A member of an enumeration, a field of a record, a key of a property list, or a list's element.
struct Part {
  const char* name;
  std::uint64_t number;  ///< The member's value, the field's offset, or the key.
  const Shape* shape;    ///< Null for a member of an enumeration.
};

/// How a value is stored in the flat ABI.
struct Shape {
  enum class Form : std::uint8_t {
    Boolean,
    Unsigned,  ///< With parts, this and the next are enumerations.
    Signed,
    Flags,
    Real,
    Version,
    Platform,
    Device,
    OtherObject,
    Text,
    InlineText,
    Bytes,
    List,
    Record,
    Properties,
  };

  Form form;
  std::uint64_t size;  ///< In bytes.
  std::span<const Part> parts;
};

struct Query {
  const char* name;  ///< Such as "CL_DEVICE_NAME".
  std::int32_t (*ask)(clf_frame* frame, clf_id owner, void* result);
  const Shape* shape;
};

template <class Result>
Result* result_type_of(std::int32_t (*function)(clf_frame*, clf_id, Result*));

/// Gives the flat functions of all queries one signature.
template <auto Function>
std::int32_t ask(clf_frame* frame, clf_id owner, void* result) {
  return Function(frame, owner, static_cast<decltype(result_type_of(Function))>(result));
}

std::span<const Query> of_platform();
std::span<const Query> of_device();

}  // namespace clframe::query_table
