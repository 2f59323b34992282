// The flat functions for host memory, SVM memory and buffer pools.
#include <clframe/memory.h>

#include "call/call.hpp"
#include "command/svm_migration.hpp"
#include "memory/copy.hpp"
#include "memory/host_memory.hpp"
#include "memory/pool.hpp"
#include "memory/svm.hpp"

using namespace clframe;

int32_t clf_host_memory_allocate(clf_frame* frame, clf_size size, clf_size alignment,
                                 clf_host_memory* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    return call.results.give_memory(new_host_memory(size, alignment));
  });
}

int32_t clf_host_memory_allocate_pinned(clf_frame* frame, clf_context context, clf_size size,
                                        clf_host_memory* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    Object& owner = call.objects.get(context, Kind::Context, "context");
    return call.results.give_memory(new_pinned_memory(owner, size));
  });
}

int32_t clf_host_memory_total_size(clf_frame* frame, clf_size* result) {
  return guarded(frame, __func__, [&] {
    require_result(result);
    *result = total_host_memory();
  });
}

int32_t clf_host_memory_size(clf_frame* frame, clf_host_memory memory, clf_size* result) {
  return read_property(frame, __func__, memory, Kind::HostMemory, result,
                       [](const Object& found) { return found.as<ViewState>().memory->view.size; });
}

int32_t clf_host_memory_pinned(clf_frame* frame, clf_host_memory memory, clf_bool* result) {
  return read_property(frame, __func__, memory, Kind::HostMemory, result, [](const Object& found) {
    return found.as<ViewState>().memory->is_pinned ? 1U : 0U;
  });
}

int32_t clf_object_view(clf_frame* frame, clf_id object, clf_view* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    const Kind kind = kind_of(object) == Kind::Mapping ? Kind::Mapping : Kind::HostMemory;
    Lendable& memory = *call.objects.get(object, kind, "the memory").as<ViewState>().memory;
    memory.make_ready();
    return memory.view;
  });
}

void clf_memory_copy(void* destination, const void* source, uint64_t size) {
  copy_memory(destination, source, size);
}

int32_t clf_mem_object_size(clf_frame* frame, clf_mem_object memory, clf_size* result) {
  return read_property(frame, __func__, memory, Kind::MemObject, result,
                       [](const Object& found) { return found.as<MemoryState>().size; });
}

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
  return compute(frame, __func__, result, [&](Call& call) {
    Object& whole = call.objects.get(memory, Kind::SvmMemory, "the receiver");
    return call.results.give(slice_svm(whole, offset, size));
  });
}

int32_t clf_command_queue_svm_migrate_mem(clf_frame* frame, clf_command_queue queue,
                                          const clf_svm_memory* memories, uint64_t memories_count,
                                          clf_mem_migration_flags flags, const clf_event* wait_for,
                                          uint64_t wait_for_count) {
  return operation(frame, __func__, [&](Call& call) {
    migrate_svm(call.objects, queue, span_of(memories, memories_count, "memories"), flags,
                span_of(wait_for, wait_for_count, "wait_for"), false);
  });
}

int32_t clf_command_queue_svm_migrate_mem_async(clf_frame* frame, clf_command_queue queue,
                                                const clf_svm_memory* memories,
                                                uint64_t memories_count,
                                                clf_mem_migration_flags flags,
                                                const clf_event* wait_for, uint64_t wait_for_count,
                                                clf_event* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    return call.results.give(migrate_svm(call.objects, queue,
                                         span_of(memories, memories_count, "memories"), flags,
                                         span_of(wait_for, wait_for_count, "wait_for"), true));
  });
}

int32_t clf_context_create_buffer_pool(clf_frame* frame, clf_context context, clf_mem_flags flags,
                                       clf_buffer_pool* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    return call.results.give(
        new_pool(call.objects.get(context, Kind::Context, "the receiver"), flags));
  });
}

int32_t clf_buffer_pool_take(clf_frame* frame, clf_buffer_pool pool, clf_size size,
                             clf_buffer* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    Object& receiver = call.objects.get(pool, Kind::BufferPool, "the receiver");
    return call.results.give_memory(take_from_pool(receiver, size));
  });
}

int32_t clf_buffer_pool_trim(clf_frame* frame, clf_buffer_pool pool) {
  return operation(frame, __func__, [&](Call& call) {
    trim_pool(call.objects.get(pool, Kind::BufferPool, "the receiver"));
  });
}

int32_t clf_buffer_pool_idle_size(clf_frame* frame, clf_buffer_pool pool, clf_size* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    return idle_size_of(call.objects.get(pool, Kind::BufferPool, "the receiver"));
  });
}

int32_t clf_buffer_pool_limit(clf_frame* frame, clf_buffer_pool pool, clf_size* result) {
  return read_property(frame, __func__, pool, Kind::BufferPool, result, limit_of);
}

int32_t clf_buffer_pool_set_limit(clf_frame* frame, clf_buffer_pool pool, clf_size size) {
  return operation(frame, __func__, [&](Call& call) {
    set_limit(call.objects.get(pool, Kind::BufferPool, "the receiver"), size);
  });
}
