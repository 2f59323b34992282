#include "report/report.hpp"

#include <algorithm>

#include "base/failure.hpp"
#include "base/strings.hpp"

namespace clframe {
namespace {

using Type = Answer::Type;

// NOLINTNEXTLINE(misc-no-recursion): answers are nested only a few levels deep.
std::string as_json(const Answer& value, const std::string& new_line) {
  if (value.type == Type::Null) return "null";
  if (value.type == Type::Text) return json_string(value.text);
  if (value.type == Type::Boolean || value.type == Type::Number) return value.text;
  const bool is_object = value.type == Type::Object;
  const std::string indented = new_line + "  ";
  std::string items;
  for (const Answer& item : value.items) {
    items += text_of(items.empty() ? "" : ",", indented,
                     is_object ? json_string(item.key) + ": " : "", as_json(item, indented));
  }
  return text_of(is_object ? "{" : "[", items, items.empty() ? "" : new_line,
                 is_object ? "}" : "]");
}

const Answer* item_of(const Answer& object, std::string_view key) {
  const auto found = std::ranges::find(object.items, key, &Answer::key);
  return found != object.items.end() ? &*found : nullptr;
}

// NOLINTNEXTLINE(misc-no-recursion): answers are nested only a few levels deep.
std::string as_text(const Answer& value) {
  if (value.type == Type::Boolean) return value.text == "true" ? "yes" : "no";
  const Answer* name = item_of(value, "name");
  const Answer* version = item_of(value, "version");
  if (name != nullptr && version != nullptr && value.items.size() == 2)
    return text_of(name->text, " ", version->text);
  std::string text = value.text;
  for (const Answer& item : value.items) {
    if (!text.empty()) text += item.type == Type::Object ? ", " : " ";
    text += text_of(item.key, item.key.empty() ? "" : "=", as_text(item));
  }
  return text.empty() ? "-" : text;
}

std::string section(std::string_view title, const Answer& answers, std::string_view name_query) {
  std::size_t width = 0;
  for (const Answer& each : answers.items) width = std::max(width, each.key.size());
  const Answer* name = item_of(answers, name_query);
  std::string text = text_of(title, ": ", name != nullptr ? as_text(*name) : "-", "\n");
  for (const Answer& each : answers.items)
    text +=
        text_of("  ", each.key, std::string(width - each.key.size() + 2, ' '), as_text(each), "\n");
  return text;
}

}  // namespace

std::string json_report(const std::vector<PlatformAnswers>& platforms) {
  Answer list{Type::List};
  for (const PlatformAnswers& each : platforms) {
    list.items.push_back(each.platform);
    list.items.back().add("devices", {Type::List, "", each.devices});
  }
  Answer whole{Type::Object};
  whole.add("platforms", std::move(list));
  return as_json(whole, "\n") + "\n";
}

std::string text_report(const std::vector<PlatformAnswers>& platforms) {
  std::string text;
  for (std::size_t p = 0; p < platforms.size(); ++p) {
    if (p != 0) text += "\n";
    text += section(text_of("Platform ", p), platforms[p].platform, "CL_PLATFORM_NAME");
    // A device's position is written as CLFRAME_DEVICE takes it.
    for (std::size_t d = 0; d < platforms[p].devices.size(); ++d)
      text +=
          "\n" + section(text_of("Device ", p, ":", d), platforms[p].devices[d], "CL_DEVICE_NAME");
  }
  return text;
}

}  // namespace clframe
