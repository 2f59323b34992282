// The arguments of one call of another library, taken from their words and checked.
#pragma once

#include <span>

#include "call/call.hpp"
#include "library/library.hpp"

namespace clframe::library {

using Words = std::span<const std::uint64_t>;

/// A buffer, or an array with the buffer of exactly its bytes.
struct GivenMemory {
  std::string name;
  Object* buffer = nullptr;
  const Object* array = nullptr;

  /// Throws if it is an array that a pointer to this type can't take.
  void require_type(const ElementType& type) const;
  /// Throws unless it has room for that many elements, or bytes if there is no type.
  void require_length(std::uint64_t length, const std::optional<ElementType>& type) const;
};

struct Argument {
  /// Whether it is an optional list that is empty.
  [[nodiscard]] bool is_left_out() const { return parameter->is_optional && count == 0; }

  const Parameter* parameter = nullptr;
  /// The caller's words, without a list's count.
  Words words;
  /// The number of items in a list.
  std::uint64_t count = 0;
  /// The value of an integer, for formulas.
  std::optional<std::uint64_t> integer;
  /// The pinned object or handle.
  Object* object = nullptr;
  std::vector<GivenMemory> memories;
};

/// The call's queue, if it has one, becomes the receiver of its pins.
class Arguments {
 public:
  Arguments(Call& call, const Function& function, Words words);

  [[nodiscard]] const std::vector<Argument>& all() const { return all_; }
  /// Null if the function takes no queue.
  [[nodiscard]] Object* queue() const { return queue_; }
  [[nodiscard]] std::uint64_t evaluate(const Formula& formula) const;
  /// The bits of one lane of a number, in the parameter's type. Throws if it is out of range.
  [[nodiscard]] std::uint64_t convert(const Parameter& parameter, std::uint64_t word) const;

 private:
  void split(Words words);
  void pin(Argument& argument);
  void pin_memory(Argument& argument, clf_id id, std::string name);
  void count_list(const Argument& list);
  void check_sizes(const Argument& argument) const;

  Call& call_;
  const Function& function_;
  std::vector<Argument> all_;
  Object* queue_ = nullptr;
  std::vector<Ref> handles_;
};

/// Takes a text from the front of the words: its size in bytes, and then those, padded to words.
std::string_view take_text(Words& words);

}  // namespace clframe::library
