#include "kernels/names.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "emit/java/names.hpp"
#include "emit/python/names.hpp"
#include "emit/rust/naming.hpp"
#include "support/text.hpp"

namespace clframe::gen::kernels {
namespace {

using Case = std::string (*)(const std::string&);

/// Only ASCII letters, digits and underscores, and a letter first.
std::string plain(const std::string& name) {
  std::string text;
  for (const char c : name) {
    const auto byte = static_cast<unsigned char>(c);
    if (byte > 0x7F) {
      text += fmt::format("x{:02x}", byte);
    } else {
      text += is_identifier(std::string{'_', c}) ? c : '_';
    }
  }
  text.erase(0, text.find_first_not_of('_'));
  if (text.empty()) return "unnamed";
  return is_identifier(text) ? text : 'n' + text;
}

std::string snake(const std::string& name) {
  const std::string text = snake_case(plain(name));
  return join(split(text, "_"), "_") + (text.ends_with('_') ? "_" : "");
}

std::string upper(const std::string& name) { return upper_case(snake(name)); }

std::string camel(const std::string& name) {
  const std::string text = plain(name);
  const bool is_camel = text.find('_') == std::string::npos && text[0] >= 'a';
  return is_camel ? text : camel_case(snake_case(text));
}

std::string pascal(const std::string& name) {
  const std::string text = plain(name);
  const bool is_shouted = text.find('_') != std::string::npos && text == upper_case(text);
  return pascal_case(is_shouted ? lower_case(text) : text);
}

std::string python_name(std::string_view name) {
  return std::string(name) + (python::is_keyword(name) ? "_" : "");
}

/// What differs between the languages. Each list has the names that generated code needs.
struct Style {
  std::string (*escape)(std::string_view);
  Case method;
  Case variable;
  const char* range;  ///< What `Kernel.launch` calls the work-items.
  std::string_view types;
  std::string_view methods;
  std::string_view fields;
  std::string_view parameters;
};

const Style& style_of(Language language) {
  // Python's parameters and fields are looked up by name, so they keep the source's spelling.
  static constexpr Style kPython{python_name,
                                 snake,
                                 plain,
                                 "size",
                                 "",
                                 "bool close complex float int program str tuple",
                                 "complex from_bytes self super tuple",
                                 "self"};
  static constexpr Style kJava{
      java::constant_name,
      camel,
      camel,
      "range",
      "ALIGNMENT SIZE TYPE",
      "clone close equals finalize getClass hashCode kernel notify notifyAll program toString wait",
      "clone equals finalize getClass hashCode notify notifyAll segment toString wait",
      "java org"};
  static constexpr Style kRust{
      rust::identifier,   snake, snake, "range", "DIMENSIONS", "clone new new_with program",
      "clone default eq", ""};
  if (language == Language::Python) return kPython;
  return language == Language::Java ? kJava : kRust;
}

class Scope {
 public:
  Scope(const Style& style, std::string_view reserved) : style_(&style) {
    for (std::string& name : split(reserved, " ")) reserved_.insert(std::move(name));
  }

  void reserve(const std::string& name) { reserved_.insert(name); }

  /// Names all the items, and then reserves their names.
  void add(std::vector<Named*> items, Case to_case) {
    std::ranges::stable_partition(
        items, [&](const Named* item) { return legal(to_case(item->c_name)) == item->c_name; });
    for (Named* item : items) item->name = take(to_case(item->c_name));
    reserved_.insert(taken_.begin(), taken_.end());
  }

  template <class Item>
  void add(std::vector<Item>& items, Case to_case) {
    add(pointers(items), to_case);
  }

  std::string take(const std::string& wanted) {
    std::string name = legal(wanted);
    for (int copy = 2; reserved_.contains(name) || !taken_.insert(name).second; ++copy)
      name = fmt::format("{}_{}", wanted.substr(0, wanted.find_last_not_of('_') + 1), copy);
    return name;
  }

  template <class Item>
  static std::vector<Named*> pointers(std::vector<Item>& items) {
    std::vector<Named*> result;
    result.reserve(items.size());
    for (Item& item : items) result.push_back(&item);
    return result;
  }

 private:
  [[nodiscard]] std::string legal(const std::string& name) const {
    const std::string escaped = style_->escape(name);
    return reserved_.contains(escaped) ? name + '_' : escaped;
  }

  const Style* style_;
  std::set<std::string> reserved_;
  std::set<std::string> taken_;
};

/// A name without the escape of a keyword, to which a word can be added.
std::string stem(const std::string& name) {
  const std::size_t begin = name.starts_with("r#") ? 2 : 0;
  return name.substr(begin, name.find_last_not_of('_') + 1 - begin);
}

void name_types(Module& module, Language language) {
  const Style& style = style_of(language);
  Scope scope(style, style.types);
  if (language == Language::Java) {
    // A Java module has a class for each vector that it uses.
    const auto reserve = [&](const Element& element) {
      if (element.is_vector()) scope.reserve(element.number_name());
    };
    for (const Record& record : module.records) {
      for (const Field& field : record.fields) reserve(field.element);
    }
    for (const Kernel& kernel : module.kernels) {
      for (const Parameter& parameter : kernel.parameters) reserve(parameter.element);
    }
  }
  module.name = scope.take(pascal(std::filesystem::path(module.c_name).stem().string()));
  scope.reserve(module.name);
  std::vector<Named*> types = Scope::pointers(module.enums);
  for (Record& record : module.records) types.push_back(&record);
  scope.add(types, pascal);

  for (Enum& type : module.enums) Scope(style, "").add(type.enumerators, upper);
  for (Record& record : module.records) {
    Scope fields(style, style.fields);
    for (const Named* type : types) fields.reserve(type->name);
    fields.add(record.fields, style.variable);
    // Rust has a setter for a field that can't be a field of its own struct.
    for (Field& field : record.fields) field.setter = fields.take("set_" + stem(field.name));
  }
}

void name_parameters(Kernel& kernel, const Style& style) {
  Scope scope(style, style.parameters);
  scope.add(kernel.parameters, style.variable);
  const auto take = [&](const char* name) { return scope.take(style.method(name)); };
  kernel.launch = {take("queue"),    take(style.range), take("local_size"), take("offset"),
                   take("wait_for"), take("round_up"),  take("configure")};
}

}  // namespace

void assign_names(Module& module, Language language) {
  name_types(module, language);
  const Style& style = style_of(language);
  Scope methods(style, style.methods);
  methods.add(module.kernels, style.method);
  for (Kernel& kernel : module.kernels) {
    const std::string name = stem(kernel.name);
    kernel.async_name = methods.take(name + (language == Language::Java ? "Async" : "_async"));
    name_parameters(kernel, style);
  }
  if (language != Language::Rust) return;
  for (Kernel& kernel : module.kernels) {
    kernel.with_name = methods.take(stem(kernel.name) + "_with");
    kernel.async_with_name = methods.take(stem(kernel.async_name) + "_with");
  }
}

}  // namespace clframe::gen::kernels
