#include "emit/c/body.hpp"

#include <algorithm>

#include "emit/c/c.hpp"
#include "lower/flat.hpp"
#include "support/text.hpp"

namespace clframe::gen::c {
namespace {

template <class Case>
const Case* has(const Slot& slot) {
  return std::get_if<Case>(&slot.role);
}

const type::Object* object_of(const Type& type) { return std::get_if<type::Object>(&type.kind); }

/// Writes the body of one flat function. For the slot `i`, `flat(i)` names the flat parameter, and
/// `local(i)` the variable that holds its value as the driver takes it.
class Body {
 public:
  Body(Writer& out, const Operation& operation, const Api& api)
      : out_(out),
        operation_(operation),
        slots_(operation.slots),
        surface_(api.surface),
        raw_(api.raw) {}

  void write() {
    if (operation_.method.result) out_.line("require_result(result);");
    // The receiver comes first: the other objects must belong with it.
    if (operation_.receiver) {
      prepare(*operation_.receiver);
    } else if (operation_.method.kind == MethodKind::Instance) {
      out_.line("call.objects.get(receiver, Kind::{}, \"the receiver\");", operation_.class_name);
    }
    if (operation_.is_command)
      out_.line("Command command(call.objects, Fn::{});", operation_.function.name);
    for (const int round : {0, 1, 2}) {
      for (std::size_t i = 0; i < slots_.size(); ++i) {
        if (i != operation_.receiver && round_of(slots_[i]) == round) prepare(i);
      }
    }
    for (const Formula& check : operation_.checks) out_.line("{};", formula(check));
    for (std::size_t i = 0; i < slots_.size(); ++i) guard(i);
    invoke();
  }

 private:
  [[nodiscard]] std::string flat(std::size_t i) const {
    return i == operation_.receiver ? "receiver" : c_parameter_name(slots_[i].name);
  }
  [[nodiscard]] std::string local(std::size_t i) const { return "c_" + slots_[i].parameter.name; }
  [[nodiscard]] std::string label(std::size_t i) const {
    return i == operation_.receiver ? "\"the receiver\"" : literal(slots_[i].name);
  }
  [[nodiscard]] std::string native_type(std::size_t i) const {
    return declare(slots_[i].parameter.type, "");
  }
  [[nodiscard]] std::string length(std::size_t i) const {
    return slots_[i].name + (has<role::Array>(slots_[i]) != nullptr ? "_count" : "_size");
  }

  /// Slots are converted in three rounds. Objects come first, since property lists need their
  /// platform. Defaults come last, since they are computed from the other slots.
  static int round_of(const Slot& slot) {
    const auto* fixed = has<role::FixedArray>(slot);
    if (slot.fallback && !(fixed != nullptr && slot.fallback->slots.empty())) return 2;
    if (has<role::Bytes>(slot) != nullptr && slot.extent) return 2;
    return has<role::Properties>(slot) != nullptr ? 1 : 0;
  }

  [[nodiscard]] std::string formula(const Formula& applied) const {
    std::vector<std::string> arguments;
    arguments.reserve(applied.slots.size());
    for (const std::size_t i : applied.slots) {
      arguments.push_back((has<role::Handle>(slots_[i]) != nullptr ? "*" : "") + local(i));
    }
    if (applied.function.empty()) return arguments.front();
    return fmt::format("formula::{}({})", applied.function, join(arguments, ", "));
  }

  [[nodiscard]] bool is_wait_list(const Slot& slot) const {
    return operation_.is_command &&
           std::ranges::any_of(operation_.method.parameters, [&](const Parameter& each) {
             return each.is_wait_list && each.name == slot.name;
           });
  }

  void prepare_handle(std::size_t i, const role::Handle& handle) {
    const Slot& slot = slots_[i];
    const std::string found =
        fmt::format("&call.objects.get({}, Kind::{}, {})", flat(i), handle.class_name, label(i));
    if (!slot.optional) {
      out_.line("Object* const {} = {};", local(i), found);
      return;
    }
    out_.line("Object* const {} = {} == 0 ? {} :", local(i), flat(i),
              slot.fallback ? "&" + formula(*slot.fallback) : "nullptr");
    out_.line("    {};", found);
  }

