#include "annotate/constants.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <limits>
#include <map>

#include "config/patterns.hpp"
#include "support/text.hpp"

namespace clframe::gen {
namespace {

using Claim = config::PatternRules::Claim;

constexpr std::uint64_t kBitsPerByte = 8;
/// The Khronos registry numbers queries, keys and commands upwards from the first of these values,
/// and extensions' error codes downwards from the second. A number between them means something
/// only within its own group.
constexpr std::int64_t kFirstRegisteredValue = 0x900;
constexpr std::int64_t kFirstExtensionError = -1000;

/// The type that a constant is used as, and the group that it then belongs to, if any.
struct Use {
  std::string group;
  CType type;
  bool is_flags = false;
};

std::uint64_t mask_of(Primitive primitive) {
  return ~std::uint64_t{0} >> ((sizeof(std::uint64_t) - size_of(primitive)) * kBitsPerByte);
}

/// Gives the constant a type. Returns false and changes nothing unless the constant is an integer
/// that the type can hold. With `as_bits`, a negative `int` such as `1 << 31` is read as unsigned
/// bits.
bool retype(CConstant& constant, const CType& type, bool as_bits) {
  std::optional<std::uint64_t> bits = integer_bits(constant);
  if (!bits) return false;
  const auto* const signed_value = std::get_if<std::int64_t>(&constant.value);
  const bool negative = signed_value != nullptr && *signed_value < 0;
  const std::uint64_t mask = mask_of(type.primitive);
  if (is_signed(type.primitive)) {
    if ((negative ? ~*bits : *bits) > mask / 2) return false;
    constant.value = static_cast<std::int64_t>(*bits);
  } else {
    if (negative) *bits &= mask_of(constant.type.primitive);
    if ((negative && !as_bits) || *bits > mask) return false;
    constant.value = *bits;
  }
  constant.type = type;
  return true;
}

class Grouper {
 public:
  Grouper(const CApi& api, const config::Node& section, Diagnostics& diagnostics)
      : diagnostics_(&diagnostics),
        headings_(section["headings"], diagnostics),
        groups_(section["groups"], diagnostics),
        types_(section["types"], diagnostics),
        terminators_(section["terminators"], diagnostics),
        unheaded_(section["unheaded"], diagnostics) {
    list_uses(api);
    for (const char* key : {"headings", "groups", "types", "unheaded"}) {
      for (const config::Entry& rule : section[key].entries) check_key(rule);
    }
  }

  void assign(CConstant& constant, const std::vector<std::string>& headings) {
    const Use* headed = nullptr;
    for (auto text = headings.begin(); headed == nullptr && text != headings.end(); ++text) {
      headed = from_heading(*text);
    }
    const auto group = groups_.find(constant.name);
    const auto type = types_.find(constant.name);
    const auto guess = unheaded_.find(constant.name);
    const bool is_terminator = terminators_.match(constant.name) != nullptr;

    if (const auto& rule = group ? group : type) {
      apply_rule(constant, *rule, group.has_value());
    } else if (headed == nullptr || !apply(constant, *headed)) {
      apply_guess(constant, guess);
      if (constant.group.empty() && headed == nullptr && !headings.empty()) continue_run(constant);
    }
    previous_ = &constant;
    if (is_terminator) constant.group.clear();
  }

  void report_unused() const {
    for (const config::PatternRules* rules : {&headings_, &groups_, &types_, &unheaded_}) {
      rules->report_unused();
    }
    terminators_.report_unused();
  }

 private:
  void list_uses(const CApi& api) {
    for (const CTypedef& alias : api.typedefs) {
      const Primitive primitive = alias.target.primitive;
      if (alias.target.base != TypeBase::Primitive || primitive == Primitive::F32 ||
          primitive == Primitive::F64) {
        continue;
      }
      // A plain number type such as cl_uint can be a constant's type, but does not make a group.
      const bool is_scalar = alias.origin.extension.empty() && !alias.is_bitfield &&
                             !uses_.contains(alias.target.name) && primitive != Primitive::IntPtr;
      uses_[alias.name] = {is_scalar ? "" : alias.name,
                           {TypeBase::Primitive, alias.name, primitive},
                           alias.is_bitfield};
    }
    const CType status{TypeBase::Primitive, uses_.contains("cl_int") ? "cl_int" : "int32_t",
                       Primitive::I32};
    uses_[kErrorGroup] = {kErrorGroup, status};
    uses_[kExecutionStatusGroup] = {kExecutionStatusGroup, status};
    uses_["size_t"] = {"", {TypeBase::Primitive, "size_t", Primitive::Size}};
  }

