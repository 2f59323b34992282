// The flat functions that map and unmap memory.
#include <clframe/memory.h>

#include "call/call.hpp"
#include "command/map_commands.hpp"
#include "queue/waits.hpp"

using namespace clframe;

namespace {

template <class Enqueue>
int32_t map(clf_frame* frame, const char* name, const MapRequest& request, clf_mapping* result,
            const Enqueue& enqueue) {
  return compute(frame, name, result, [&](Call& call) {
    MapCommand command(call.objects, request);
    return call.results.give(enqueue(command));
  });
}

}  // namespace

int32_t clf_command_queue_map_buffer(clf_frame* frame, clf_command_queue queue, clf_buffer buffer,
                                     clf_map_flags flags, clf_size offset, clf_extent size,
                                     const clf_event* wait_for, uint64_t wait_for_count,
                                     clf_mapping* result) {
  return map(frame, __func__, {queue, buffer, Kind::Buffer, flags, wait_for, wait_for_count, false},
             result, [&](MapCommand& command) { return command.map_buffer(offset, size); });
}

int32_t clf_command_queue_map_buffer_async(clf_frame* frame, clf_command_queue queue,
                                           clf_buffer buffer, clf_map_flags flags, clf_size offset,
                                           clf_extent size, const clf_event* wait_for,
                                           uint64_t wait_for_count, clf_mapping* result) {
  return map(frame, __func__, {queue, buffer, Kind::Buffer, flags, wait_for, wait_for_count, true},
             result, [&](MapCommand& command) { return command.map_buffer(offset, size); });
}

int32_t clf_command_queue_map_image(clf_frame* frame, clf_command_queue queue, clf_image image,
                                    clf_map_flags flags, const clf_size* origin,
                                    uint64_t origin_count, const clf_size* region,
                                    uint64_t region_count, const clf_event* wait_for,
                                    uint64_t wait_for_count, clf_mapping* result) {
  return map(frame, __func__, {queue, image, Kind::Image, flags, wait_for, wait_for_count, false},
             result, [&](MapCommand& command) {
               return command.map_image({origin, origin_count}, {region, region_count});
             });
}

int32_t clf_command_queue_map_image_async(clf_frame* frame, clf_command_queue queue,
                                          clf_image image, clf_map_flags flags,
                                          const clf_size* origin, uint64_t origin_count,
                                          const clf_size* region, uint64_t region_count,
                                          const clf_event* wait_for, uint64_t wait_for_count,
                                          clf_mapping* result) {
  return map(frame, __func__, {queue, image, Kind::Image, flags, wait_for, wait_for_count, true},
             result, [&](MapCommand& command) {
               return command.map_image({origin, origin_count}, {region, region_count});
             });
}

int32_t clf_command_queue_svm_map(clf_frame* frame, clf_command_queue queue, clf_svm_memory memory,
                                  clf_map_flags flags, const clf_event* wait_for,
                                  uint64_t wait_for_count, clf_mapping* result) {
  return map(frame, __func__,
             {queue, memory, Kind::SvmMemory, flags, wait_for, wait_for_count, false}, result,
             [](MapCommand& command) { return command.map_svm(); });
}

int32_t clf_command_queue_svm_map_async(clf_frame* frame, clf_command_queue queue,
                                        clf_svm_memory memory, clf_map_flags flags,
                                        const clf_event* wait_for, uint64_t wait_for_count,
                                        clf_mapping* result) {
  return map(frame, __func__,
             {queue, memory, Kind::SvmMemory, flags, wait_for, wait_for_count, true}, result,
             [](MapCommand& command) { return command.map_svm(); });
}

int32_t clf_mapping_size(clf_frame* frame, clf_mapping mapping, clf_size* result) {
  return read_property(frame, __func__, mapping, Kind::Mapping, result,
                       [](const Object& found) { return mapping_of(found).view.size; });
}

int32_t clf_mapping_row_pitch(clf_frame* frame, clf_mapping mapping, clf_size* result) {
  return read_property(frame, __func__, mapping, Kind::Mapping, result,
                       [](const Object& found) { return mapping_of(found).row_pitch; });
}

int32_t clf_mapping_slice_pitch(clf_frame* frame, clf_mapping mapping, clf_size* result) {
  return read_property(frame, __func__, mapping, Kind::Mapping, result,
                       [](const Object& found) { return mapping_of(found).slice_pitch; });
}

int32_t clf_mapping_event(clf_frame* frame, clf_mapping mapping, clf_event* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    const Object& receiver = call.objects.get(mapping, Kind::Mapping, "the receiver");
    return call.results.give(new_twin(*mapping_of(receiver).event));
  });
}

int32_t clf_mapping_unmap(clf_frame* frame, clf_mapping mapping, const clf_event* wait_for,
                          uint64_t wait_for_count, clf_event* result) {
  return operation(frame, __func__, [&](Call& call) {
    const Ref event = unmap(call.objects, *require_object(mapping, Kind::Mapping, "the receiver"),
                            span_of(wait_for, wait_for_count, "wait_for"), result != nullptr);
    close_object(mapping);
    flush_queue_of(*event);
    if (result != nullptr) *result = call.results.give(event);
  });
}
