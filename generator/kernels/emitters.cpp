#include "kernels/emitters.hpp"

namespace clframe::gen::kernels {
namespace {

std::vector<std::string> comment_and(const Named& item, std::string sentence) {
  std::vector<std::string> paragraphs = item.comment;
  paragraphs.push_back(std::move(sentence));
  return paragraphs;
}

}  // namespace

std::vector<std::string_view> lines_in(std::string_view text) {
  std::vector<std::string_view> lines;
  for (; !text.empty(); text.remove_prefix(lines.back().size()))
    lines.push_back(text.substr(0, text.find('\n') + 1));
  return lines;
}

std::vector<std::string> summary_of(const Kernel& kernel) {
  return comment_and(kernel, fmt::format("Launches the kernel {}.", kernel.c_name));
}

std::vector<std::string> summary_of(const Record& record) {
  return comment_and(record,
                     fmt::format("The {} {}, of {} bytes.", record.is_union ? "union" : "struct",
                                 record.c_name, record.size));
}

std::vector<std::string> summary_of(const Enum& type) {
  return comment_and(
      type, fmt::format("The enum {}. It can also hold a value that has no name.", type.c_name));
}

std::vector<std::string> summary_of(const Field& field) {
  return comment_and(field, fmt::format("{}, at byte {}.", field.declaration, field.offset));
}

}  // namespace clframe::gen::kernels
