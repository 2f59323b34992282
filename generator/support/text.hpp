// Names and small string helpers.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace clframe::gen {

/// "read_buffer" gives "readBuffer".
std::string camel_case(std::string_view snake);
/// "read_buffer" gives "ReadBuffer".
std::string pascal_case(std::string_view snake);
/// "CommandQueue" gives "command_queue", "SVMMemFill" "svm_mem_fill", and "Image2D" "image2d".
std::string snake_case(std::string_view mixed);
std::string upper_case(std::string_view text);
std::string lower_case(std::string_view text);

/// Whether it is a name in C: ASCII letters, digits and underscores, and no digit first.
bool is_identifier(std::string_view text);

/// The non-empty pieces between any of the separators.
std::vector<std::string> split(std::string_view text, std::string_view separators);
std::string join(const std::vector<std::string>& pieces, std::string_view separator);
/// Breaks at spaces into lines of at most `width` characters; a longer word keeps its own line.
std::vector<std::string> wrap(std::string_view text, std::size_t width);
/// `*` in the pattern stands for any run of characters, and `|` separates alternatives.
bool matches(std::string_view pattern, std::string_view text);

/// Joins lambdas into one visitor for std::visit.
template <class... Cases>
struct Overloaded : Cases... {
  using Cases::operator()...;
};
template <class... Cases>
Overloaded(Cases...) -> Overloaded<Cases...>;

}  // namespace clframe::gen
