#include "library/arguments.hpp"

#include "base/numbers.hpp"
#include "library/handle.hpp"
#include "memory/array.hpp"

namespace clframe::library {
namespace {

Words take(Words& words, std::uint64_t count) {
  if (count > words.size()) fail(CLF_INVALID_ARGUMENT, "the arguments have too few words");
  const Words taken = words.first(count);
  words = words.subspan(count);
  return taken;
}

bool is_list(Role role) {
  return role == Role::Numbers || role == Role::Texts || role == Role::Memories;
}

std::uint64_t apply(char operation, std::uint64_t left, std::uint64_t right) {
  if (operation == '+') return checked_sum(left, right);
  if (operation == '*') return checked_product(left, right);
  if (operation == '-' ? left < right : right == 0) {
    fail(CLF_OUT_OF_BOUNDS, "the arguments give no valid size, as they lead to ", left,
         operation == '-' ? " - " : " / ", right);
  }
  return operation == '-' ? left - right : left / right;
}

}  // namespace

std::string_view take_text(Words& words) {
  constexpr std::uint64_t kWord = sizeof(std::uint64_t);
  const std::uint64_t size = take(words, 1)[0];
  return {reinterpret_cast<const char*>(take(words, checked_sum(size, kWord - 1) / kWord).data()),
          size};
}

void GivenMemory::require_type(const ElementType& type) const {
  if (array == nullptr) return;
  const ArrayLayout& layout = array_state(*array).layout;
  if (const auto fix = why_pointer_refuses(type, layout.type, layout.shape)) {
    fail(CLF_INVALID_ARGUMENT, name, " must hold ", type.name(), ", but is an array of ",
         layout.type.description(), ". ", *fix);
  }
}

void GivenMemory::require_length(std::uint64_t length,
                                 const std::optional<ElementType>& type) const {
  const std::uint64_t held = buffer->as<MemoryState>().size / (type ? type->size() : 1);
  if (held >= length) return;
  fail(CLF_OUT_OF_BOUNDS, name, " must hold ", length,
       type ? " elements of " + type->name() : " bytes", ", but holds ", held);
}

Arguments::Arguments(Call& call, const Function& function, Words words)
    : call_(call), function_(function) {
  split(words);
  const auto is_queue = [](const Argument& each) {
    return each.parameter->role == Role::Object && each.parameter->kind == Kind::CommandQueue;
  };
  if (const auto queue = std::ranges::find_if(all_, is_queue); queue != all_.end()) {
    pin(*queue);
    queue_ = queue->object;
  }
  for (Argument& each : all_) {
    if (each.object == nullptr) pin(each);
    if (is_list(each.parameter->role)) count_list(each);
  }
  for (const Argument& each : all_) check_sizes(each);
}

void Arguments::split(Words words) {
  all_.reserve(function_.description.parameters.size());
  for (const Parameter& parameter : function_.description.parameters) {
    Argument& argument = all_.emplace_back();
    argument.parameter = &parameter;
    if (parameter.role == Role::Fixed) argument.integer = parameter.value;
    if (parameter.role >= Role::Count) continue;
    const bool is_many = is_list(parameter.role);
    argument.count = is_many ? take(words, 1)[0] : 1;
    const Words start = words;
    if (parameter.role == Role::Text || parameter.role == Role::Texts) {
      for (std::uint64_t i = 0; i < argument.count; ++i) take_text(words);
    } else {
      const bool is_numeric = parameter.role == Role::Number || parameter.role == Role::Numbers;
      take(words, checked_product(argument.count, is_numeric ? parameter.type->lanes() : 1));
    }
    argument.words = start.first(start.size() - words.size());
    if (parameter.role == Role::Number && !numbers::is_real(parameter.type->number())) {
      static_cast<void>(convert(parameter, argument.words[0]));
      argument.integer = argument.words[0];
    }
  }
  if (!words.empty()) fail(CLF_INVALID_ARGUMENT, "the arguments have too many words");
}

void Arguments::pin(Argument& argument) {
  const Parameter& parameter = *argument.parameter;
  if (parameter.role == Role::Memories) {
    for (std::size_t i = 0; i < argument.count; ++i)
      pin_memory(argument, argument.words[i], text_of(parameter.name, "[", i, "]"));
  }
  const bool is_id = parameter.role >= Role::Memory && parameter.role <= Role::Handle;
  if (!is_id || parameter.role == Role::Memories) return;
  const clf_id id = argument.words[0];
  if (id == 0 && parameter.is_optional) return;
  if (parameter.role == Role::Memory) {
    pin_memory(argument, id, parameter.name);
  } else if (parameter.role == Role::Object) {
    argument.object = &call_.objects.get(id, parameter.kind, parameter.name.c_str());
  } else {
    // Only a queue must be of the handle's context, which lets a function copy it to another.
    Ref handle = require_handle(id, function_.library, parameter);
    if (queue_ != nullptr && handle->context != nullptr)
      require_related(*handle, *queue_, parameter.name);
    argument.object = handles_.emplace_back(std::move(handle)).get();
  }
}

void Arguments::pin_memory(Argument& argument, clf_id id, std::string name) {
  GivenMemory given{std::move(name)};
  given.buffer = &call_.objects.get(id, Kind::Buffer, given.name.c_str());
  if (kind_of(id) == Kind::DeviceArray) given.array = call_.objects.arrays().back().get();
  if (argument.parameter->type) given.require_type(*argument.parameter->type);
  argument.memories.push_back(std::move(given));
}

void Arguments::count_list(const Argument& list) {
  const Formula& formula = list.parameter->count;
  if (formula.size() != 1 || formula[0].kind != 'p' || list.is_left_out()) return;
  Argument& count = all_[formula[0].value];
  if (count.parameter->role == Role::Count && !count.integer) count.integer = list.count;
}

void Arguments::check_sizes(const Argument& argument) const {
  const Parameter& parameter = *argument.parameter;
  if (is_list(parameter.role) && !parameter.count.empty() && !argument.is_left_out()) {
    if (const std::uint64_t count = evaluate(parameter.count); count != argument.count) {
      fail(CLF_INVALID_ARGUMENT, parameter.name, " must have ", count,
           " items to agree with the other arguments, but has ", argument.count);
    }
  }
  if (parameter.length.empty()) return;
  for (const GivenMemory& each : argument.memories)
    each.require_length(evaluate(parameter.length), parameter.type);
}

std::uint64_t Arguments::evaluate(const Formula& formula) const {
  std::vector<std::uint64_t> stack;
  for (const Term& term : formula) {
    if (term.kind == 'n') {
      stack.push_back(term.value);
    } else if (term.kind == 'p') {
      const Argument& argument = all_[term.value];
      const auto value = static_cast<std::int64_t>(argument.integer.value_or(0));
      if (value < 0)
        fail(CLF_INVALID_ARGUMENT, argument.parameter->name, " is ", value, ", but gives a size");
      stack.push_back(static_cast<std::uint64_t>(value));
    } else {
      const std::uint64_t right = stack.back();
      stack.pop_back();
      stack.back() = apply(term.kind, stack.back(), right);
    }
  }
  return stack.empty() ? 1 : stack.back();
}

std::uint64_t Arguments::convert(const Parameter& parameter, std::uint64_t word) const {
  const std::uint32_t type = parameter.type->number();
  const std::uint64_t largest = function_.library.description.largest_size;
  if (parameter.is_size && word > largest) {
    fail(CLF_INVALID_ARGUMENT, parameter.name, " must be from 0 to ", largest, ", but is ",
         static_cast<std::int64_t>(word));
  }
  if (type == CLF_ARG_ULONG) return word;
  const std::uint32_t from = numbers::is_real(type) ? CLF_ARG_REAL : CLF_ARG_INTEGER;
  const std::optional<std::uint64_t> bits = numbers::convert(from, word, type);
  if (!bits) {
    fail(CLF_INVALID_ARGUMENT, parameter.name, " is ", numbers::to_text(from, word),
         ", which is out of the range of ", numbers::name_of(type));
  }
  // An integer keeps the extension of its sign, which some conventions ask for.
  return from == CLF_ARG_INTEGER ? word : *bits;
}

}  // namespace clframe::library
