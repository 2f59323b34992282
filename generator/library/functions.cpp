#include "library/functions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "library/formula.hpp"
#include "support/text.hpp"

namespace clframe::gen::library {
namespace {

/// The runtime's limit.
constexpr std::size_t kMostParameters = 40;

bool is_integer(const HeaderType& type) {
  return (type.kind == Kind::Number || type.kind == Kind::Enumeration) && type.pointers == 0 &&
         !is_real(type.number) && !is_complex(type.number);
}

bool may_be_null(const HeaderType& type) {
  return type.pointers != 0 || (type.kind != Kind::Number && type.kind != Kind::Other);
}

std::string element_words(const std::string& type) {
  return is_complex(type) ? "complex " + type.substr(1) : type;
}

/// One parameter, or the result, with its rules.
struct Slot {
  std::string c_name;
  const HeaderType* type = nullptr;
  std::string comment;
  Settings rules;
  std::string name;
  /// The runtime's role, if this counts the items of a list and so is filled in for the user.
  std::string counts;
  /// The keys of `rules` that have had an effect.
  std::set<std::string> used{"name", "about"};

  const config::Node& take(const std::string& key) {
    used.insert(key);
    return rules[key];
  }
};

class FunctionBinder {
 public:
  FunctionBinder(const HeaderFunction& declared, Rules& rules, Diagnostics& diagnostics)
      : declared_(&declared),
        rules_(&rules),
        diagnostics_(&diagnostics),
        settings_(rules.of_function(declared.name)) {}

  Function bind() {
    function_.c_name = declared_->name;
    function_.name = rules_->short_name(declared_->name);
    function_.comment = declared_->comment;
    read_slots();
    if (declared_->is_variadic) throw Unexplained("a variadic function can't be bound");
    if (slots_.size() > kMostParameters)
      throw Unexplained(fmt::format("it has more than {} parameters", kMostParameters));
    find_counts();
    // The result is the first output, but the last part of the description.
    Slot result{"the result", &declared_->result, "", rules_->of_result(declared_->name), "result"};
    const std::string returned = bind_result(result);
    function_.description.emplace_back();
    for (Slot& slot : slots_) {
      function_.description.push_back(slot.name + ' ' + bind_parameter(slot));
      check_all_used(slot);
    }
    if (!returned.empty()) function_.description.push_back("return " + returned);
    function_.description.front() = head();
    return function_;
  }

 private:
  void read_slots() {
    std::set<std::string> taken{"waitfor", "return"};
    for (const HeaderParameter& each : declared_->parameters) {
      Slot slot{each.name, &each.type, each.comment,
                rules_->of_parameter(declared_->name, each.name)};
      slot.name = join(
          split(snake_case(slot.rules["name"] ? slot.rules["name"].scalar : each.name), "_"), "_");
      if (const config::Node& about = slot.rules["about"])
        slot.comment = join(split(about.scalar, " \t\r\n"), " ");
      if (!is_identifier(slot.name)) slot.name.insert(0, "arg");
      // Names must also differ in camel case, as N and n do not.
      while (!taken.insert(join(split(slot.name, "_"), "")).second)
        slot.name += std::to_string(slots_.size());
      if (is_integer(each.type)) integers_[each.name] = slot.name;
      slots_.push_back(std::move(slot));
    }
  }

  void find_counts() {
    for (const Slot& list : slots_) {
      if (list.rules.is("role", "out") || list.rules["value"]) continue;
      for (Slot& slot : slots_) {
        if (!list.rules.is("count", slot.c_name) || !is_integer(*slot.type) ||
            slot.type->kind == Kind::Enumeration || slot.rules["value"]) {
          continue;
        }
        slot.counts = list.rules.is("role", "wait_list") ? "wait_count" : "count";
      }
    }
  }

  std::string head() {
    const auto is_queue = [](const Value& each) {
      return each.kind == Kind::Object && each.type == "CommandQueue";
    };
    const auto queues = std::ranges::count_if(function_.inputs, is_queue);
    const bool has_memory = std::ranges::count(function_.inputs, Kind::Memory, &Value::kind) != 0;
    function_.is_command = settings_["command"] ? settings_.is("command", "true")
                                                : has_events_ || (queues != 0 && has_memory);
    if (function_.is_command && queues != 1)
      throw Unexplained(fmt::format("a command takes one queue, but this takes {}", queues));
    if (has_events_ && !function_.is_command)
      throw Unexplained("only a command has an event or a wait list");
    const config::Node& check = settings_["check"];
    return declared_->name + (function_.is_command ? " command" : "") +
           (check ? " check=" + check.scalar : "");
  }