  void prepare_array(std::size_t i, const role::Array& array) {
    const auto* object = object_of(array.element);
    if (object == nullptr) {
      out_.line("void* const {} = array_of({}, {}, {});", local(i), flat(i), length(i), label(i));
    } else if (is_wait_list(slots_[i])) {
      out_.line("void* const {} = command.wait_list({}, {});", local(i), flat(i), length(i));
    } else {
      if (!slots_[i].optional) out_.line("require_some({}, {});", length(i), label(i));
      out_.list(fmt::format("void* const {} = call.objects.handles(", local(i)),
                {flat(i), length(i), "Kind::" + object->class_name, label(i)}, ");");
    }
  }

  void prepare_count(std::size_t i, const role::Count& count) {
    std::vector<std::string> runs;
    runs.reserve(count.of.size());
    for (const std::size_t each : count.of) {
      runs.push_back(
          fmt::format("{{{}, {}, {}}}", length(each), label(each), slots_[each].optional));
    }
    const std::size_t first = count.of.front();
    const bool is_scaled = count.in_bytes && has<role::Array>(slots_[first]) != nullptr;
    out_.list(fmt::format("const auto {} = count_of<{}>({{", local(i), native_type(i)), runs,
              is_scaled ? fmt::format("}}, sizeof *{});", flat(first)) : "});");
  }

  void prepare_record(std::size_t i, const role::Record& named) {
    // The parameter may be a void*, so its own type does not name the struct.
    const Record& record = *std::ranges::find(surface_.records, named.name, &Record::name);
    out_.line("auto {} = record_of<{}>({}, {});", local(i), record.c_name, flat(i), label(i));
    for (const RecordField& field : record.fields) {
      if (const auto* object = object_of(field.type)) {
        out_.line("call.objects.resolve_field(&{}, {}, Kind::{}, {});", local(i), field.offset,
                  object->class_name, literal(field.name));
      }
    }
  }

  void prepare_value(std::size_t i, const role::Value& value) {
    const Slot& slot = slots_[i];
    std::string given = flat(i);
    if (slot.fallback)
      given = fmt::format("{0} == CLF_WHOLE ? {1} : {0}", given, formula(*slot.fallback));
    if (value.added_bits != 0)
      given = fmt::format("formula::host_flags({}, {:#x})", given, value.added_bits);
    if (std::holds_alternative<type::Boolean>(value.type.kind)) given += " != 0";
    const bool is_pointer =
        slot.parameter.type.pointers != 0 || slot.parameter.type.base == TypeBase::Handle;
    out_.line("const auto {} = {}_cast<{}>({});", local(i), is_pointer ? "reinterpret" : "static",
              native_type(i), given);
  }

  void prepare_callback(std::size_t i, const role::Callback& callback) {
    const bool has_message = callback.payload == type::Callback::Payload::Message;
    std::vector<std::string> parameters;
    for (const CParameter& each : slots_[i].parameter.type.function->parameters)
      parameters.push_back(declare(each.type, ""));
    parameters.back() += " token";
    if (has_message) parameters.front() += " message";
    if (!slots_[i].optional) out_.line("require_some({}, {});", flat(i), label(i));
    if (has_message) out_.line("call.results.subscribe_new_object({});", flat(i));
    out_.list(fmt::format("const auto {} = {} == 0 ? nullptr : +[](", local(i), flat(i)),
              parameters, ") {");
    out_.indent();
    out_.line(has_message ? "notify_message(token, message);" : "notify_once(token);");
    out_.close("};");
  }

