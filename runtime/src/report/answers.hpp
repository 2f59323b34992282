// Asks every platform and device all of its queries, through the flat functions that users call.
#pragma once

#include <clframe/base.h>

#include <cstdint>
#include <string>
#include <vector>

namespace clframe {

/// A value in the types that JSON has.
// NOLINTNEXTLINE(misc-no-recursion): copying a value copies its items.
struct Answer {
  enum class Type : std::uint8_t { Null, Boolean, Number, Text, List, Object };

  Type type = Type::Null;
  std::string text;  ///< A text, or JSON's spelling of a boolean or a number.
  std::vector<Answer> items;
  std::string key;  ///< The name of an item of an object.

  /// Adds an item to an object.
  void add(std::string name, Answer value) {
    value.key = std::move(name);
    items.push_back(std::move(value));
  }
};

struct PlatformAnswers {
  /// Each is an object whose keys are the queries that the driver answers.
  Answer platform;
  std::vector<Answer> devices;
};

/// The frame is used for scratch memory, and is left as it was.
std::vector<PlatformAnswers> ask_all_platforms(clf_frame& frame);

}  // namespace clframe
