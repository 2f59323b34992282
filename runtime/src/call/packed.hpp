// Packed calls: entries that take all the arguments of a flat function as one record. support.h has
// the convention.
#pragma once

#include <clframe/support.h>

#include <cstdint>
#include <cstring>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

namespace clframe::packed {

using Word = std::uint64_t;
using Entry = Word (*)(Word record) noexcept;

struct Row {
  std::string_view name;
  Entry entry;
};

/// The generated table of entries, in the order of their names.
std::span<const Row> table();
/// Throws if the operation has no entry.
Entry find(std::string_view name);

/// An empty stack for one call, or null if there is no memory for one.
clf_frame* begin() noexcept;
/// Takes the stack back, and gives what the entry returns.
Word end(clf_frame* frame, std::int32_t status, Word result) noexcept;
/// Gives the status and the stack of this thread's newest call that returned CLF_PACKED_FAILED.
std::int32_t take_failure(clf_frame*& frame) noexcept;
/// The address of the word that gathers the advice of all packed calls.
const void* advice();

template <class Parameter>
Parameter read(const void* words, std::size_t index) {
  Parameter value;
  // NOLINTNEXTLINE(bugprone-sizeof-expression,bugprone-multi-level-implicit-pointer-conversion)
  std::memcpy(&value, static_cast<const char*>(words) + (index * sizeof(Word)), sizeof value);
  return value;
}

/// Calls the function with the record's arguments, followed by `result` if there is one. Functions
/// of one signature share an instance.
template <class... Parameters, std::size_t... kIndex, class... Result>
Word call(std::int32_t (*function)(clf_frame*, Parameters...), Word record,
          std::index_sequence<kIndex...> /*inputs*/, Result... result) noexcept {
  [[maybe_unused]] const void* words =
      sizeof...(kIndex) == 1 ? &record : reinterpret_cast<const void*>(record);
  clf_frame* frame = begin();
  const std::int32_t status = function(
      frame, read<std::tuple_element_t<kIndex, std::tuple<Parameters...>>>(words, kIndex)...,
      &result...);
  return end(frame, status, (Word{0} | ... | static_cast<Word>(result)));
}

template <class... Parameters>
Word act(std::int32_t (*function)(clf_frame*, Parameters...), Word record) noexcept {
  return call(function, record, std::index_sequence_for<Parameters...>{});
}

template <class... Parameters>
Word compute(std::int32_t (*function)(clf_frame*, Parameters...), Word record) noexcept {
  constexpr std::size_t kInputs = sizeof...(Parameters) - 1;
  using Result = std::remove_pointer_t<std::tuple_element_t<kInputs, std::tuple<Parameters...>>>;
  return call(function, record, std::make_index_sequence<kInputs>{}, Result{});
}

/// The entry of a flat function that has no result.
template <auto kFunction>
Word action(Word record) noexcept {
  return act(kFunction, record);
}

/// The entry of a flat function whose result is an integer.
template <auto kFunction>
Word computation(Word record) noexcept {
  return compute(kFunction, record);
}

}  // namespace clframe::packed
