#include "library/description.hpp"

#include <clframe/arrays.h>

#include <algorithm>
#include <charconv>
#include <span>

#include "base/failure.hpp"
#include "base/numbers.hpp"
#include "base/strings.hpp"
#include "os/foreign_call.hpp"

namespace clframe::library {
namespace {

[[noreturn]] void refuse(std::string_view part) {
  fail(CLF_LIBRARY_MISMATCH, "this libclframe does not understand '", part,
       "' in a library's description. Update clframe, or generate the module again");
}

/// Splits the text at its first separator.
std::pair<std::string_view, std::string_view> cut(std::string_view text, char separator) {
  const std::size_t at = text.find(separator);
  return {text.substr(0, at), at == std::string_view::npos ? "" : text.substr(at + 1)};
}

template <class Integer>
Integer integer(std::string_view digits) {
  Integer value = 0;
  const char* const end = std::to_address(digits.end());
  const auto [stop, failure] = std::from_chars(std::to_address(digits.begin()), end, value);
  if (failure != std::errc() || stop != end) refuse(digits);
  return value;
}

template <class Value>
Value named(std::string_view name,
            std::initializer_list<std::pair<std::string_view, Value>> choices) {
  for (const auto& [each, value] : choices) {
    if (each == name) return value;
  }
  refuse(name);
}

Role role_named(std::string_view name) {
  return named<Role>(name, {{"number", Role::Number},
                            {"numbers", Role::Numbers},
                            {"text", Role::Text},
                            {"texts", Role::Texts},
                            {"memory", Role::Memory},
                            {"memories", Role::Memories},
                            {"object", Role::Object},
                            {"handle", Role::Handle},
                            {"count", Role::Count},
                            {"fixed", Role::Fixed},
                            {"wait_count", Role::WaitCount},
                            {"wait_list", Role::WaitList},
                            {"event", Role::Event},
                            {"status", Role::Status},
                            {"out_number", Role::OutNumber},
                            {"out_numbers", Role::OutNumbers},
                            {"out_text", Role::OutText},
                            {"out_object", Role::OutObject},
                            {"out_handle", Role::OutHandle}});
}

Kind kind_named(std::string_view name) {
  return named<Kind>(name, {{"Platform", Kind::Platform},
                            {"Device", Kind::Device},
                            {"Context", Kind::Context},
                            {"CommandQueue", Kind::CommandQueue},
                            {"Buffer", Kind::Buffer},
                            {"Sampler", Kind::Sampler},
                            {"Program", Kind::Program},
                            {"Kernel", Kind::Kernel},
                            {"Event", Kind::Event}});
}

void read_type(Parameter& parameter, std::string_view name) {
  if (name == "any" && (parameter.role == Role::Memory || parameter.role == Role::Memories)) return;
  parameter.is_size = name == "size";
  const std::uint32_t code = numbers::type_named(parameter.is_size ? "ulong" : name);
  if (code != 0 && numbers::count_of(code) == 0) {
    parameter.type.emplace(code);
  } else {
    parameter.type.emplace(named<std::uint32_t>(
        name, {{"cfloat", CLF_ELEMENT_COMPLEX_FLOAT}, {"cdouble", CLF_ELEMENT_COMPLEX_DOUBLE}}));
  }
}

Formula read_formula(std::string_view text, const std::vector<std::string_view>& names) {
  Formula formula;
  int depth = 0;
  for (const std::string_view word : split_list(text, ",")) {
    const auto name = std::ranges::find(names, word);
    if (word.size() == 1 && word.find_first_of("+-*/") == 0) {
      formula.push_back({word[0]});
      if (--depth < 1) refuse(text);
    } else {
      formula.push_back(name != names.end()
                            ? Term{'p', static_cast<std::uint64_t>(name - names.begin())}
                            : Term{'n', integer<std::uint64_t>(word)});
      ++depth;
    }
  }
  if (depth != 1) refuse(text);
  return formula;
}

void read_option(Parameter& parameter, std::string_view word,
                 const std::vector<std::string_view>& names) {
  const auto [key, value] = cut(word, '=');
  if (key == "count") {
    parameter.count = read_formula(value, names);
  } else if (key == "length") {
    parameter.length = read_formula(value, names);
  } else if (key == "value") {
    parameter.value = static_cast<std::uint64_t>(integer<std::int64_t>(value));
  } else {
    parameter.*named<bool Parameter::*>(word, {{"written", &Parameter::is_written},
                                               {"optional", &Parameter::is_optional},
                                               {"pointer", &Parameter::is_pointer},
                                               {"integer", &Parameter::is_integer},
                                               {"new", &Parameter::is_new}}) = true;
  }
}

Parameter read_parameter(std::string_view text, const std::vector<std::string_view>& names) {
  const std::vector<std::string_view> words = split_list(text, kBlanks);
  std::size_t next = 0;
  const auto take = [&] {
    if (next == words.size()) refuse(text);
    return words[next++];
  };
  Parameter parameter;
  parameter.name = take();
  parameter.role = role_named(take());
  switch (parameter.role) {
    case Role::Object:
    case Role::OutObject:
      parameter.kind = kind_named(take());
      break;
    case Role::Handle:
    case Role::OutHandle:
      parameter.handle = take();
      break;
    case Role::Text:
    case Role::Texts:
    case Role::OutText:
    case Role::WaitList:
    case Role::Event:
    case Role::Status:
      break;
    default:
      read_type(parameter, take());
  }
  while (next != words.size()) read_option(parameter, take(), names);
  return parameter;
}

}  // namespace

FunctionDescription::FunctionDescription(std::string_view text) {
  const auto [head, rest] = cut(text, ';');
  for (const std::string_view word : split_list(head, kBlanks)) {
    if (symbol.empty()) {
      symbol = word;
    } else {
      *named<bool*>(word, {{"command", &is_command}, {"check=clfft", &checks_fft_plan}}) = true;
    }
  }
  std::vector<std::string_view> parts = split_list(rest, ";");
  if (!parts.empty() && parts.back().starts_with("return ")) {
    result = read_parameter(parts.back(), {});
    if (result->role < Role::Status || result->role == Role::OutNumbers) refuse(parts.back());
    parts.pop_back();
  }
  if (symbol.empty() || parts.size() > os::ForeignCall::kMostArguments) refuse(text);
  std::vector<std::string_view> names;
  names.reserve(parts.size());
  for (const std::string_view part : parts) names.push_back(cut(part, ' ').first);
  for (const std::string_view part : parts) parameters.push_back(read_parameter(part, names));
}

LibraryDescription::LibraryDescription(std::string_view text) {
  const std::vector<std::string_view> lines = split_list(text, "\n");
  if (lines.empty() || lines[0] != "format 1") refuse(cut(text, '\n').first);
  for (const std::string_view line : std::span(lines).subspan(1)) {
    const auto [key, value] = cut(line, ' ');
    const auto [first, rest] = cut(value, ' ');
    const auto [second, last] = cut(rest, ' ');
    if (key == "file") {
      files.emplace_back(value);
    } else if (key == "success") {
      success = integer<std::int32_t>(value);
    } else if (line == "opencl_codes") {
      shares_opencl_codes = true;
    } else if (key == "setup") {
      setup = first;
      checks_setup = named<bool>(rest, {{"", false}, {"status", true}});
    } else if (key == "largest_size") {
      largest_size = integer<std::uint64_t>(value);
    } else if (key == "status") {
      statuses.try_emplace(integer<std::int32_t>(first),
                           Status{std::string(second), std::string(last)});
    } else if (key == "handle") {
      handles[std::string(first)] = {std::string(second),
                                     named<bool>(last, {{"", false}, {"pointer", true}})};
    } else {
      *named<std::string*>(key, {{"name", &name}, {"install", &advice}, {"teardown", &teardown}}) =
          value;
    }
  }
}

}  // namespace clframe::library
