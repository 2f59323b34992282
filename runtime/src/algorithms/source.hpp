// Writes the text around the .cl files: the types, the macros, and the functions with users' text.
#pragma once

#include "algorithms/job.hpp"

namespace clframe::algorithms {

/// A user's OpenCL C on lines of its own, which the compiler's messages call by this name.
std::string users_text(std::string_view name, std::string_view text);
/// A user's expression in parentheses; with `as_truth`, as 0 or 1. The compiler's messages about
/// the whole, or about an early end, point into the text too.
std::string users_expression(std::string_view name, std::string_view text, bool as_truth);

class Source {
 public:
  explicit Source(Job& job, std::string_view preamble = {}) : job_(job), preamble_(preamble) {}

  /// Declares the type if need be, and gives its name in OpenCL C. A struct whose fields are not
  /// told has to be declared by the preamble, under its own name or as `opaque_name`.
  std::string type(const ElementType& type, std::string_view opaque_name);
  /// Lets the user's text call the type `T`.
  void name_element(const ElementType& element);
  template <class... Parts>
  void define(std::string_view name, const Parts&... value) {
    macros_ += text_of("#define ", name, " ", value..., "\n");
  }
  /// Adds a function after the files and the preamble.
  void add_function(std::string_view signature, std::string_view body);

  [[nodiscard]] ProgramText text(std::vector<std::string_view> files) const;
  /// The program of that text, with the text itself as its key.
  [[nodiscard]] Program build(std::vector<std::string_view> files) const;

 private:
  Job& job_;
  std::string_view preamble_;
  std::string types_;
  /// What needs the types that the preamble declares, such as checks of their sizes.
  std::string checks_;
  std::string macros_;
  std::string functions_;
};

}  // namespace clframe::algorithms