  void prepare(std::size_t i) {
    const Slot& slot = slots_[i];
    std::visit(
        Overloaded{
            [&](const role::Value& value) { prepare_value(i, value); },
            [&](const role::Handle& handle) { prepare_handle(i, handle); },
            [&](const role::SvmPointer& pointer) {
              out_.list(
                  fmt::format("const Memory {} = svm_memory(", local(i)),
                  {fmt::format("call.objects.get({}, Kind::SvmMemory, {})", flat(i), label(i)),
                   literal(pointer.family), label(i)},
                  ");");
            },
            [&](const role::Array& array) { prepare_array(i, array); },
            [&](const role::Count& count) { prepare_count(i, count); },
            [&](const role::FixedArray& array) {
              const std::string given =
                  fmt::format("sizes_of({0}, {1}_count, {2}, {3}, {4})", flat(i), slot.name,
                              array.length, array.fill, label(i));
              if (!slot.optional) out_.line("require_some({}_count, {});", slot.name, label(i));
              if (slot.fallback) {
                out_.line("const Sizes {} = {}_count == 0 ? {} :", local(i), slot.name,
                          formula(*slot.fallback));
                out_.line("    {};", given);
              } else {
                out_.line("const Sizes {} = {};", local(i), given);
              }
            },
            [&](const role::Text&) {
              out_.line("const char* const {} = call.scratch.text({}, {}, {});", local(i), flat(i),
                        length(i), label(i));
            },
            [&](const role::Bytes&) {
              if (slot.extent) {
                out_.list(fmt::format("void* const {} = call.scratch.exact_bytes(", local(i)),
                          {flat(i), length(i), formula(*slot.extent), label(i)}, ");");
              } else {
                out_.line("void* const {} = array_of({}, {}, {});", local(i), flat(i), length(i),
                          label(i));
              }
            },
            [&](const role::Properties& list) {
              out_.list(fmt::format("void* const {} = encode_properties(", local(i)),
                        {"call", flat(i), slot.name + "_count", "k" + list.list,
                         fmt::format("{:#x}", list.platform_key)},
                        ");");
            },
            [&](const role::Record& record) { prepare_record(i, record); },
            [&](const role::HostMemory&) {
              out_.line("const Memory {} = host_memory({}, {}, {});", local(i), flat(i), length(i),
                        label(i));
            },
            [&](const role::Callback& callback) { prepare_callback(i, callback); },
            [&](const role::Output&) {
              out_.line("{} {}{{}};", slot.parameter.type.name, local(i));
            },
            [&](role::Supplied what) {
              if (what == role::Supplied::Status) out_.line("cl_int {} = 0;", local(i));
            },
            [](const role::Fixed&) {},
            [](const role::OutputArray&) {},
            [](const role::Filled&) {},
        },
        slot.role);
  }

  void guard_host_memory(std::size_t i, const role::HostMemory& memory) {
    using Use = role::HostMemory::Use;
    if (memory.use == Use::UntilObjectEnds) {
      out_.line("call.results.lend_to_new_object({}, {}_token);", local(i), slots_[i].name);
    } else if (memory.use == Use::UntilCommandEnds) {
      out_.line("command.borrows({}, {}_token, Access::{});", local(i), slots_[i].name,
                memory.writable ? "Write" : "Read");
    } else if (operation_.is_command) {
      out_.line("command.transfers();");
    }
  }

  /// Tells the command what it does to a slot's memory objects.
  void declare_access(std::size_t i) {
    const Slot& slot = slots_[i];
    const char* access = slot.access == Access::Read ? "Access::Read" : "Access::Write";
    if (has<role::Array>(slot) != nullptr) {
      out_.line("command.uses_all({}, {}, {});", flat(i), length(i), access);
    } else if (has<role::SvmPointer>(slot) != nullptr) {
      out_.line("command.uses(*{}.svm, {});", local(i), access);
    } else {
      out_.line("{}command.uses(*{}, {});",
                slot.optional ? fmt::format("if ({} != nullptr) ", local(i)) : "", local(i),
                access);
    }
  }

