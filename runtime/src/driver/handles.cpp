#include "driver/handles.hpp"

#include "call/call.hpp"
#include "driver/info.hpp"
#include "driver/loader.hpp"
#include "kernel/kernel.hpp"
#include "memory/mem_object.hpp"
#include "program/program.hpp"
#include "queue/context.hpp"
#include "queue/queue.hpp"

namespace clframe {
namespace {

using Counter = cl_int (*)(void*);

/// Asks the loader, for a handle whose platform is not known yet.
template <class T, Fn F>
T ask(void* handle, cl_uint query) {
  T value{};
  // NOLINTNEXTLINE(bugprone-sizeof-expression): handles are pointers.
  check(loader::function<F>()(AnyHandle{handle}, query, sizeof value, static_cast<void*>(&value),
                              nullptr),
        F);
  return value;
}

/// The retain or release function to use. `Fn::None` for a kind that is not counted.
Fn counter_of(const Platform& platform, const std::array<Fn, 2>& choices) {
  return choices[1] == Fn::None || platform.has(choices[0]) ? choices[0] : choices[1];
}

/// Null for the objects of extensions.
void* context_handle_of(Kind kind, void* handle) {
  if (is_kind(kind, Kind::MemObject))
    return ask<void*, Fn::clGetMemObjectInfo>(handle, CL_MEM_CONTEXT);
  switch (kind) {
    case Kind::CommandQueue:
      return ask<void*, Fn::clGetCommandQueueInfo>(handle, CL_QUEUE_CONTEXT);
    case Kind::Sampler:
      return ask<void*, Fn::clGetSamplerInfo>(handle, CL_SAMPLER_CONTEXT);
    case Kind::Program:
      return ask<void*, Fn::clGetProgramInfo>(handle, CL_PROGRAM_CONTEXT);
    case Kind::Kernel:
      return ask<void*, Fn::clGetKernelInfo>(handle, CL_KERNEL_CONTEXT);
    case Kind::Event:
      return ask<void*, Fn::clGetEventInfo>(handle, CL_EVENT_CONTEXT);
    default:
      return nullptr;
  }
}

Platform& platform_of(Kind kind, void* handle) {
  Platform::all();
  if (kind == Kind::Platform) return Platform::of(static_cast<cl_platform_id>(handle));
  if (kind == Kind::Device)
    return Platform::of(ask<cl_platform_id, Fn::clGetDeviceInfo>(handle, CL_DEVICE_PLATFORM));
  auto* context =
      static_cast<cl_context>(kind == Kind::Context ? handle : context_handle_of(kind, handle));
  if (context == nullptr)
    fail(CLF_INVALID_ARGUMENT, "the context of ", with_article(kind), " must be given");
  const auto query = loader::function<Fn::clGetContextInfo>();
  std::size_t size = 0;
  check(query(context, CL_CONTEXT_DEVICES, 0, nullptr, &size), Fn::clGetContextInfo);
  std::vector<void*> devices((size / sizeof(void*)) + 1);
  check(query(context, CL_CONTEXT_DEVICES, size, static_cast<void*>(devices.data()), nullptr),
        Fn::clGetContextInfo);
  return platform_of(Kind::Device, devices[0]);
}

Kind memory_kind(Platform& platform, void* handle) {
  const auto type = info<cl_uint, Fn::clGetMemObjectInfo>(platform, AnyHandle{handle}, CL_MEM_TYPE);
  if (type == CL_MEM_OBJECT_BUFFER) return Kind::Buffer;
  return type == CL_MEM_OBJECT_PIPE ? Kind::Pipe : Kind::Image;
}

std::shared_ptr<State> new_state(Object& object, Object* maker) {
  if (is_kind(object.kind(), Kind::MemObject)) return new_memory_state(object, maker);
  switch (object.kind()) {
    case Kind::Context:
      return std::make_shared<ContextState>(object);
    case Kind::CommandQueue:
      return std::make_shared<QueueState>(object);
    case Kind::Program:
      return std::make_shared<ProgramState>();
    case Kind::Kernel:
      return new_kernel_state(object, maker);
    case Kind::Sampler:
      return new_sampler_state(object);
    default:
      return std::make_shared<State>();
  }
}

/// The maker is null for a handle that others may know.
void attach_state(Object& object, Object* maker) {
  if (maker == nullptr) object.state = find_state(object.native);
  // Only user events have a state, which they are given when they are made.
  if (!object.state && object.kind() != Kind::Event) {
    object.state = share_state(object.native, new_state(object, maker), maker != nullptr);
    if (maker == nullptr) object.state->exposed();
  }
  if (object.kind() == Kind::Context) object.context = &object.as<ContextState>();
}

/// `near` gives the platform, and is the parent where the handle can't tell.
Ref wrap(Kind wanted, void* handle, Object& near, Reference reference) {
  Platform& platform = *near.platform;
  if (wanted == Kind::Platform)
    return Ref(Platform::of(static_cast<cl_platform_id>(handle)).object());
  if (Object* root = wanted == Kind::Device ? platform.root_device(handle) : nullptr)
    return Ref(*root);

  const Kind kind = is_kind(wanted, Kind::MemObject) ? memory_kind(platform, handle) : wanted;
  if (!is_kind(kind, wanted)) {
    fail(CLF_WRONG_KIND, "the handle must be of ", with_article(wanted), ", but is of ",
         with_article(kind));
  }
  Ref parent(kind == Kind::Device || kind == Kind::Context ? platform.object() : near);
  if (kind == Kind::Kernel) {
    parent =
        wrap_found(Kind::Program, ask<void*, Fn::clGetKernelInfo>(handle, CL_KERNEL_PROGRAM), near);
  } else if (void* context = context_handle_of(kind, handle)) {
    parent = wrap_found(Kind::Context, context, near);
  }
  Ref object = new_object(kind, handle, parent.get());
  attach_state(*object, nullptr);
  // Last, so that a reference that was given is still the caller's after a failure.
  if (reference == Reference::Borrowed) retain_handle(platform, kind, handle);
  object->owns_reference = true;
  return object;
}

}  // namespace

void retain_handle(Platform& platform, Kind kind, void* native) {
  const Fn retain = counter_of(platform, info_of(kind)->retain);
  if (retain != Fn::None)
    check(reinterpret_cast<Counter>(platform.address(retain))(native), retain);
}

void release_handle(Platform& platform, Kind kind, void* native) noexcept {
  const Fn release = counter_of(platform, info_of(kind)->release);
  if (release == Fn::None || process::is_inert()) return;
  attempt([&] { reinterpret_cast<Counter>(platform.address(release))(native); });
}

Handle own_handle(Platform& platform, Kind kind, void* native) {
  return {native, [&platform, kind](void* owned) { release_handle(platform, kind, owned); }};
}

Handle retained_handle(Platform& platform, Kind kind, void* native) {
  retain_handle(platform, kind, native);
  return own_handle(platform, kind, native);
}

Ref wrap_new(Kind kind, void* native, Object& maker) {
  Object* parent = &maker;
  if (kind == Kind::Context) parent = &maker.platform->object();
  // A copy does not keep the kernel that it was made from.
  while (parent->kind() == Kind::Kernel) parent = parent->parent;
  Ref object;
  try {
    object = new_object(kind == Kind::MemObject ? memory_kind(*maker.platform, native) : kind,
                        native, parent);
  } catch (...) {
    release_handle(*maker.platform, kind, native);
    throw;
  }
  object->owns_reference = true;
  attach_state(*object, &maker);
  return object;
}

Ref wrap_found(Kind kind, void* native, Object& near) {
  for (Object* above = &near; above != nullptr; above = above->parent) {
    if (above->native == native && above->kind() == kind) return new_twin(*above);
  }
  return wrap(kind, native, near, Reference::Borrowed);
}

std::int32_t lend_native(clf_frame* frame, const char* name, Kind kind, clf_id id,
                         clf_address* result) noexcept {
  return operation(frame, name, [&](Call& call) {
    require_result(result);
    const Object& object = call.object(id, kind, "the receiver");
    if (object.state) object.state->exposed();
    *result = reinterpret_cast<clf_address>(object.native);
  });
}

std::int32_t wrap_native(clf_frame* frame, const char* name, Kind kind, clf_address handle,
                         clf_context context, Reference reference, clf_id* result) noexcept {
  return operation(frame, name, [&](Call& call) {
    require_result(result);
    if (handle == 0) fail(CLF_INVALID_ARGUMENT, "the handle is null");
    void* native = reinterpret_cast<void*>(handle);
    Object& near = context != 0 ? call.object(context, Kind::Context, "context")
                                : platform_of(kind, native).object();
    *result = call.give(wrap(kind, native, near, reference));
  });
}

}  // namespace clframe
