// How each type of the surface looks in Java, and how it crosses the ABI.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "model/surface.hpp"

namespace clframe::gen::java {

/// The Java form of one type. Its expressions are patterns whose {value}, {name} and {at} are
/// replaced by `fill`. They may use a local variable `Call call`, and all of them accept null.
struct Form {
  std::string type;
  /// What an optional parameter is when it is left out.
  std::string absent = "null";
  /// The argument for {value}, whose name in messages is {name}.
  std::string pass;
  /// If not 0, `pass` is a segment, and is followed by its count of elements of this size.
  std::uint64_t unit = 0;
  /// If not empty, `pass` is an object of this class, whose `parts` give several arguments.
  std::string holder;
  std::vector<std::string> parts;
  /// The size as a result, an element or a field.
  std::uint64_t size = 0;
  /// The value at the address {at}.
  std::string read;
  /// Stores {value} at {at}, in zeroed memory.
  std::string write;
  /// To and from the `Long` of a property list; `from_word` reads {value}.
  std::string to_word;
  std::string from_word;
};

struct Blanks {
  std::string value;
  std::string name;
  std::string at;
};

std::string fill(const std::string& pattern, const Blanks& blanks);

class Forms {
 public:
  explicit Forms(const Surface& surface);
  [[nodiscard]] Form of(const Type& type) const;
  /// The form of a parameter that also takes the objects which stand for its class, if any do.
  [[nodiscard]] std::optional<Form> widened(const Type& type) const;
  /// The hand-written interface of a class and of those that stand for it; empty if none do.
  [[nodiscard]] std::string interface_of(const std::string& class_name) const;
  /// These forms, for the methods of one class.
  [[nodiscard]] Forms inside(const Class& owner) const;

 private:
  [[nodiscard]] Form object(const type::Object& object) const;

  std::unordered_map<std::string, std::uint64_t> record_sizes_;
  std::unordered_set<std::string> typed_;
  /// The classes that another stands for, and their bases.
  std::unordered_set<std::string> stood_for_;
  std::string owner_;
};

}  // namespace clframe::gen::java