  [[noreturn]] void refuse(const Slot& slot, std::string_view advice) const {
    throw Unexplained(fmt::format("{} ({}) {}", slot.c_name, slot.type->spelling, advice));
  }

  void check_all_used(const Slot& slot) const {
    for (const auto& [key, node] : slot.rules.all()) {
      if (slot.used.contains(key)) continue;
      diagnostics_->error(node->location,
                          fmt::format("'{}' does not apply to {} ({}) of {}", key, slot.c_name,
                                      slot.type->spelling, declared_->name));
    }
  }

  /// " key=formula", or nothing if no rule gives the key.
  std::string formula(Slot& slot, const std::string& key) {
    const config::Node& node = slot.take(key);
    if (!node) return "";
    return fmt::format(" {}={}", key,
                       postfix(node, declared_->name, integers_, *diagnostics_).value_or(""));
  }

  static Value value_of(const Slot& slot, bool is_list) {
    return {slot.name, slot.type->kind, slot.type->name, is_list, false, slot.comment};
  }

  std::string bind_result(Slot& slot) {
    const HeaderType& type = *slot.type;
    const std::string& role = slot.take("role").scalar;
    if (type.kind == Kind::Void && type.pointers == 0) return "";
    if (role == "text" && type.number == "char" && type.pointers == 1 && type.is_const) {
      function_.outputs.push_back({slot.name, Kind::Text});
      return "out_text";
    }
    if (type.pointers != 0 || type.kind == Kind::Other || is_complex(type.number))
      refuse(slot, "can't be bound. If it is constant text, add 'result: text'");
    return role != "value" && is_status(type, *rules_) ? "status" : bind_output(slot);
  }

  std::string bind_output(Slot& slot) {
    const HeaderType& type = *slot.type;
    const bool is_list = type.kind == Kind::Number && slot.rules["count"];
    function_.outputs.push_back(value_of(slot, is_list));
    if (type.kind == Kind::Number || type.kind == Kind::Enumeration)
      return is_list ? "out_numbers " + type.number + formula(slot, "count")
                     : "out_number " + type.number;
    const std::string& owner = slot.take("owner").scalar;
    if (type.kind == Kind::Handle) {
      if (owner != "caller")
        refuse(slot, "is a handle. If the caller has to destroy it, add 'owner: caller'");
      return "out_handle " + type_name(type.name, *rules_) +
             (type.number.empty() ? "" : " integer");
    }
    if (owner.empty())
      refuse(slot,
             "is an object. Add 'owner: caller' if the caller has to release it, or else 'owner: "
             "library'");
    Value& output = function_.outputs.back();
    if (std::exchange(output.kind, Kind::Object) == Kind::Memory) output.type = "Buffer";
    return "out_object " + output.type + (owner == "caller" ? " new" : "");
  }

  std::string bind_parameter(Slot& slot) {
    const HeaderType& type = *slot.type;
    const config::Node& value = slot.rules["value"];
    if (value && (is_integer(type) || (value.scalar == "0" && may_be_null(type)))) {
      // A fixed value overrides whatever the conventions say.
      for (const auto& [key, node] : slot.rules.all()) slot.used.insert(key);
      return fmt::format("fixed {} value={}", is_integer(type) ? type.number : "ulong",
                         value.scalar);
    }
    if (!slot.counts.empty()) return slot.counts + ' ' + type.number;
    if (type.kind == Kind::Other || type.kind == Kind::Void) {
      refuse(slot, type.pointers != 0 ? "can't be bound. If it may be null, add 'value: 0'. If it "
                                        "is the library's own object, list its type under 'handles'"
                                      : "is of a type that can't be bound");
    }
    if (type.pointers == 0) {
      if (slot.rules.is("role", "in")) slot.take("role");
      return bind_input(slot, false);
    }
    return bind_pointer(slot);
  }

