#include "functions.hpp"

#include <utility>

namespace fake {
namespace {

template <class Result, class... Parameters, std::size_t... Index>
Word apply(Result (*function)(Parameters...), [[maybe_unused]] const Word* arguments,
           std::index_sequence<Index...> /*indices*/) {
  if constexpr (std::is_void_v<Result>) {
    function(from_word<Parameters>(arguments[Index])...);
    return 0;
  } else {
    return to_word(function(from_word<Parameters>(arguments[Index])...));
  }
}

template <class Result, class... Parameters>
constexpr std::index_sequence_for<Parameters...> indices_of(Result (*)(Parameters...)) {
  return {};
}

template <auto function>
Word run(const Word* arguments) {
  return apply(function, arguments, indices_of(function));
}

/// The data of a Function as a plain constant, since a table of these compiles much faster.
struct Row {
  const char* name;
  int version;
  const char* extension;
  Word (*run)(const Word*);
  Parameter result;
  Parameter parameters[16];
};

constexpr Row kRows[] = {
#define FAKE_DESCRIPTION(...) {__VA_ARGS__},
#include "functions.inc"
};

}  // namespace

const std::vector<Function>& functions() {
  static const auto* const all = [] {
    auto* made = new std::vector<Function>;
    for (const Row& row : kRows) {
      made->push_back({row.name, row.version, row.extension, row.run, row.result, {}});
      for (const Parameter& parameter : row.parameters) {
        if (parameter.form != Form::nothing) made->back().parameters.push_back(parameter);
      }
    }
    return made;
  }();
  return *all;
}

bool Function::is_query() const {
  return !parameters.empty() && parameters.back().name.ends_with("size_ret");
}

Word Call::operator[](std::string_view name) const {
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    if (function.parameters[i].name == name) return arguments[i];
  }
  return 0;
}

std::span<const Word> Call::handles(std::size_t index) const {
  const Parameter& parameter = function.parameters[index];
  if (arguments[index] == 0) return {};
  if (parameter.form == Form::handle) return arguments.subspan(index, 1);
  if (parameter.form != Form::handles) return {};
  return {from_word<const Word*>(arguments[index]), arguments[parameter.length]};
}

}  // namespace fake
