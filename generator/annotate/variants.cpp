#include "annotate/variants.hpp"

#include <algorithm>

#include "annotate/names.hpp"

namespace clframe::gen {
namespace {

using Use = role::HostMemory::Use;

std::vector<Operation> command_variants(const Operation& operation, const Roles& roles) {
  Operation plain = operation;
  Operation async = operation;
  async.method.name += "_async";
  bool has_memory = false;
  bool has_wait_list = false;
  for (std::size_t i = 0; i < operation.slots.size(); ++i) {
    if (auto* memory = std::get_if<role::HostMemory>(&async.slots[i].role)) {
      memory->use = Use::UntilCommandEnds;
      has_memory = true;
    }
    const auto* supplied = std::get_if<role::Supplied>(&operation.slots[i].role);
    if (supplied != nullptr && *supplied == role::Supplied::Event)
      plain.slots[i].role = role::Fixed{};
    has_wait_list = has_wait_list || operation.slots[i].name == kWaitList;
  }
  if (has_memory && roles.blocking) plain.slots[*roles.blocking].role = role::Fixed{1};
  // Two kinds of command have no plain form. One without a wait list, such as clEnqueueMarker,
  // exists only for its event. One that takes host memory but can't block would return while the
  // driver still uses the memory.
  if (!has_wait_list || (has_memory && !roles.blocking)) return {async};
  return {plain, async};
}

std::vector<Operation> creation_variants(const Operation& operation, std::size_t at,
                                         const Index& index) {
  Operation empty = operation;
  empty.slots[at].role = role::Fixed{};
  empty.slots[at].extent.reset();
  std::vector<Operation> result{empty};

  const auto flags = std::ranges::find(operation.slots, "flags", &Slot::name);
  if (flags == operation.slots.end() || !std::holds_alternative<role::Value>(flags->role))
    return result;
  const auto add = [&](const char* word, const char* flag, role::HostMemory memory) {
    const CConstant* constant = index.find_constant(flag);
    if (constant == nullptr) return;
    Operation& variant = result.emplace_back(operation);
    std::string& name = variant.method.name;
    name = with_word(name.starts_with("create_") ? name.substr(name.find('_') + 1) : name, word,
                     index);
    variant.slots[at].role = memory;
    Slot& flags_slot = variant.slots[static_cast<std::size_t>(flags - operation.slots.begin())];
    std::get<role::Value>(flags_slot.role).added_bits = bits_of(*constant);
    // If a parameter only gives the size of the host memory, the user may leave it out.
    const std::optional<Formula>& extent = variant.slots[at].extent;
    if (extent && extent->function.empty()) {
      Slot& size = variant.slots[extent->slots.front()];
      size.role = role::Value{{type::Extent{}}};
      size.optional = true;
      size.fallback = Formula{"size_of", {at}};
    }
  };
  add("from", "CL_MEM_COPY_HOST_PTR", {false, Use::DuringCall});
  add("using", "CL_MEM_USE_HOST_PTR", {true, Use::UntilObjectEnds});
  return result;
}

}  // namespace

std::vector<Operation> variants_of(const Operation& operation, const Roles& roles,
                                   const Index& index) {
  if (roles.initial_memory && !operation.created_class.empty()) {
    return creation_variants(operation, *roles.initial_memory, index);
  }
  if (operation.is_command) return command_variants(operation, roles);
  return {operation};
}

}  // namespace clframe::gen
