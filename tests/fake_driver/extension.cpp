// Extension functions that have no core twin.
#include <algorithm>

#include "commands.hpp"
#include "info.hpp"
#include "memory.hpp"

namespace fake {
namespace {

struct ExtensionObject : Object {
  static constexpr Kind kKind = Kind::extension;
  /// The mutable commands of a command buffer.
  Objects parts;
  cl_uint commands = 0;
};

Objects objects_in(const Call& call) {
  Objects objects;
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    for (const Word address : call.handles(i)) {
      objects.push_back(find_handle(from_word<const void*>(address))->object->shared_from_this());
    }
  }
  return objects;
}

Word create(const Call& call, Object& first) {
  Object& context = first.context ? *first.context : first;
  auto* handle = context.as<cl_context>();
  const std::string_view name = call.function.name;
  if (call.function.result.form == Form::pointer) {
    return to_word(core::clSVMAlloc(handle, 0, call["size"], 0));
  }
  if (call.function.result.kind == Kind::event) {
    const auto event = make_in<Event>(context);
    event->status = CL_COMPLETE;
    return hand_out<Word>(*event);
  }
  if (call.function.result.kind != Kind::mem) {
    return hand_out<Word>(*make_in<ExtensionObject>(context));
  }
  if (name.ends_with("Buffer") || name.starts_with("clImport")) {
    const size_t size = std::clamp<size_t>(call["size"], 64, kDeviceMemory);
    return to_word(core::clCreateBuffer(handle, 0, size, nullptr, nullptr));
  }
  const cl_image_format format{CL_RGBA, CL_UNORM_INT8};
  return to_word(core::clCreateImage2D(handle, 0, &format, 4, 4, 0, nullptr, nullptr));
}

void record_command(const Call& call, ExtensionObject& buffer) {
  ++buffer.commands;
  if (auto* point = from_word<cl_uint*>(call["sync_point"])) *point = buffer.commands;
  if (auto* handle = from_word<Word*>(call["mutable_handle"])) {
    buffer.parts.push_back(make_in<ExtensionObject>(*buffer.context));
    buffer.parts.back()->permanent = true;
    *handle = buffer.parts.back()->as<Word>();
  }
}

/// A command buffer, which may be given no queue, stands in for the queue that it was made with.
void enqueue_nothing(const Call& call, const Objects& objects) {
  auto* event = from_word<cl_event*>(call["event"]);
  Object& first = *objects.front();
  if (first.handle->kind == Kind::queue) {
    enqueue({first.as<cl_command_queue>(), CL_COMMAND_MARKER,
             from_word<cl_uint>(call["num_events_in_wait_list"]),
             from_word<const cl_event*>(call["event_wait_list"]), event});
  } else if (event != nullptr) {
    *event = core::clCreateUserEvent(first.context->as<cl_context>(), nullptr);
    core::clSetUserEventStatus(*event, CL_COMPLETE);
  }
}

/// Zeroes the plain results that the caller is going to read.
void clear_results(const Call& call) {
  if (auto* sizes = from_word<size_t*>(call["suggested_local_work_size"])) {
    std::fill_n(sizes, call["work_dim"], 1);
  }
  for (const char* name : {"gl_object_type", "gl_object_name", "num_texture_formats"}) {
    if (auto* number = from_word<cl_uint*>(call[name])) *number = 0;
  }
}

}  // namespace

Word answer_extension(const Call& call) {
  const std::string_view name = call.function.name;
  if (name == "clIcdGetPlatformIDsKHR") {
    return functions()[static_cast<std::size_t>(Id::clGetPlatformIDs)].run(call.arguments.data());
  }
  if (call.function.is_query()) unknown_query();
  if (call.function.result.form == Form::nothing) return 0;
  const Objects objects = objects_in(call);
  require(!objects.empty());
  Object& first = *objects.front();
  if (call.function.result.form != Form::status) return create(call, first);
  if (name.starts_with("clRetain")) {
    retain(first);
  } else if (name.starts_with("clRelease")) {
    release(first);
  } else if (name.starts_with("clCommand")) {
    record_command(call, get<ExtensionObject>(first.handle));
  } else if (name.starts_with("clEnqueue")) {
    enqueue_nothing(call, objects);
  } else if (name.ends_with("FreeINTEL")) {
    core::clSVMFree(nullptr, from_word<void*>(call["ptr"]));
  } else if (name == "clSetKernelArgMemPointerINTEL") {
    functions()[static_cast<std::size_t>(Id::clSetKernelArgSVMPointer)].run(call.arguments.data());
  } else if (name == "clSetMemObjectDestructorAPPLE") {
    functions()[static_cast<std::size_t>(Id::clSetMemObjectDestructorCallback)].run(
        call.arguments.data());
  } else {
    clear_results(call);
  }
  return 0;
}

}  // namespace fake
