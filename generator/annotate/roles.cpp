#include "annotate/roles.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "annotate/formulas.hpp"
#include "support/text.hpp"

namespace clframe::gen {
namespace {

bool is_integer(const CType& type) {
  return type.base == TypeBase::Primitive && type.primitive != Primitive::Void &&
         type.primitive != Primitive::F32 && type.primitive != Primitive::F64;
}
bool is_count(const CType& type) { return is_integer(type) && type.pointers == 0; }
bool is_untyped(const CType& type) {
  return type.base == TypeBase::Primitive && type.primitive == Primitive::Void &&
         type.pointers == 1;
}
bool is_output(const CType& type) { return type.pointers == 1 && !type.is_const; }
bool is_sizes(const CType& type) { return type.pointers == 1 && type.primitive == Primitive::Size; }

class Assigner {
 public:
  Assigner(const CFunction& function, const Form& form, Catalog& catalog,
           const config::Reader& reader)
      : function_(function),
        parameters_(function.signature.parameters),
        rules_(form.parameters),
        catalog_(catalog),
        reader_(reader),
        roles_(parameters_.size()) {}

  Roles run() {
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      const std::string alias = reader_.text(rules_[i]["alias"]);
      result_.names.push_back(alias.empty() ? parameters_[i].name : alias);
    }
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      if (rules_[i]["role"]) roles_[i] = from_rule(i);
    }
    find_count_then_fill();
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      if (!roles_[i] && parameters_[i].type.pointers != 0) roles_[i] = from_pointer(i);
    }
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      if (!roles_[i] && parameters_[i].type.pointers == 0) roles_[i] = from_value(i);
    }
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      if (!roles_[i]) result_.unexplained.push_back(parameters_[i]);
    }
    if (result_.unexplained.empty()) make_slots();
    return std::move(result_);
  }

 private:
  std::nullopt_t fail(const config::Node& node, const std::string& message) {
    reader_.diagnostics().error(node.location, message);
    return std::nullopt;
  }

  /// Returns the position of the integer parameter that `key` names, in the rule of parameter `i`.
  std::optional<std::size_t> count_named(std::size_t i, const char* key) {
    const config::Node& node = rules_[i][key];
    if (!node) {
      return fail(rules_[i]["role"], fmt::format("this role needs '{}', for {} of {}", key,
                                                 parameters_[i].name, function_.name));
    }
    const std::string name = reader_.text(node);
    for (std::size_t other = 0; other < parameters_.size(); ++other) {
      if (matches(name, result_.names[other]) && is_count(parameters_[other].type)) return other;
    }
    return fail(node, fmt::format("{} has no integer parameter '{}'{}", function_.name, name,
                                  did_you_mean(name, result_.names)));
  }

  void count(std::size_t counter, std::size_t counted, bool in_bytes) {
    if (!roles_[counter]) roles_[counter] = role::Count{{}, in_bytes};
    if (auto* existing = std::get_if<role::Count>(&*roles_[counter]))
      existing->of.push_back(counted);
  }

  std::optional<std::uint64_t> constant(const config::Node& node) {
    if (!node) return 0;
    const CConstant* found = catalog_.index().find_constant(reader_.text(node));
    if (found != nullptr) return bits_of(*found);
    return fail(node, fmt::format("the headers have no constant '{}'", node.scalar));
  }

  /// The type that a pointer leads to, or that its rule says it does.
  std::optional<Type> element(std::size_t i) {
    const config::Node& named = rules_[i]["element"];
    if (!named) return catalog_.of(parameters_[i].type);
    if (std::optional<Type> type = catalog_.named(reader_.text(named))) return type;
    return fail(named, fmt::format("the headers have no type '{}'", named.scalar));
  }

  /// Whether an array of this type can go to the driver unchanged. A record with an object can't,
  /// because its id must become a handle.
  bool is_plain(const Type& type) {
    const auto* record = as<type::Record>(type);
    return record == nullptr ||
           std::ranges::none_of(catalog_.record(record->name).fields, [](const RecordField& field) {
             return as<type::Object>(field.type) != nullptr;
           });
  }

  std::optional<Role> from_rule(std::size_t i) {
    const CType& type = parameters_[i].type;
    const std::optional<Type> held = type.pointers == 1 ? element(i) : std::nullopt;
    const bool is_scalar = held && as<type::Record>(*held) == nullptr;
    const std::map<std::string, std::pair<bool, const char*>> fits{
        {"fixed", {type.base != TypeBase::Record || type.pointers != 0, "a number or a pointer"}},
        {"blocking", {is_count(type), "an integer"}},
        {"address", {is_untyped(type), "a void pointer"}},
        {"array", {held && is_plain(*held), "a pointer to numbers, handles or plain structs"}},
        {"fixed_array", {is_sizes(type) && type.is_const, "a const size_t pointer"}},
        {"bytes", {is_untyped(type) && type.is_const, "a const void pointer"}},
        {"struct", {held && !is_scalar && type.is_const, "a const pointer to a struct"}},
        {"properties", {type.pointers == 1 && size_of(type.primitive) == 8, "a pointer to words"}},
        {"output", {is_output(type) && is_scalar, "a pointer to a number or a handle"}},
        {"output_array", {is_output(type) && is_sizes(type), "a size_t pointer"}},
        {"host_memory", {is_untyped(type), "a void pointer"}},
        {"initial_memory", {is_untyped(type), "a void pointer"}},
        {"svm", {is_untyped(type), "a void pointer"}},
    };
    const config::Node& node = rules_[i]["role"];
    const std::string name = reader_.text(node);
    const auto fit = fits.find(name);
    if (fit == fits.end()) {
      return fail(node,
                  fmt::format("there is no role '{}'{}", name, did_you_mean(name, keys_of(fits))));
    }
    if (!fit->second.first) {
      return fail(
          node, fmt::format("the role '{}' needs {}, but {} of {} is {}", name, fit->second.second,
                            parameters_[i].name, function_.name, c_spelling(type)));
    }
    return make_role(i, name, held);
  }

  std::optional<Role> make_role(std::size_t i, const std::string& name,
                                const std::optional<Type>& held) {
    const Layers& rule = rules_[i];
    if (name == "fixed") return role::Fixed{constant(rule["value"]).value_or(0)};
    if (name == "address") return role::Value{{type::Address{}}};
    if (name == "svm") return role::SvmPointer{};
    if (name == "properties") return properties(i);
    if (name == "struct" && held) return role::Record{as<type::Record>(*held)->name};
    if (name == "output" && held) return role::Output{*held};
    if (name == "blocking") {
      result_.blocking = i;
      return role::Fixed{0};
    }
    if (name == "fixed_array") {
      const std::uint64_t length = reader_.number(rule["length"]).value_or(0);
      if (length < 1 || length > 4)
        return fail(rule["role"], "this role needs a 'length' of 1 to 4");
      return role::FixedArray{length, reader_.number(rule["fill"]).value_or(0)};
    }
    if (name == "host_memory" || name == "initial_memory") {
      if (!rule["extent"]) return fail(rule["role"], "this role needs an 'extent'");
      if (name == "initial_memory") result_.initial_memory = i;
      return role::HostMemory{!parameters_[i].type.is_const};
    }
    if (name == "bytes" && rule["extent"]) return role::Bytes{};
    const bool in_bytes = name == "bytes" || rule["size"];
    const std::optional<std::size_t> counter = count_named(i, in_bytes ? "size" : "count");
    if (!counter) return std::nullopt;
    if (name == "output_array") return role::OutputArray{*counter};
    count(*counter, i, in_bytes);
    if (name == "array" && held) return role::Array{*held};
    return role::Bytes{};
  }

  std::optional<Role> properties(std::size_t i) {
    const std::optional<std::string> list = catalog_.property_list(parameters_[i].type.name);
    if (!list) return std::nullopt;
    return role::Properties{*list, constant(rules_[i]["platform_key"]).value_or(0)};
  }

  /// Recognizes the last three parameters of a function that is called to count and then to fill: a
  /// capacity, a pointer to fill, and a pointer that receives the count.
  void find_count_then_fill() {
    if (parameters_.size() < 3) return;
    const std::size_t at = parameters_.size() - 2;
    const CParameter& capacity = parameters_[at - 1];
    const CType& found = parameters_[at + 1].type;
    if (roles_[at - 1] || roles_[at] || roles_[at + 1] || !is_count(capacity.type) ||
        !is_output(parameters_[at].type) || !is_output(found) || found.name != capacity.type.name) {
      return;
    }
    const bool is_reply = is_untyped(parameters_[at].type) && capacity.name.ends_with("size");
    const std::optional<Type> held = is_reply ? std::nullopt : element(at);
    if (!is_reply && !(held && is_plain(*held) && capacity.name.starts_with("num_"))) return;
    roles_[at - 1] = role::Supplied::Capacity;
    roles_[at] = role::Filled{held};
    roles_[at + 1] = role::Supplied::Found;
    for (std::size_t i = 0; is_reply && i < at; ++i) {
      if (parameters_[i].name == "param_name") roles_[i] = role::Supplied::Selector;
    }
  }

  std::optional<Role> from_pointer(std::size_t i) {
    const CParameter& parameter = parameters_[i];
    const CType& type = parameter.type;
    if (type.pointers != 1) return std::nullopt;
    if (!type.is_const) {
      if (parameter.name == "errcode_ret" && type.primitive == Primitive::I32) {
        return role::Supplied::Status;
      }
      if (parameter.name == "event" && type.name == "cl_event") return role::Supplied::Event;
      return std::nullopt;
    }
    const bool is_counted = i > 0 && is_count(parameters_[i - 1].type) &&
                            parameters_[i - 1].name.starts_with("num_") && !rules_[i - 1]["role"];
    if (!is_counted) {
      if (type.primitive == Primitive::Char) return role::Text{};
      if (std::optional<Role> list = properties(i)) return list;
    }
    const std::optional<Type> held = element(i);
    if (held && is_counted && is_plain(*held)) {
      count(i - 1, i, false);
      return role::Array{*held};
    }
    const auto* record = held && !is_counted ? as<type::Record>(*held) : nullptr;
    if (record != nullptr) return role::Record{record->name};
    return std::nullopt;
  }

  std::optional<Role> from_callback(std::size_t i) {
    const Signature& callback = *parameters_[i].type.function;
    const std::vector<CParameter>& given = callback.parameters;
    const bool has_user_data = i + 1 < parameters_.size() && !roles_[i + 1] &&
                               is_untyped(parameters_[i + 1].type) && !given.empty() &&
                               is_untyped(given.back().type);
    if (!has_user_data || parameters_[i].name != "pfn_notify" ||
        c_spelling(callback.result) != "void") {
      return std::nullopt;
    }
    const bool has_message = c_spelling(given.front().type) == "const char*";
    const bool only_handles =
        std::all_of(given.begin(), given.end() - 1, [](const CParameter& each) {
          return each.type.base == TypeBase::Handle && each.type.pointers == 0;
        });
    if (!has_message && !only_handles) return std::nullopt;
    roles_[i + 1] = role::Supplied::UserData;
    using Payload = type::Callback::Payload;
    return role::Callback{has_message ? Payload::Message : Payload::Nothing};
  }

  std::optional<Role> from_value(std::size_t i) {
    if (parameters_[i].type.base == TypeBase::Function) return from_callback(i);
    const std::optional<Type> type = catalog_.of(parameters_[i].type);
    if (!type || as<type::Record>(*type) != nullptr) return std::nullopt;
    const auto* object = as<type::Object>(*type);
    if (object == nullptr) return role::Value{rules_[i]["default"] ? Type{type::Extent{}} : *type};
    const config::Node& narrower = rules_[i]["class"];
    if (!narrower) return role::Handle{object->class_name};
    if (catalog_.is_a(reader_.text(narrower), object->class_name))
      return role::Handle{narrower.scalar};
    return fail(narrower, fmt::format("'{}' is not a class of {}", narrower.scalar,
                                      parameters_[i].type.name));
  }

  void make_slots() {
    std::vector<Slot>& slots = result_.slots;
    for (std::size_t i = 0; i < parameters_.size(); ++i) {
      const std::string name = reader_.text(rules_[i]["name"]);
      slots.push_back({.parameter = parameters_[i],
                       .role = roles_[i].value_or(role::Fixed{}),
                       .name = name.empty() ? snake_case(result_.names[i]) : name,
                       .optional = reader_.boolean(rules_[i]["optional"]).value_or(false)});
    }
    for (std::size_t i = 0; i < slots.size(); ++i) {
      const auto read = [&](const char* key, Yields yields) -> std::optional<Formula> {
        if (!rules_[i][key]) return std::nullopt;
        return read_formula(rules_[i][key], yields, slots, result_.names, reader_.diagnostics());
      };
      Slot& slot = slots[i];
      slot.extent = read("extent", Yields::Size);
      if (std::holds_alternative<role::Handle>(slot.role)) {
        slot.fallback = read("default", Yields::Object);
      } else if (std::holds_alternative<role::FixedArray>(slot.role)) {
        slot.fallback = read("default", Yields::Sizes);
      } else if (std::holds_alternative<role::Value>(slot.role)) {
        slot.fallback = read("default", Yields::Size);
      } else if (std::holds_alternative<role::Properties>(slot.role)) {
        slot.optional = reader_.boolean(rules_[i]["optional"]).value_or(true);
      } else if (std::holds_alternative<role::HostMemory>(slot.role) ||
                 std::holds_alternative<role::Record>(slot.role) ||
                 std::holds_alternative<role::SvmPointer>(slot.role)) {
        slot.optional = false;
      }
      slot.optional = slot.optional || slot.fallback.has_value();
    }
  }

  const CFunction& function_;
  const std::vector<CParameter>& parameters_;
  const std::vector<Layers>& rules_;
  Catalog& catalog_;
  const config::Reader& reader_;
  std::vector<std::optional<Role>> roles_;
  Roles result_;
};

}  // namespace

Roles assign_roles(const CFunction& function, const Form& form, Catalog& catalog,
                   const config::Reader& reader) {
  return Assigner(function, form, catalog, reader).run();
}

}  // namespace clframe::gen