  /// Writes the checks and locks that a slot needs while the driver has it.
  void guard(std::size_t i) {
    const Slot& slot = slots_[i];
    const auto* memory = has<role::HostMemory>(slot);
    if (slot.extent && (memory != nullptr || has<role::SvmPointer>(slot) != nullptr)) {
      out_.line("{}.require({});", local(i), formula(*slot.extent));
    }
    if (memory != nullptr) guard_host_memory(i, *memory);
    if (const auto* array = has<role::OutputArray>(slot)) {
      out_.line("const auto {} = call.scratch.allocate<size_t>({});", local(i),
                local(array->count));
    }
    if (slot.access != Access::None) declare_access(i);
    const auto* handle = has<role::Handle>(slot);
    if (handle == nullptr || slot.optional || handle->class_name != "Kernel") return;
    if (operation_.is_command || operation_.keeps_arguments) {
      out_.line("const KernelUse use_{}(call.objects, *{}, {});", slot.parameter.name, local(i),
                operation_.is_command ? "&command" : "nullptr");
    } else if (i == operation_.receiver && !operation_.is_info) {
      out_.line("const KernelEdit edit(*{});", local(i));
    }
  }

  [[nodiscard]] std::string supplied_argument(std::size_t i, role::Supplied what) const {
    switch (what) {
      case role::Supplied::Status:
        return "&" + local(i);
      case role::Supplied::Selector:
        return "spec.name";
      case role::Supplied::UserData:
        return fmt::format("reinterpret_cast<void*>({})", flat(i - 1));
      case role::Supplied::Event:
        return "command.event_out(true)";
      case role::Supplied::Capacity:
      case role::Supplied::Found:
        break;
    }
    return local(i);
  }

  [[nodiscard]] std::string argument(std::size_t i) const {
    const CType& type = slots_[i].parameter.type;
    const auto cast = [&](const std::string& value) {
      return fmt::format("static_cast<{}>({})", native_type(i), value);
    };
    return std::visit(
        Overloaded{
            [&](const role::Fixed& fixed) -> std::string {
              if (operation_.is_command && type.name == "cl_event" && type.pointers == 1 &&
                  !type.is_const) {
                return "command.event_out(false)";
              }
              const bool is_number = type.pointers == 0 && type.base == TypeBase::Primitive;
              return is_number ? cast(fmt::format("{:#x}", fixed.value)) : "nullptr";
            },
            [&](const role::Handle&) { return fmt::format("native<{}>({})", type.name, local(i)); },
            [&](const role::SvmPointer&) { return local(i) + ".data"; },
            [&](const role::HostMemory&) { return local(i) + ".data"; },
            [&](const role::Array&) { return cast(local(i)); },
            [&](const role::Properties&) { return cast(local(i)); },
            [&](const role::FixedArray&) { return local(i) + ".data()"; },
            [&](const role::OutputArray&) { return local(i) + ".data()"; },
            [&](const role::Record&) { return "&" + local(i); },
            [&](const role::Output&) { return "&" + local(i); },
            [&](role::Supplied what) { return supplied_argument(i, what); },
            [&](const role::Value&) { return local(i); },
            [&](const role::Count&) { return local(i); },
            [&](const role::Text&) { return local(i); },
            [&](const role::Bytes&) { return local(i); },
            [&](const role::Callback&) { return local(i); },
            [&](const role::Filled&) { return local(i); },
        },
        slots_[i].role);
  }

  void invoke_twice(std::size_t at, const std::vector<std::string>& arguments) {
    const std::optional<Type>& element = has<role::Filled>(slots_[at])->element;
    std::vector<std::string> parameters;
    for (std::size_t i = at - 1; i <= at + 1; ++i)
      parameters.push_back(declare(slots_[i].parameter.type, local(i)));
    out_.list("const auto fetch = [&](", parameters, ") {");
    out_.indent();
    out_.list("return function(", arguments, ");");
    out_.close("};");
    if (!element) {
      out_.line("answer(call, {}, fetch, result);", operation_.is_info ? "spec" : "QuerySpec{}");
      return;
    }
    const auto* object = object_of(*element);
    const std::string filled = fmt::format("call.count_then_fill<{}, {}>(fetch)",
                                           native_type(at - 1), slots_[at].parameter.type.name);
    if (object != nullptr) {
      out_.line("*result = call.results.adopt_all(Kind::{}, {}, call.function());",
                object->class_name, filled);
    } else {
      out_.line("*result = call.scratch.list_result({});", filled);
    }
  }

