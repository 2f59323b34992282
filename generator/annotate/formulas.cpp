#include "annotate/formulas.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "annotate/catalog.hpp"
#include "support/text.hpp"

namespace clframe::gen {
namespace {

// Argument kinds: h an object, m host or SVM memory, n a size, a fixed sizes, r a struct.
struct Known {
  std::string arguments;
  Yields yields;
};

const std::map<std::string, Known>& known_formulas() {
  static const std::map<std::string, Known> known{
      {"", {"n", Yields::Size}},
      {"first_device", {"h", Yields::Object}},
      {"size_of", {"m", Yields::Size}},
      {"no_offset", {"", Yields::Sizes}},
      {"rest_of", {"hn", Yields::Size}},
      {"rest_of_image", {"ha", Yields::Sizes}},
      {"color_size", {"h", Yields::Size}},
      {"rect_extent", {"aann", Yields::Size}},
      {"image_extent", {"hann", Yields::Size}},
      {"new_image_extent", {"rr", Yields::Size}},
      {"new_image2d_extent", {"rnnn", Yields::Size}},
      {"new_image3d_extent", {"rnnnnn", Yields::Size}},
      {"within", {"hnn", Yields::Nothing}},
      {"pattern_fits", {"nn", Yields::Nothing}},
      {"rect_within", {"haann", Yields::Nothing}},
      {"image_within", {"haa", Yields::Nothing}},
      {"pixels_within", {"hnha", Yields::Nothing}},
      {"region_within", {"hr", Yields::Nothing}},
  };
  return known;
}

char kind_of(const Role& role) {
  if (std::holds_alternative<role::Handle>(role)) return 'h';
  if (std::holds_alternative<role::HostMemory>(role)) return 'm';
  if (std::holds_alternative<role::SvmPointer>(role)) return 'm';
  if (std::holds_alternative<role::FixedArray>(role)) return 'a';
  if (std::holds_alternative<role::Record>(role)) return 'r';
  if (std::holds_alternative<role::Count>(role)) return 'n';
  const auto* value = std::get_if<role::Value>(&role);
  const bool is_size = value != nullptr && (as<type::Number>(value->type) != nullptr ||
                                            as<type::Extent>(value->type) != nullptr);
  return is_size ? 'n' : '?';
}

const char* describe(char kind) {
  switch (kind) {
    case 'h':
      return "an object";
    case 'm':
      return "host or SVM memory";
    case 'n':
      return "a size";
    case 'a':
      return "a fixed array";
    case 'r':
      return "a struct";
    default:
      return "a check";
  }
}

}  // namespace

std::optional<Formula> read_formula(const config::Node& node, Yields yields,
                                    const std::vector<Slot>& slots,
                                    const std::vector<std::string>& names,
                                    Diagnostics& diagnostics) {
  const auto fail = [&](const std::string& message) {
    diagnostics.error(node.location, message);
    return std::nullopt;
  };
  std::vector<std::string> words = split(node.scalar, "(), ");
  Formula formula;
  if (node.scalar.find('(') != std::string::npos && !words.empty()) {
    formula.function = words.front();
    words.erase(words.begin());
  }
  const auto known = known_formulas().find(formula.function);
  if (known == known_formulas().end()) {
    return fail(fmt::format("there is no formula '{}'{}", formula.function,
                            did_you_mean(formula.function, keys_of(known_formulas()))));
  }
  const std::string& arguments = known->second.arguments;
  if (known->second.yields != yields) {
    return fail(fmt::format("'{}' is not {}", node.scalar, describe(static_cast<char>(yields))));
  }
  if (words.size() != arguments.size()) {
    return fail(
        fmt::format("'{}' needs {} parameter names; in [] or {{}}, quote a formula that "
                    "has a comma",
                    node.scalar, arguments.size()));
  }
  for (std::size_t i = 0; i < words.size(); ++i) {
    const auto found = std::ranges::find(names, words[i]);
    if (found == names.end()) {
      return fail(
          fmt::format("there is no parameter '{}'{}", words[i], did_you_mean(words[i], names)));
    }
    const auto slot = static_cast<std::size_t>(found - names.begin());
    if (kind_of(slots[slot].role) != arguments[i]) {
      return fail(fmt::format("'{}' needs {} where it has '{}'", node.scalar,
                              describe(arguments[i]), words[i]));
    }
    formula.slots.push_back(slot);
  }
  return formula;
}

}  // namespace clframe::gen
