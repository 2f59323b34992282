// Prints how each OpenCL function is bound: what it needs of a platform, and each parameter's role.
#include <array>

#include "dump/dump.hpp"
#include "model/effect_names.hpp"
#include "model/shim.hpp"
#include "support/text.hpp"

namespace clframe::gen {
namespace {

std::string names_of(const std::vector<std::size_t>& slots, const Operation& operation) {
  std::vector<std::string> names;
  names.reserve(slots.size());
  for (const std::size_t slot : slots) names.push_back(operation.slots[slot].parameter.name);
  return join(names, ", ");
}

std::string formula_text(const Formula& formula, const Operation& operation) {
  const std::string arguments = names_of(formula.slots, operation);
  return formula.function.empty() ? arguments : fmt::format("{}({})", formula.function, arguments);
}

std::string role_text(const Role& role, const Operation& operation) {
  using Text = std::string;
  constexpr std::array kUses{"during the call", "until the command ends", "until the object ends"};
  constexpr std::array kSupplied{"status",   "capacity",  "count found",
                                 "selector", "user data", "event"};
  return std::visit(
      Overloaded{
          [](const role::Value& each) {
            return "value " + dump_type(each.type) +
                   (each.added_bits == 0 ? "" : fmt::format(" with {:#x} added", each.added_bits));
          },
          [](const role::Fixed& each) { return fmt::format("fixed {}", each.value); },
          [](const role::Handle& each) { return "handle " + each.class_name; },
          [](const role::SvmPointer& each) {
            return each.family.empty() ? "svm" : "svm of " + each.family;
          },
          [](const role::Array& each) { return "array of " + dump_type(each.element); },
          [&](const role::Count& each) {
            return (each.in_bytes ? "size of " : "count of ") + names_of(each.of, operation);
          },
          [](const role::FixedArray& each) {
            return fmt::format("array of {} sizes, filled with {}", each.length, each.fill);
          },
          [](const role::Text&) { return Text("text"); },
          [](const role::Bytes&) { return Text("bytes"); },
          [](const role::Properties& each) { return "properties " + each.list; },
          [](const role::Record& each) { return "struct " + each.name; },
          [&](const role::HostMemory& each) {
            return fmt::format("host memory, {} {}", each.writable ? "written" : "read",
                               kUses.at(static_cast<std::size_t>(each.use)));
          },
          [](const role::Callback& each) { return dump_type({type::Callback{each.payload}}); },
          [](const role::Output& each) { return "output " + dump_type(each.type); },
          [&](const role::OutputArray& each) {
            return "output array, counted by " + names_of({each.count}, operation);
          },
          [](const role::Filled& each) {
            return "filled with " + (each.element ? dump_type(*each.element) : "the reply");
          },
          [&](role::Supplied each) {
            return Text("supplied ") + kSupplied.at(static_cast<std::size_t>(each));
          },
      },
      role);
}

void dump_operation(Writer& out, const Operation& operation) {
  out.open("{}.{}", operation.class_name, operation.method.name);
  for (std::size_t i = 0; i < operation.slots.size(); ++i) {
    const Slot& slot = operation.slots[i];
    std::string text = role_text(slot.role, operation);
    if (i == operation.receiver) text += ", receiver";
    if (slot.optional) text += ", optional";
    if (slot.fallback) text += ", default " + formula_text(*slot.fallback, operation);
    if (slot.extent) text += ", extent " + formula_text(*slot.extent, operation);
    if (slot.access != Access::None) text += fmt::format(", access {}", word_for(slot.access));
    out.line("{}: {}", slot.parameter.name, text);
  }
  for (const Formula& check : operation.checks)
    out.line("check {}", formula_text(check, operation));
  if (!operation.created_class.empty()) out.line("creates {}", operation.created_class);
  if (operation.method.effect != Effect::None)
    out.line("effect {}", word_for(operation.method.effect));
  if (operation.allocator) out.line("freed by {}", operation.allocator->free);
  if (operation.keeps_arguments) out.line("keeps its arguments alive");
  for (const Query& query : operation.queries)
    out.line("query {}: {}", query.constant, query.is_typed ? dump_type(query.type) : "untyped");
  out.close();
}

std::string gate_text(const Gate& gate) {
  std::string text = gate.extension.empty() ? "OpenCL " + to_string(gate.since) : gate.extension;
  if (gate.until) text += " to " + to_string(*gate.until);
  if (gate.oldest != Version{}) text += " from " + to_string(gate.oldest);
  if (gate.next_break) text += " before " + to_string(*gate.next_break);
  return text;
}

}  // namespace

void dump_operations(Writer& out, const Api& api) {
  for (const Gate& gate : api.shim->gates) {
    const Coverage& coverage = api.coverage.at(gate.function);
    out.open("{} needs {}", gate.function, gate_text(gate));
    if (coverage.status == Coverage::Status::ByHand)
      out.line("by hand: {}", join(coverage.flat_functions, ", "));
    if (!coverage.reason.empty()) out.line("raw only: {}", coverage.reason);
    for (const Operation& operation : api.shim->operations) {
      if (operation.function.name == gate.function) dump_operation(out, operation);
    }
    out.close();
  }
}

}  // namespace clframe::gen