  void give_outputs() {
    const bool is_gathered = operation_.method.result &&
                             std::holds_alternative<type::Record>(operation_.method.result->kind);
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      if (has<role::OutputArray>(slots_[i]) != nullptr)
        out_.line("*result = call.scratch.list_result({});", local(i));
      const auto* output = has<role::Output>(slots_[i]);
      if (output == nullptr) continue;
      std::string value = local(i);
      if (const auto* object = object_of(output->type)) {
        value = fmt::format("call.results.adopt(Kind::{}, {}, call.function())", object->class_name,
                            value);
      } else if (slots_[i].parameter.type.base == TypeBase::Handle) {
        value = fmt::format("reinterpret_cast<clf_address>({})", value);
      }
      out_.line("{} = {};", is_gathered ? "result->" + flat(i) : "*result", value);
    }
  }

  void give_allocation(const Allocator& allocator) {
    const auto function = [](const std::string& name) {
      return "Fn::" + (name.empty() ? "None" : name);
    };
    // Memory belongs to the family of the function that frees it.
    const CFunction& free = *std::ranges::find(raw_.functions, allocator.free, &CFunction::name);
    out_.list("static constexpr Allocator allocator{",
              {literal(free.origin.extension), "free_with<" + function(allocator.free) + ">",
               function(allocator.set_argument), function(allocator.map), function(allocator.unmap),
               allocator.host_visible ? "true" : "false"},
              "};");
    out_.line("*result = call.results.give_memory(");
    out_.line("    wrap_svm(call.objects.receiver(), allocator, call.function(), made, {}));",
              local(allocator.size));
  }

  void invoke() {
    out_.line("const auto function = call.driver<Fn::{}>();", operation_.function.name);
    std::vector<std::string> arguments;
    std::string status;
    std::optional<std::size_t> filled;
    for (std::size_t i = 0; i < slots_.size(); ++i) {
      arguments.push_back(argument(i));
      const auto* supplied = has<role::Supplied>(slots_[i]);
      if (supplied != nullptr && *supplied == role::Supplied::Status) status = local(i);
      if (has<role::Filled>(slots_[i]) != nullptr) filled = i;
    }
    if (filled) {
      invoke_twice(*filled, arguments);
      return;
    }
    const bool creates = !operation_.created_class.empty();
    const Effect effect = operation_.method.effect;
    if (effect == Effect::Flush || effect == Effect::Finish) {
      out_.open("{}_with(call, call.objects.receiver(), [&] {{",
                effect == Effect::Flush ? "flush" : "finish");
      out_.list("return function(", arguments, ");");
      out_.close("});");
    } else if (creates) {
      out_.list("const auto made = function(", arguments, ");");
    } else if (c_spelling(operation_.function.signature.result) == "void") {
      out_.list("function(", arguments, ");");
    } else {
      out_.list("call.check(function(", arguments, "));");
    }
    if (!status.empty()) out_.line("call.check({});", status);

    if (operation_.allocator) {
      give_allocation(*operation_.allocator);
    } else if (creates) {
      out_.line("*result = call.results.adopt(Kind::{}, made, call.function());",
                operation_.created_class);
    } else if (operation_.is_command) {
      out_.line(operation_.method.result ? "*result = call.results.give(command.enqueued());"
                                         : "command.enqueued();");
    }
    give_outputs();
    if (operation_.keeps_arguments) {
      const bool is_made = operation_.created_class == operation_.class_name;
      out_.line("call.results.keep_arguments_in({});", is_made ? "*result" : "receiver");
    }
  }

  Writer& out_;
  const Operation& operation_;
  const std::vector<Slot>& slots_;
  const Surface& surface_;
  const CApi& raw_;
};

}  // namespace

void write_body(Writer& out, const Operation& operation, const Api& api) {
  Body(out, operation, api).write();
}

}  // namespace clframe::gen::c
