#include "library/emit.hpp"

#include "support/text.hpp"

namespace clframe::gen::library {

std::string summary(const Function& function, bool is_async) {
  std::string text = function.comment.empty() ? "Calls " + function.c_name : function.comment;
  if (!text.ends_with('.')) text += '.';
  if (is_async) return text + " Returns its event at once.";
  if (!function.is_command) return text;
  return text + (function.has_async_form() ? " Returns once it is enqueued."
                                           : " Returns once the queue has finished.");
}

std::string summary(const HandleType& handle) {
  return fmt::format("A {}. Closing it calls {}, once no call uses it.", handle.c_name,
                     handle.destroy);
}

std::string output_order(const Function& function) {
  const auto names = spelt(function.outputs, [](const Value& each) { return each.name; });
  return names.size() > 1 ? "Returns " + join(names, ", ") + '.' : "";
}

std::vector<std::string> description_lines(const Function& function) {
  constexpr std::size_t kWidth = 84;
  std::vector<std::string> lines;
  for (const std::string& line : wrap(join(function.description, "; "), kWidth)) {
    if (!lines.empty()) lines.back() += ' ';
    for (std::size_t at = 0; at < line.size(); at += kWidth)
      lines.push_back(line.substr(at, kWidth));
  }
  return lines;
}

}  // namespace clframe::gen::library
