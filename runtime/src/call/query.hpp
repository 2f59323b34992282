// Answers an info query in its flat form.
#pragma once

#include "call/call.hpp"

namespace clframe {

enum class Reply : std::uint8_t {
  Value,  ///< A number or a struct.
  Boolean,
  Object,
  Values,
  Objects,
  Bytes,
  Text,
  Words,  ///< Text with blanks between its items.
  Names,  ///< Text with semicolons between its items.
  TextPointers,
  Properties,
};

struct QuerySpec {
  std::uint32_t name;
  const char* label = nullptr;  ///< Null for a query that the user gave by number.
  const char* needs = "";
  Reply reply = Reply::Bytes;
  std::size_t element_size = 1;
  std::size_t length = 0;  ///< In elements, if it is fixed.
  Kind kind = Kind::None;
  bool is_nullable = false;
  const ListInfo* list = nullptr;
};

/// Calls an info function with its last three parameters: the size, the value and the size's
/// output.
struct Fetcher {
  cl_int (*function)(const void* closure, std::size_t size, void* value, std::size_t* size_ret);
  const void* closure;
};

void answer_with(Call& call, const QuerySpec& spec, Fetcher fetcher, void* result);

template <class Fetch>
void answer(Call& call, const QuerySpec& spec, const Fetch& fetch, void* result) {
  const auto function = [](const void* closure, std::size_t size, void* value,
                           std::size_t* size_ret) -> cl_int {
    return (*static_cast<const Fetch*>(closure))(size, value, size_ret);
  };
  answer_with(call, spec, {function, &fetch}, result);
}

}  // namespace clframe
