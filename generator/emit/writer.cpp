#include "emit/writer.hpp"

#include "support/text.hpp"

namespace clframe::gen {

void Writer::line(std::string_view text) {
  last_depth_ = depth_;
  for (;;) {
    const std::size_t end = text.find('\n');
    const std::string_view piece = text.substr(0, end);
    if (!piece.empty()) text_.append(static_cast<std::size_t>(depth_) * indent_width_, ' ');
    text_ += piece;
    text_ += '\n';
    if (end == std::string_view::npos) return;
    text.remove_prefix(end + 1);
  }
}

void Writer::close(std::string_view text) {
  --depth_;
  if (!text.empty()) line(text);
}

void Writer::gap() {
  if (!text_.empty() && !text_.ends_with("\n\n") && depth_ <= last_depth_) line();
}

void Writer::list(std::string_view head, const std::vector<std::string>& items,
                  std::string_view tail) {
  constexpr std::size_t kColumns = 100;
  const auto fits = [&](std::size_t size) {
    return (static_cast<std::size_t>(depth_) * indent_width_) + size <= kColumns;
  };
  const std::string whole = std::string(head) + join(items, ", ") + std::string(tail);
  if (items.empty() || fits(whole.size())) {
    line(whole);
    return;
  }
  line(head);
  depth_ += 2;
  std::string current;
  for (const std::string& item : items) {
    const std::string piece = item + std::string(&item == &items.back() ? tail : ",");
    if (!current.empty() && !fits(current.size() + 1 + piece.size())) {
      line(current);
      current.clear();
    }
    current += current.empty() ? piece : ' ' + piece;
  }
  line(current);
  depth_ -= 2;
  last_depth_ = depth_;
}

}  // namespace clframe::gen
