#include "library/invocation.hpp"

#include <set>

#include "base/numbers.hpp"
#include "base/process.hpp"
#include "command/command.hpp"
#include "driver/checks/support.hpp"
#include "library/fft_plan.hpp"
#include "library/outputs.hpp"
#include "memory/array.hpp"
#include "memory/array_order.hpp"
#include "memory/mapped_regions.hpp"
#include "memory/sub_buffers.hpp"
#include "os/foreign_call.hpp"

namespace clframe::library {
namespace {

class Invocation {
 public:
  Invocation(Call& call, const Function& function, Words words)
      : call_(call),
        function_(function),
        description_(function.description),
        arguments_(call, function, words),
        outputs_(call, function, arguments_) {
    for (const Ref& each : call.objects.all()) make_findable(*each);
    lock_handles();
    if (description_.checks_fft_plan) check_fft_plan(function.library, arguments_);
  }

  /// For a function that is no command. It may keep the objects, or use them out of our sight.
  std::vector<std::uint64_t> run() {
    for (const Argument& each : arguments_.all()) {
      for (const GivenMemory& memory : each.memories) hand_over(memory, *each.parameter);
    }
    if (Object* queue = arguments_.queue()) queue->state->exposed();
    add_arguments();
    call_function();
    return outputs_.words();
  }

  std::vector<std::uint64_t> run_command(std::span<const clf_event> wait_for, bool wants_event) {
    QueueState& queue = require_queue();
    Command command(call_.objects, Fn::clEnqueueMarkerWithWaitList);
    command.label(description_.symbol);
    wait_list_ = {command.wait_list(wait_for.data(), wait_for.size()), wait_for.size()};
    for (const Argument& each : arguments_.all()) {
      const Access access = each.parameter->is_written ? Access::Write : Access::Read;
      for (const GivenMemory& memory : each.memories)
        command.uses(*memory.buffer, access, memory.name);
    }
    event_ = command.event_out(wants_event);
    add_arguments();
    try {
      if (!has(Role::WaitList)) {
        for (cl_event each : wait_list_)
          queue.wait_in_queue(retained_handle(call_.objects.platform(), Kind::Event, each));
      }
      call_function();
      if (event_ != nullptr && *event_ == nullptr) mark(queue);
    } catch (const Failure&) {
      // The library may have enqueued some commands before it failed.
      queue.count_command();
      if (!call_.objects.arrays().empty()) precede_arrays(call_.objects.arrays(), queue);
      if (outputs_.has_values()) attempt([&] { queue.finish(); });
      throw;
    }
    Ref event = command.enqueued();
    // The command may be what writes the outputs.
    if (outputs_.has_values()) queue.finish();
    if (wants_event) return {call_.results.give(std::move(event))};
    return outputs_.words();
  }

 private:
  [[nodiscard]] bool has(Role role) const {
    return std::ranges::count(description_.parameters, role, &Parameter::role) != 0;
  }

  /// Prepares memory for a library that may use it on a queue of its own.
  static void hand_over(const GivenMemory& memory, const Parameter& parameter) {
    ContextState& context = *memory.buffer->context;
    if (context.mapped_regions != 0) {
      context.part<MappedRegions>().require_unmapped(*memory.buffer, parameter.is_written, {},
                                                     memory.name);
    }
    if (memory.array != nullptr) array_state(*memory.array).queue->as<QueueState>().finish();
    memory.buffer->state->exposed();
  }

  /// Takes the locks in the order of their addresses, so that two calls can't deadlock.
  void lock_handles() {
    std::set<std::mutex*> mutexes;
    for (const Argument& each : arguments_.all()) {
      if (each.parameter->role == Role::Handle && each.object != nullptr)
        mutexes.insert(&each.object->as<HandleState>().mutex);
    }
    for (std::mutex* each : mutexes) locks_.emplace_back(*each);
  }

  [[nodiscard]] QueueState& require_queue() const {
    if (arguments_.queue() == nullptr) fail(CLF_INVALID_ARGUMENT, "a command needs a queue");
    auto& queue = arguments_.queue()->as<QueueState>();
    if (!queue.is_in_order()) {
      fail(CL_INVALID_COMMAND_QUEUE, "the queue runs commands out of order, but a function of ",
           function_.library.description.name,
           " may enqueue several that depend on each other. Use an in-order queue");
    }
    return queue;
  }

  /// Makes the command's event, for a function that gave none.
  void mark(QueueState& queue) {
    Platform& platform = call_.objects.platform();
    const Handle marker = enqueue_marker(platform, queue.handle());
    retain_handle(platform, Kind::Event, marker.get());
    *event_ = static_cast<cl_event>(marker.get());
  }

  /// A pool's block may be larger than the buffer. The library then gets a sub-buffer, so that it
  /// checks the arguments against the right size.
  void* exact_handle(Object& buffer) {
    const auto& memory = buffer.as<MemoryState>();
    auto* block = native<cl_mem>(&buffer);
    if (!description_.is_command || memory.lease == nullptr ||
        checks::of_memory<std::size_t>(block, CL_MEM_SIZE) == memory.size) {
      return block;
    }
    Ref& part = parts_[block];
    if (!part) part = new_sub_buffer(buffer, 0, memory.size);
    return part->native;
  }

