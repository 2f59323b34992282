#include "program/options.hpp"

#include <algorithm>
#include <array>
#include <vector>

#include "base/strings.hpp"

namespace clframe {
namespace {

/// These switches are followed by a name or a path, which does not start with a hyphen.
constexpr std::array<std::string_view, 11> kTakeName{
    "-D",       "-U",      "-I",         "-x", "-include", "-imacros",
    "-isystem", "-iquote", "-idirafter", "-s", "-o"};
/// These switches hand the next word, which may be a switch itself, to another tool.
constexpr std::array<std::string_view, 3> kTakeSwitch{"-Xclang", "-Xptxas", "-mllvm"};
/// The specification's switches that take no value.
constexpr std::array<std::string_view, 18> kTakeNothing{"-w",
                                                        "-Werror",
                                                        "-g",
                                                        "-create-library",
                                                        "-enable-link-options",
                                                        "-cl-single-precision-constant",
                                                        "-cl-denorms-are-zero",
                                                        "-cl-fp32-correctly-rounded-divide-sqrt",
                                                        "-cl-opt-disable",
                                                        "-cl-strict-aliasing",
                                                        "-cl-uniform-work-group-size",
                                                        "-cl-no-subgroup-ifp",
                                                        "-cl-mad-enable",
                                                        "-cl-no-signed-zeros",
                                                        "-cl-unsafe-math-optimizations",
                                                        "-cl-finite-math-only",
                                                        "-cl-fast-relaxed-math",
                                                        kArgumentInfo};

template <class List>
bool contains(const List& list, std::string_view word) {
  return std::ranges::find(list, word) != list.end();
}

/// Splits at blanks, but not inside quotes or after a backslash. The words keep their quotes. A
/// quote that is never closed, such as an apostrophe in a path, is an ordinary character.
std::vector<std::string_view> words_of(std::string_view text, std::string_view quotes) {
  std::vector<std::string_view> words;
  std::size_t at = 0;
  while ((at = text.find_first_not_of(kBlanks, at)) != std::string_view::npos) {
    const std::size_t start = at;
    for (; at < text.size() && kBlanks.find(text[at]) == std::string_view::npos; ++at) {
      if (text.substr(at).starts_with("\\ ")) {
        ++at;
      } else if (quotes.find(text[at]) != std::string_view::npos) {
        const std::size_t end = text.find(text[at], at + 1);
        if (end != std::string_view::npos) at = end;
      }
    }
    words.push_back(text.substr(start, at - start));
  }
  return words;
}

bool is_empty_value(std::string_view value) {
  return value.find_first_not_of("\"' ") == std::string_view::npos;
}

/// Whether a switch of one word lacks the value that it should hold, as `-I""` and `-cl-std=` do.
bool holds_empty_value(std::string_view word) {
  return std::ranges::any_of(
      std::array<std::string_view, 3>{"-D", "-I", "-cl-std="}, [&](std::string_view start) {
        return word.starts_with(start) && is_empty_value(word.substr(start.size()));
      });
}

/// Whether the option is complete, so that the next word can't be its value. An unknown switch may
/// be a vendor's that takes a value.
bool is_complete(std::string_view word) {
  return contains(kTakeNothing, word) || word.starts_with("-D") || word.starts_with("-I") ||
         word.starts_with("-cl-std=") || !word.starts_with('-');
}

bool may_start_option(std::string_view word, const Quirks& quirks) {
  if (word.starts_with('"')) word.remove_prefix(1);
  if (word.size() < 2) return false;
  return word[0] == '-' ||
         (!quirks.crashes_on_stray_options && (word[0] == '@' || word[0] == '\''));
}

/// Says what is wrong with the options; empty if nothing is.
std::string fault_in(const std::vector<std::string_view>& words, const Quirks& quirks) {
  bool may_be_value = false;
  for (auto word = words.begin(); word != words.end(); ++word) {
    const bool takes_name = contains(kTakeName, *word);
    if (takes_name || contains(kTakeSwitch, *word)) {
      const std::string_view name = *word++;
      if (word == words.end() || is_empty_value(*word) || (takes_name && word->starts_with('-')))
        return text_of(name, " has no value: give it one, or leave it out");
      may_be_value = !takes_name;
    } else if (holds_empty_value(*word)) {
      return text_of(*word, " has no value: give it one, or leave it out");
    } else if (may_be_value || may_start_option(*word, quirks)) {
      may_be_value = !is_complete(*word) && !quirks.crashes_on_stray_options;
    } else {
      return text_of("\"", *word, "\" belongs to no switch: start an option with a hyphen, ",
                     "and put a value that has spaces in double quotes");
    }
  }
  return {};
}

/// Takes away a word's double quotes, and its backslashes before spaces.
std::string unquoted(std::string word) {
  std::erase(word, '"');
  for (std::size_t at = 0; (at = word.find("\\ ", at)) != std::string::npos;) word.erase(at, 1);
  return word;
}

/// The values of these switches, each of which is joined to its switch or is the next word.
std::vector<std::string> values_of(std::string_view options,
                                   std::initializer_list<std::string_view> switches) {
  const std::vector<std::string_view> words = words_of(options, "\"");
  std::vector<std::string> values;
  for (const std::string_view name : switches) {
    for (auto word = words.begin(); word != words.end(); ++word) {
      const std::string option = unquoted(std::string(*word));
      if (!option.starts_with(name)) continue;
      const bool is_apart = option == name && word + 1 != words.end();
      values.push_back(is_apart ? unquoted(std::string(*++word)) : option.substr(name.size()));
    }
  }
  return values;
}

/// Spells each option as one word, with quotes only around the whole of it.
std::string with_whole_words(const std::vector<std::string_view>& words) {
  std::string text;
  for (auto word = words.begin(); word != words.end(); ++word) {
    std::string option(*word);
    if (option.size() == 2 && contains(kTakeName, option) && word + 1 != words.end())
      option += *++word;
    option = unquoted(option);
    const char* quote = option.find(' ') != std::string::npos ? "\"" : "";
    text += text_of(text.empty() ? "" : " ", quote, option, quote);
  }
  return text;
}

cl_int error_code_of(Fn function) {
  if (function == Fn::clLinkProgram) return CL_INVALID_LINKER_OPTIONS;
  return function == Fn::clCompileProgram ? CL_INVALID_COMPILER_OPTIONS : CL_INVALID_BUILD_OPTIONS;
}

}  // namespace

std::string driver_options(const Platform& platform, Fn function, std::string_view options) {
  const Quirks& quirks = platform.quirks();
  std::vector<std::string_view> words =
      words_of(options, quirks.crashes_on_stray_options ? "\"" : "\"'");
  std::string fault = fault_in(words, quirks);
  if (quirks.splits_options_at_quotes && options.find("\\\"") != std::string_view::npos)
    fault = "a double quote is escaped, which this driver can't read: define it in the source";
  if (std::ranges::count(options, '"') % 2 != 0) fault = "a double quote is not closed";
  if (!fault.empty()) {
    raise(driver_failure(error_code_of(function), function,
                         text_of("in the options `", options, "`, ", fault)));
  }
  if (function != Fn::clLinkProgram && platform.has(Fn::clGetKernelArgInfo) &&
      !contains(words, kArgumentInfo)) {
    words.insert(words.begin(), kArgumentInfo);
  }
  return quirks.splits_options_at_quotes ? with_whole_words(words) : joined(words, " ");
}

std::vector<std::string> include_folders(std::string_view options) {
  return values_of(options, {"-iquote", "-I", "-isystem", "-idirafter"});
}

std::vector<std::string> forced_includes(std::string_view options) {
  return values_of(options, {"-imacros", "-include"});
}

}  // namespace clframe
