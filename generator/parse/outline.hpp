// What a header says outside its syntax tree: comments, and macros that expand to nothing.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace clframe::gen::parse {

struct Comment {
  unsigned first_line = 0;
  unsigned last_line = 0;
  bool is_documentation = false;  ///< It opens with `/**` or `///`.
  bool is_boxed = false;          ///< It has a line of asterisks, as a banner does.
  std::string text;               ///< Without the markers, on one line, and valid UTF-8.
};

class Outline {
 public:
  explicit Outline(std::string_view text);

  /// The comments that start their line, in order.
  [[nodiscard]] const std::vector<Comment>& comments() const { return comments_; }
  /// The documentation comment that ends just above a line, or nothing.
  [[nodiscard]] std::string documentation(unsigned line) const;
  /// The text from a place up to the next semicolon, with its comments blanked.
  [[nodiscard]] std::string_view statement(unsigned line, unsigned column) const;

 private:
  [[nodiscard]] unsigned line_of(std::size_t offset) const;
  void take_comment(std::size_t begin, std::size_t end);

  std::string code_;
  std::vector<std::size_t> line_starts_{0};
  std::vector<Comment> comments_;
};

/// The outline of each file, by the name that a `Location` gives it.
using Outlines = std::unordered_map<std::string, Outline>;

}  // namespace clframe::gen::parse