  std::string bind_pointer(Slot& slot) {
    const HeaderType& type = *slot.type;
    const std::string& role = slot.take("role").scalar;
    const bool is_event = type.kind == Kind::Object && type.name == "Event";
    const bool is_list = static_cast<bool>(slot.rules["count"]);
    if (role.empty() && !(type.is_const && is_list && type.pointers == 1)) {
      refuse(slot,
             "is a pointer that no rule explains. Under 'parameters', give it a role: in, out, "
             "text, event, wait_list or status, with a 'count' if it is an array");
    }
    if (role == "text" && type.number == "char" && type.pointers == (is_list ? 2 : 1)) {
      function_.inputs.push_back({slot.name, Kind::Text, "", is_list, false, slot.comment});
      return is_list ? "texts" + formula(slot, "count") : "text";
    }
    if (type.pointers == 1) {
      if (role.empty() || role == "in") return bind_input(slot, is_list);
      if (role == "out" && !type.is_const) return bind_output(slot);
      if (role == "status" && is_status(type, *rules_)) return "status";
      has_events_ = true;
      if (role == "event" && is_event && !type.is_const) return "event";
      const auto counts_it = [&](const Slot& each) {
        return each.counts == "wait_count" && each.c_name == slot.take("count").scalar;
      };
      if (role == "wait_list" && is_event && std::ranges::any_of(slots_, counts_it))
        return "wait_list";
    }
    diagnostics_->error(slot.rules["role"].location,
                        fmt::format("the role '{}' does not suit {} ({}) of {}{}", role,
                                    slot.c_name, type.spelling, declared_->name,
                                    role == "wait_list" && is_event
                                        ? ", unless its 'count' names an integer parameter"
                                        : ""));
    slot.used.insert("count");
    return "";
  }

  std::string bind_input(Slot& slot, bool is_list) {
    const HeaderType& type = *slot.type;
    const bool is_pointer = type.pointers != 0;
    // The check of clFFT's plan knows how many buffers a list must have.
    is_list = is_list || (is_pointer && type.kind == Kind::Memory && settings_["check"]);
    Value& input = function_.inputs.emplace_back(value_of(slot, is_list));
    if (type.kind == Kind::Number || type.kind == Kind::Enumeration) {
      if (!is_pointer) return "number " + type.number;
      if (!is_list || type.kind == Kind::Enumeration)
        refuse(slot, is_list ? "is a list of enumerations, which can't be bound"
                             : "needs a 'count', which is 1 for a single number");
    }
    std::string options = is_list ? formula(slot, "count") : (is_pointer ? " pointer" : "");
    if (type.name != "CommandQueue") input.is_optional = slot.take("optional").scalar == "true";
    if (input.is_optional) options += " optional";
    if (type.kind == Kind::Number) return "numbers " + type.number + options;
    if (type.kind == Kind::Memory) return bind_memory(slot, input) + options;
    if (is_list) {
      refuse(slot,
             "is a list of objects, which can't be bound. For a single one, take the 'count' away "
             "and fix that parameter with 'value: 1'");
    }
    if (type.kind == Kind::Handle) return "handle " + type_name(type.name, *rules_) + options;
    // A kernel's arguments are memory too.
    if (type.name == "Kernel") function_.trusts_sizes = true;
    return "object " + type.name + options;
  }

  std::string bind_memory(Slot& slot, Value& input) {
    const config::Node& holds = slot.take("holds") ? slot.rules["holds"] : settings_["holds"];
    const config::Node& access = slot.take("access");
    const bool is_written = access ? access.scalar == "write" : !slot.type->is_const;
    const std::string length = formula(slot, "length");
    if (length.empty() && !settings_["check"]) function_.trusts_sizes = true;
    input.type = holds ? holds.scalar : "any";
    if (input.comment.empty()) {
      input.comment = fmt::format("Memory{}, which is {}.",
                                  input.type == "any" ? "" : " of " + element_words(input.type),
                                  is_written ? "written" : "only read");
    }
    return (input.is_list ? "memories " : "memory ") + input.type + (is_written ? " written" : "") +
           length;
  }

  const HeaderFunction* declared_;
  Rules* rules_;
  Diagnostics* diagnostics_;
  Settings settings_;
  std::vector<Slot> slots_;
  std::map<std::string, std::string> integers_;
  Function function_;
  bool has_events_ = false;
};

}  // namespace

bool is_status(const HeaderType& type, const Rules& rules) {
  return (type.number == "int" || type.number == "uint") && type.kind != Kind::Handle &&
         std::ranges::count(type.aliases, rules["status"]["type"].scalar) != 0;
}

Function bind_function(const HeaderFunction& declared, Rules& rules, Diagnostics& diagnostics) {
  return FunctionBinder(declared, rules, diagnostics).bind();
}

std::string type_name(const std::string& c_name, Rules& rules) {
  std::string name = rules.short_name(c_name);
  if (name.ends_with("_t")) name.resize(name.size() - 2);
  return pascal_case(is_identifier(name) ? name : "type_" + name);
}

}  // namespace clframe::gen::library
