#include "library/outputs.hpp"

#include <clframe/libraries.h>

#include "base/numbers.hpp"
#include "call/wrap.hpp"
#include "queue/context.hpp"

namespace clframe::library {
namespace {

using WordList = std::vector<std::uint64_t>;

WordList room_for(std::uint64_t bytes) { return WordList((bytes / sizeof(std::uint64_t)) + 1); }

void add_numbers(const ElementType& type, const void* data, std::uint64_t count, WordList& words) {
  const std::uint32_t number = type.number();
  const std::size_t size = numbers::size_of(number);
  const std::uint32_t wide = numbers::is_real(number) ? CLF_ARG_DOUBLE : CLF_ARG_LONG;
  for (std::uint64_t i = 0; i < count * type.lanes(); ++i) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, static_cast<const char*>(data) + (i * size), size);
    words.push_back(size == sizeof bits ? bits : numbers::convert(number, bits, wide).value_or(0));
  }
}

void add_text(const char* start, WordList& words) {
  const std::string_view text = start != nullptr ? start : "";
  words.push_back(text.size());
  const std::size_t first = words.size();
  words.resize(first + ((text.size() + sizeof(std::uint64_t) - 1) / sizeof(std::uint64_t)));
  std::ranges::copy(text, reinterpret_cast<char*>(words.data() + first));
}

}  // namespace

void* Outputs::reserve(const Parameter& parameter) {
  const std::uint64_t count = arguments_.evaluate(parameter.count);
  const std::uint64_t size = parameter.type ? parameter.type->size() : sizeof(std::uint64_t);
  Output output{&parameter, count, room_for(checked_product(count, size)), nullptr};
  if (parameter.role == Role::OutHandle)
    output.handle = std::make_shared<HandleState>(function_.library, parameter.handle);
  return all_.emplace_back(std::move(output)).room.data();
}

void Outputs::check_status() const {
  for (const Output& each : all_) {
    if (each.parameter->role != Role::Status) continue;
    function_.library.check(static_cast<std::int32_t>(each.room[0]),
                            function_.description.symbol.c_str());
  }
}

bool Outputs::has_values() const {
  return std::ranges::any_of(
      all_, [](const Output& each) { return each.parameter->role != Role::Status; });
}

Object* Outputs::context() const {
  // An OpenCL object comes before a handle, so that a copy belongs to the context that is given.
  for (const Role role : {Role::Object, Role::Handle}) {
    for (const Argument& each : arguments_.all()) {
      if (each.parameter->role == role && each.object != nullptr && each.object->context != nullptr)
        return &context_object(*each.object);
    }
  }
  return nullptr;
}

void Outputs::add_words(const Output& output, WordList& words) {
  const Parameter& parameter = *output.parameter;
  void* const pointer = reinterpret_cast<void*>(output.room[0]);
  const bool is_object = parameter.role == Role::OutObject || parameter.role == Role::OutHandle;
  if (is_object && pointer == nullptr && !(output.handle && output.handle->value)) {
    fail(CLF_LIBRARY_FAILED, function_.library.description.name, " gave null for ",
         parameter.name == "return" ? "the result" : parameter.name);
  }
  if (parameter.role == Role::OutObject) {
    const Reference reference = parameter.is_new ? Reference::Given : Reference::Borrowed;
    words.push_back(call_.results.give(wrap_foreign(parameter.kind, pointer, nullptr, reference)));
  } else if (parameter.role == Role::OutHandle) {
    words.push_back(call_.results.give(new_object(kLibraryHandleKind, context(), output.handle)));
  } else if (parameter.role == Role::OutText) {
    add_text(static_cast<const char*>(pointer), words);
  } else if (parameter.type) {
    if (parameter.role == Role::OutNumbers) words.push_back(output.count);
    add_numbers(*parameter.type, output.room.data(), output.count, words);
  }
}

WordList Outputs::words() {
  // Every handle gets its owner first, so that none leaks if another output is bad.
  for (const Output& each : all_) {
    if (each.handle && (each.room[0] != 0 || each.parameter->is_integer))
      each.handle->value = each.room[0];
  }
  WordList words;
  for (const Output& each : all_) add_words(each, words);
  return words;
}

}  // namespace clframe::library