  /// A key may list the names that a typedef has had, separated by bars.
  [[nodiscard]] const Use* find_use(const std::string& key) const {
    for (const std::string& name : split(key, "|")) {
      if (const auto found = uses_.find(name); found != uses_.end()) return &found->second;
    }
    return nullptr;
  }

  void check_key(const config::Entry& rule) const {
    if (find_use(rule.key) != nullptr || !diagnostics_->strict()) return;
    std::vector<std::string> names;
    names.reserve(uses_.size());
    for (const auto& [name, use] : uses_) names.push_back(name);
    diagnostics_->unused(rule.location, fmt::format("the headers have no integer type '{}'{}",
                                                    rule.key, did_you_mean(rule.key, names)));
  }

  const Use* from_heading(const std::string& heading) {
    const auto [cached, is_new] = heading_uses_.try_emplace(heading, nullptr);
    if (!is_new) return cached->second;
    if (const auto rule = headings_.find(heading)) {
      return cached->second = find_use(rule->answer);
    }
    for (const std::string& word : split(heading, " ,:;()")) {
      const Use* const use = word.starts_with("cl_") ? find_use(word) : nullptr;
      if (use != nullptr) return cached->second = use;
    }
    return nullptr;
  }

  static bool apply(CConstant& constant, const Use& use) {
    if (!retype(constant, use.type, use.is_flags)) return false;
    constant.group = use.group;
    return true;
  }

  void apply_rule(CConstant& constant, const Claim& rule, bool is_group) const {
    const Use* const use = find_use(rule.answer);
    if (use == nullptr) return;
    if (is_group ? apply(constant, *use) : retype(constant, use->type, true)) return;
    diagnostics_->error(rule.location, fmt::format("{} is not an integer that '{}' can hold",
                                                   constant.name, use->type.name));
  }

  void apply_guess(CConstant& constant, const std::optional<Claim>& rule) const {
    const auto value = static_cast<std::int64_t>(integer_bits(constant).value_or(0));
    // Only extensions' constants are placed by value. Every core group has a heading, and a core
    // limit such as CL_INT_MAX would be mistaken for a registered value.
    if (constant.origin.extension.empty()) return;
    const Use* use = nullptr;
    if (value <= kFirstExtensionError && value > std::numeric_limits<std::int16_t>::min()) {
      use = find_use(kErrorGroup);
    } else if (rule && value >= kFirstRegisteredValue && !is_flag_like(value)) {
      use = find_use(rule->answer);
    }
    if (use != nullptr) apply(constant, *use);
  }

  /// Puts a constant in the group of the one before it if its value continues that group's run,
  /// since a comment in the middle of a group looks like a new heading.
  void continue_run(CConstant& constant) const {
    constexpr std::uint64_t kWidestGap = 16;
    const Use* const use = previous_ == nullptr ? nullptr : find_use(previous_->group);
    if (use == nullptr || previous_->origin.extension != constant.origin.extension) return;
    const std::uint64_t last = integer_bits(*previous_).value_or(0);
    const std::uint64_t value = integer_bits(constant).value_or(0);
    const std::uint64_t step = use->group == kErrorGroup ? last - value : value - last;
    const bool goes_on = use->is_flags ? std::has_single_bit(value) && value > last
                                       : step != 0 && step <= kWidestGap;
    if (goes_on) apply(constant, *use);
  }

  static bool is_flag_like(std::int64_t value) {
    return value > std::numeric_limits<std::uint16_t>::max() &&
           std::has_single_bit(static_cast<std::uint64_t>(value));
  }

  Diagnostics* diagnostics_;
  config::PatternRules headings_;
  config::PatternRules groups_;
  config::PatternRules types_;
  config::Patterns terminators_;
  config::PatternRules unheaded_;
  const CConstant* previous_ = nullptr;
  std::map<std::string, Use> uses_;
  std::unordered_map<std::string, const Use*> heading_uses_;
};

}  // namespace

void group_constants(CApi& api, const Headings& headings, const config::Node& section,
                     Diagnostics& diagnostics) {
  config::Reader(diagnostics)
      .allow(section, {"omit", "headings", "groups", "types", "terminators", "unheaded"});
  Grouper grouper(api, section, diagnostics);
  for (CConstant& constant : api.constants) grouper.assign(constant, headings.at(constant.name));
  grouper.report_unused();
}

}  // namespace clframe::gen
