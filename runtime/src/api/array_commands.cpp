// The flat functions that copy, fill, read, write and map device arrays.
#include "command/array_commands.hpp"

#include <clframe/arrays.h>

#include "call/call.hpp"
#include "command/steps.hpp"

using namespace clframe;

namespace {

/// The arguments that an array's commands share.
struct Request {
  clf_device_array array;
  const clf_event* wait_for;
  uint64_t wait_for_count;
};

Ref receiver_of(clf_device_array array) {
  return require_object(array, Kind::DeviceArray, "the receiver");
}

/// Runs a command that gives nothing.
template <class Body>
int32_t run(clf_frame* frame, const char* name, const Request& request, const Body& body) {
  return operation(frame, name, [&](Call& call) {
    ArrayCommands commands(call.objects, receiver_of(request.array));
    body(commands, span_of(request.wait_for, request.wait_for_count, "wait_for"));
  });
}

/// Runs a command that gives an event, a mapping or a transfer.
template <class Body>
int32_t start(clf_frame* frame, const char* name, const Request& request, clf_id* result,
              const Body& body) {
  return compute(frame, name, result, [&](Call& call) {
    ArrayCommands commands(call.objects, receiver_of(request.array));
    return call.results.give(
        body(commands, span_of(request.wait_for, request.wait_for_count, "wait_for")));
  });
}

}  // namespace

int32_t clf_device_array_copy(clf_frame* frame, clf_device_array array, clf_device_array* result) {
  return compute(frame, __func__, result, [&](Call& call) {
    return call.results.give_memory(copy_array(call.objects, receiver_of(array)));
  });
}

int32_t clf_device_array_copy_from(clf_frame* frame, clf_device_array array,
                                   clf_device_array source, const clf_event* wait_for,
                                   uint64_t wait_for_count) {
  return run(frame, __func__, {array, wait_for, wait_for_count},
             [&](ArrayCommands& commands, WaitList events) {
               commands.copy_from(commands.operand(source, "source"), events, false);
             });
}

int32_t clf_device_array_copy_from_async(clf_frame* frame, clf_device_array array,
                                         clf_device_array source, const clf_event* wait_for,
                                         uint64_t wait_for_count, clf_event* result) {
  return start(frame, __func__, {array, wait_for, wait_for_count}, result,
               [&](ArrayCommands& commands, WaitList events) {
                 return commands.copy_from(commands.operand(source, "source"), events, true);
               });
}

int32_t clf_device_array_fill(clf_frame* frame, clf_device_array array, uint32_t value_type,
                              uint64_t value, const clf_event* wait_for, uint64_t wait_for_count) {
  return run(frame, __func__, {array, wait_for, wait_for_count},
             [&](ArrayCommands& commands, WaitList events) {
               commands.fill(commands.type().encode(value_type, value), events, false);
             });
}

int32_t clf_device_array_fill_async(clf_frame* frame, clf_device_array array, uint32_t value_type,
                                    uint64_t value, const clf_event* wait_for,
                                    uint64_t wait_for_count, clf_event* result) {
  return start(frame, __func__, {array, wait_for, wait_for_count}, result,
               [&](ArrayCommands& commands, WaitList events) {
                 return commands.fill(commands.type().encode(value_type, value), events, true);
               });
}

int32_t clf_device_array_read(clf_frame* frame, clf_device_array array, void* host,
                              uint64_t host_size, clf_element_type host_type,
                              const clf_event* wait_for, uint64_t wait_for_count) {
  return run(frame, __func__, {array, wait_for, wait_for_count},
             [&](ArrayCommands& commands, WaitList events) {
               commands.transfer(false, {host, host_size, host_type}, events);
             });
}

int32_t clf_device_array_read_async(clf_frame* frame, clf_device_array array, void* host,
                                    uint64_t host_size, clf_token host_token,
                                    clf_element_type host_type, const clf_event* wait_for,
                                    uint64_t wait_for_count, clf_event* result) {
  return start(frame, __func__, {array, wait_for, wait_for_count}, result,
               [&](ArrayCommands& commands, WaitList events) {
                 return commands.start_transfer(false, {host, host_size, host_type}, host_token,
                                                events);
               });
}

int32_t clf_device_array_write(clf_frame* frame, clf_device_array array, const void* host,
                               uint64_t host_size, clf_element_type host_type,
                               const clf_event* wait_for, uint64_t wait_for_count) {
  return run(frame, __func__, {array, wait_for, wait_for_count},
             [&](ArrayCommands& commands, WaitList events) {
               commands.transfer(true, {host, host_size, host_type}, events);
             });
}

int32_t clf_device_array_write_async(clf_frame* frame, clf_device_array array, const void* host,
                                     uint64_t host_size, clf_token host_token,
                                     clf_element_type host_type, const clf_event* wait_for,
                                     uint64_t wait_for_count, clf_event* result) {
  return start(frame, __func__, {array, wait_for, wait_for_count}, result,
               [&](ArrayCommands& commands, WaitList events) {
                 return commands.start_transfer(true, {host, host_size, host_type}, host_token,
                                                events);
               });
}

int32_t clf_device_array_begin_transfer(clf_frame* frame, clf_device_array array,
                                        uint32_t direction, uint64_t host_size,
                                        clf_element_type host_type, const clf_event* wait_for,
                                        uint64_t wait_for_count, clf_id* result) {
  return start(frame, __func__, {array, wait_for, wait_for_count}, result,
               [&](ArrayCommands& commands, WaitList events) {
                 return commands.begin_transfer(is_write_direction(direction),
                                                {nullptr, host_size, host_type}, events);
               });
}

int32_t clf_device_array_map(clf_frame* frame, clf_device_array array, clf_map_flags flags,
                             const clf_event* wait_for, uint64_t wait_for_count,
                             clf_mapping* result) {
  return start(
      frame, __func__, {array, wait_for, wait_for_count}, result,
      [&](ArrayCommands& commands, WaitList events) { return commands.map(flags, events, false); });
}

int32_t clf_device_array_map_async(clf_frame* frame, clf_device_array array, clf_map_flags flags,
                                   const clf_event* wait_for, uint64_t wait_for_count,
                                   clf_mapping* result) {
  return start(
      frame, __func__, {array, wait_for, wait_for_count}, result,
      [&](ArrayCommands& commands, WaitList events) { return commands.map(flags, events, true); });
}