  void add_number(const Parameter& parameter, Words words) {
    const std::uint32_t type = parameter.type->number();
    const std::size_t size = numbers::size_of(type);
    const std::uint64_t bits = arguments_.convert(parameter, words[0]);
    if (parameter.type->is_complex()) {
      foreign_.add_pair(bits, arguments_.convert(parameter, words[1]), size);
    } else if (type == CLF_ARG_FLOAT || type == CLF_ARG_DOUBLE) {
      foreign_.add_real(bits, size);
    } else {
      foreign_.add_integer(bits, size);
    }
  }

  void add_integer(const Parameter& parameter, std::uint64_t value) {
    const std::array<std::uint64_t, 2> lanes{value, 0};
    add_number(parameter, lanes);
  }

  /// Adds the address of an array that lasts until the call has ended; null for an empty one.
  template <class Item>
  void add_array(std::size_t count, const Item& item) {
    const std::span<const void*> items = call_.scratch.allocate<const void*>(count);
    for (std::size_t i = 0; i < count; ++i) items[i] = item(i);
    foreign_.add_pointer(count != 0 ? static_cast<const void*>(items.data()) : nullptr);
  }

  void add_numbers(const Argument& argument) {
    const std::size_t size = numbers::size_of(argument.parameter->type->number());
    constexpr std::size_t kAlignment = 16;  // That of cl_double2.
    auto* data = static_cast<char*>(
        allocate_in(call_.scratch.frame(), (argument.words.size() * size) + 1, kAlignment));
    for (std::size_t i = 0; i < argument.words.size(); ++i) {
      const std::uint64_t bits = arguments_.convert(*argument.parameter, argument.words[i]);
      std::memcpy(data + (i * size), &bits, size);
    }
    foreign_.add_pointer(argument.count != 0 ? data : nullptr);
  }

  void add_value(const Parameter& parameter, const void* value) {
    if (!parameter.is_pointer) return foreign_.add_pointer(value);
    add_array(1, [&](std::size_t /*index*/) { return value; });
  }

  void add(const Argument& argument) {
    const Parameter& parameter = *argument.parameter;
    Words words = argument.words;
    const auto next_text = [&](std::size_t /*index*/) {
      const std::string_view text = take_text(words);
      return call_.scratch.text(text.data(), text.size(), parameter.name.c_str());
    };
    const auto memory = [&](std::size_t index) {
      return exact_handle(*argument.memories[index].buffer);
    };
    switch (parameter.role) {
      case Role::Number:
        return add_number(parameter, words);
      case Role::Numbers:
        return add_numbers(argument);
      case Role::Text:
        return foreign_.add_pointer(next_text(0));
      case Role::Texts:
        return add_array(argument.count, next_text);
      case Role::Memory:
        return add_value(parameter, argument.memories.empty() ? nullptr : memory(0));
      case Role::Memories:
        return add_array(argument.count, memory);
      case Role::Object:
        return add_value(parameter, native<void*>(argument.object));
      case Role::Handle:
        return add_value(parameter, value_of_handle(argument.object));
      case Role::Count:
      case Role::Fixed:
        return add_integer(parameter, argument.integer.value_or(0));
      case Role::WaitCount:
        return add_integer(parameter, wait_list_.size());
      case Role::WaitList:
        return foreign_.add_pointer(static_cast<const void*>(wait_list_.data()));
      case Role::Event:
        return foreign_.add_pointer(static_cast<const void*>(event_));
      default:
        return foreign_.add_pointer(outputs_.reserve(parameter));
    }
  }

  static const void* value_of_handle(const Object* handle) {
    if (handle == nullptr) return nullptr;
    return reinterpret_cast<const void*>(handle->as<HandleState>().value.value_or(0));
  }

  void add_arguments() {
    if (description_.result) result_ = outputs_.reserve(*description_.result);
    for (const Argument& each : arguments_.all()) add(each);
  }

  void call_function() {
    const std::optional<Parameter>& result = description_.result;
    const std::uint32_t type = result && result->type ? result->type->number() : 0;
    const std::uint64_t bits = type == CLF_ARG_FLOAT || type == CLF_ARG_DOUBLE
                                   ? foreign_.call_for_real(function_.address)
                                   : foreign_.call(function_.address);
    if (result_ != nullptr) std::memcpy(result_, &bits, sizeof bits);
    outputs_.check_status();
  }

  Call& call_;
  const Function& function_;
  const FunctionDescription& description_;
  Arguments arguments_;
  Outputs outputs_;
  std::vector<std::unique_lock<std::mutex>> locks_;
  /// The sub-buffers that stand for pooled blocks. The driver keeps them for as long as it needs.
  std::map<cl_mem, Ref> parts_;
  os::ForeignCall foreign_;
  std::span<cl_event> wait_list_;
  cl_event* event_ = nullptr;
  void* result_ = nullptr;
};

}  // namespace

std::vector<std::uint64_t> invoke(Call& call, Function& function, Words words,
                                  std::span<const clf_event> wait_for, bool wants_event) {
  try {
    const bool is_command = function.description.is_command;
    if (!is_command && (wants_event || !wait_for.empty()))
      fail(CLF_INVALID_ARGUMENT, "only a command has a wait list or an event");
    const Library::Use use(function.library);
    Invocation invocation(call, function, words);
    auto results = is_command ? invocation.run_command(wait_for, wants_event) : invocation.run();
    // The library and the driver's compiler may have added exit handlers.
    if (!function.was_called.exchange(true)) process::exit_before_drivers();
    return results;
  } catch (Failure& failure) {
    if (failure.call == nullptr) failure.call = function.description.symbol.c_str();
    throw;
  }
}

}  // namespace clframe::library
