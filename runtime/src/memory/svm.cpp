#include "memory/svm.hpp"

#include <clframe/memory.h>

#include "driver/checks/checks.hpp"
#include "memory/formulas.hpp"
#include "queue/queue.hpp"

namespace clframe {
namespace {

Ref new_svm(Object& context, const Allocator& allocator, void* data, std::uint64_t size) {
  auto state = std::make_shared<SvmState>();
  state->allocator = &allocator;
  state->data = static_cast<char*>(data);
  state->size = size;
  Ref object = new_object(Kind::SvmMemory, nullptr, &context);
  object->state = std::move(state);
  return object;
}

std::string family(std::string_view extension) {
  return extension.empty() ? "core OpenCL" : std::string(extension);
}

clf_id migrate(Call& call, clf_command_queue queue, std::span<const clf_svm_memory> memories,
               clf_mem_migration_flags flags, std::span<const clf_event> wait_for,
               bool wants_event) {
  Object& receiver = call.object(queue, Kind::CommandQueue, "the receiver");
  Call::require_some(memories.size(), "memories");
  Call::values(memories.data(), memories.size(), "memories");
  const auto count = Call::count<cl_uint>({{memories.size(), "memories", false}});
  const std::span<const void*> pointers = call.allocate<const void*>(count);
  const std::span<std::size_t> sizes = call.allocate<std::size_t>(count);
  for (std::size_t i = 0; i < count; ++i) {
    const Memory each = svm_memory(call, memories[i], "", "one of the memories");
    pointers[i] = each.data;
    sizes[i] = each.size;
  }
  const cl_event* events = call.wait_list(wait_for.data(), wait_for.size());
  const auto function = call.driver<Fn::clEnqueueSVMMigrateMem>();
  call.check(function(native<cl_command_queue>(&receiver), count, pointers.data(), sizes.data(),
                      flags, static_cast<cl_uint>(wait_for.size()), events,
                      call.event_out(wants_event)));
  return call.enqueued();
}

}  // namespace

Memory svm_memory(Call& call, clf_id id, std::string_view extension, const char* name) {
  Object& object = call.object(id, Kind::SvmMemory, name);
  const auto& state = object.as<SvmState>();
  if (state.allocator->extension != extension) {
    fail(CLF_WRONG_KIND, name, " was allocated by ", family(state.allocator->extension),
         ", but this method is of ", family(extension));
  }
  return {state.data, state.size, &object};
}

clf_id adopt_svm(Call& call, const Allocator& allocator, void* pointer, std::uint64_t size) {
  if (pointer == nullptr) {
    raise(driver_failure(
        size == 0 ? CL_INVALID_BUFFER_SIZE : CL_MEM_OBJECT_ALLOCATION_FAILURE, call.function(),
        checks::why_no_svm(native<cl_context>(&context_object(call.anchor())), size)));
  }
  Object& context = context_object(call.anchor());
  context.context->needs_fences = true;
  const Ref object = new_svm(context, allocator, pointer, size);
  auto& state = object->as<SvmState>();
  state.charge.emplace(size);
  // Drivers free it at once, whatever is queued.
  state.when_gone = [&context, &allocator, pointer](bool /*is_exposed*/) {
    after_queued_work(context, [&context, &allocator, pointer] {
      allocator.free(*context.platform, native<cl_context>(&context), pointer);
    });
  };
  call.advise();
  return call.give(object);
}

}  // namespace clframe

using namespace clframe;

int32_t clf_svm_memory_size(clf_frame* frame, clf_svm_memory memory, clf_size* result) {
  return read_property(frame, __func__, memory, Kind::SvmMemory, result,
                       [](const Object& found) { return found.as<SvmState>().size; });
}

int32_t clf_svm_memory_address(clf_frame* frame, clf_svm_memory memory, clf_address* result) {
  return read_property(frame, __func__, memory, Kind::SvmMemory, result, [](const Object& found) {
    return reinterpret_cast<clf_address>(found.as<SvmState>().data);
  });
}

int32_t clf_svm_memory_slice(clf_frame* frame, clf_svm_memory memory, clf_size offset,
                             clf_extent size, clf_svm_memory* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    Object& whole = call.object(memory, Kind::SvmMemory, "the receiver");
    const uint64_t length = size == CLF_WHOLE ? formula::rest_of(whole, offset) : size;
    formula::within(whole, offset, length);
    const auto& state = whole.as<SvmState>();
    const Ref part = new_svm(context_object(whole), *state.allocator, state.data + offset, length);
    part->as<SvmState>().be_part_of(whole);
    *result = call.give(part);
  });
}

int32_t clf_command_queue_svm_migrate_mem(clf_frame* frame, clf_command_queue queue,
                                          const clf_svm_memory* memories, uint64_t memories_count,
                                          clf_mem_migration_flags flags, const clf_event* wait_for,
                                          uint64_t wait_for_count) {
  return operation(frame, __func__, [&](Call& call) {
    migrate(call, queue, {memories, memories_count}, flags, {wait_for, wait_for_count}, false);
  });
}

int32_t clf_command_queue_svm_migrate_mem_async(clf_frame* frame, clf_command_queue queue,
                                                const clf_svm_memory* memories,
                                                uint64_t memories_count,
                                                clf_mem_migration_flags flags,
                                                const clf_event* wait_for, uint64_t wait_for_count,
                                                clf_event* result) {
  return operation(frame, __func__, [&](Call& call) {
    require_result(result);
    *result =
        migrate(call, queue, {memories, memories_count}, flags, {wait_for, wait_for_count}, true);
  });
}
