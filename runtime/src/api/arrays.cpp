// The flat functions that make device arrays and tell what they are.
#include <clframe/arrays.h>

#include "call/call.hpp"
#include "command/array_commands.hpp"

using namespace clframe;

namespace {

/// The arguments that the functions for making an array share.
struct NewArray {
  clf_command_queue queue;
  clf_element_type type;
  const clf_size* shape;
  uint64_t shape_count;
  clf_buffer_pool pool;
};

template <class Make>
int32_t make_array(clf_frame* frame, const char* name, const NewArray& wanted,
                   clf_device_array* result, const Make& make) {
  return compute(frame, name, result, [&](Call& call) {
    call.objects.get(wanted.queue, Kind::CommandQueue, "the receiver");
    Object* pool =
        wanted.pool != 0 ? &call.objects.get(wanted.pool, Kind::BufferPool, "pool") : nullptr;
    const ArrayLayout layout(ElementType(wanted.type),
                             span_of(wanted.shape, wanted.shape_count, "shape"));
    return call.results.give_memory(make(call.objects, layout, pool));
  });
}

/// A flat function whose body gets the call and its receiver's state.
template <class Result, class Body>
int32_t of_array(clf_frame* frame, const char* name, clf_device_array array, Result* result,
                 const Body& body) {
  return compute(frame, name, result, [&](Call& call) {
    return body(call, array_state(call.objects.get(array, Kind::DeviceArray, "the receiver")));
  });
}

}  // namespace

int32_t clf_command_queue_create_array(clf_frame* frame, clf_command_queue queue,
                                       clf_element_type type, const clf_size* shape,
                                       uint64_t shape_count, clf_mem_flags flags,
                                       clf_buffer_pool pool, clf_device_array* result) {
  return make_array(frame, __func__, {queue, type, shape, shape_count, pool}, result,
                    [&](Pins& pins, const ArrayLayout& layout, Object* from) {
                      return new_array(pins.receiver(), layout, flags, from);
                    });
}

int32_t clf_command_queue_full_array(clf_frame* frame, clf_command_queue queue,
                                     clf_element_type type, const clf_size* shape,
                                     uint64_t shape_count, uint32_t value_type, uint64_t value,
                                     clf_mem_flags flags, clf_buffer_pool pool,
                                     clf_device_array* result) {
  return make_array(frame, __func__, {queue, type, shape, shape_count, pool}, result,
                    [&](Pins& pins, const ArrayLayout& layout, Object* from) {
                      const std::string element = layout.type.encode(value_type, value);
                      Ref array = new_array(pins.receiver(), layout, flags, from);
                      ArrayCommands(pins, array).fill(element, {}, false);
                      return array;
                    });
}

int32_t clf_command_queue_array_from(clf_frame* frame, clf_command_queue queue, const void* host,
                                     uint64_t host_size, clf_element_type type,
                                     const clf_size* shape, uint64_t shape_count,
                                     clf_mem_flags flags, clf_buffer_pool pool,
                                     clf_device_array* result) {
  return make_array(frame, __func__, {queue, type, shape, shape_count, pool}, result,
                    [&](Pins& pins, const ArrayLayout& layout, Object* from) {
                      return array_from(pins, {host, host_size, type}, layout, flags, from);
                    });
}

int32_t clf_buffer_as_array(clf_frame* frame, clf_buffer buffer, clf_command_queue queue,
                            clf_element_type type, const clf_size* shape, uint64_t shape_count,
                            clf_size offset, clf_device_array* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    Object& bytes = call.objects.get(buffer, Kind::Buffer, "the receiver");
    Object& owner = call.objects.get(queue, Kind::CommandQueue, "queue");
    const auto lengths =
        shape != nullptr ? std::optional(std::span(shape, shape_count)) : std::nullopt;
    return call.results.give(array_over(owner, bytes, offset, ElementType(type), lengths));
  });
}

int32_t clf_device_array_size(clf_frame* frame, clf_device_array array, clf_size* result) {
  return read_property(frame, __func__, array, Kind::DeviceArray, result,
                       [](const Object& found) { return array_state(found).layout.count; });
}

int32_t clf_device_array_byte_size(clf_frame* frame, clf_device_array array, clf_size* result) {
  return read_property(frame, __func__, array, Kind::DeviceArray, result,
                       [](const Object& found) { return array_state(found).layout.bytes(); });
}

int32_t clf_device_array_shape(clf_frame* frame, clf_device_array array, clf_list* result) {
  return of_array(frame, __func__, array, result, [](Call& call, const ArrayState& state) {
    return call.scratch.list_result(state.layout.shape);
  });
}

int32_t clf_device_array_element_type(clf_frame* frame, clf_device_array array,
                                      clf_element_type* result) {
  return read_property(frame, __func__, array, Kind::DeviceArray, result,
                       [](const Object& found) { return array_state(found).layout.type.code(); });
}

int32_t clf_device_array_type_name(clf_frame* frame, clf_device_array array, clf_text* result) {
  return of_array(frame, __func__, array, result, [](Call& call, const ArrayState& state) {
    return call.scratch.text_result(state.layout.type.name());
  });
}

int32_t clf_device_array_queue(clf_frame* frame, clf_device_array array,
                               clf_command_queue* result) {
  return of_array(frame, __func__, array, result, [](Call& call, const ArrayState& state) {
    return call.results.give(new_twin(*state.queue));
  });
}

int32_t clf_device_array_buffer(clf_frame* frame, clf_device_array array, clf_buffer* result) {
  return of_array(frame, __func__, array, result, [](Call& call, ArrayState& state) {
    return call.results.give(new_twin(*state.as_buffer("the receiver")));
  });
}

int32_t clf_device_array_slice(clf_frame* frame, clf_device_array array, clf_size start,
                               clf_extent stop, clf_device_array* result) {
  return of_array(frame, __func__, array, result, [&](Call& call, const ArrayState& state) {
    return call.results.give(slice_array(state, start, stop));
  });
}

int32_t clf_device_array_at(clf_frame* frame, clf_device_array array, clf_size index,
                            clf_device_array* result) {
  return of_array(frame, __func__, array, result, [&](Call& call, const ArrayState& state) {
    return call.results.give(index_array(state, index));
  });
}

int32_t clf_device_array_reshape(clf_frame* frame, clf_device_array array, const clf_size* shape,
                                 uint64_t shape_count, clf_device_array* result) {
  return of_array(frame, __func__, array, result, [&](Call& call, const ArrayState& state) {
    return call.results.give(reshape_array(state, span_of(shape, shape_count, "shape")));
  });
}

int32_t clf_device_array_view(clf_frame* frame, clf_device_array array, clf_element_type type,
                              clf_device_array* result) {
  return of_array(frame, __func__, array, result, [&](Call& call, const ArrayState& state) {
    return call.results.give(view_array(state, ElementType(type)));
  });
}

int32_t clf_device_array_with_queue(clf_frame* frame, clf_device_array array,
                                    clf_command_queue queue, clf_device_array* result) {
  return of_array(frame, __func__, array, result, [&](Call& call, const ArrayState& state) {
    return call.results.give(
        array_with_queue(state, call.objects.get(queue, Kind::CommandQueue, "queue")));
  });
}
