#include "call/wrap.hpp"

#include "driver/discovery.hpp"
#include "driver/info.hpp"
#include "driver/loader.hpp"
#include "kernel/kernel.hpp"
#include "kernel/sampler.hpp"
#include "memory/mem_object.hpp"
#include "program/program.hpp"
#include "queue/queue.hpp"

namespace clframe {
namespace {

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

/// The handle's context; null for the objects of extensions.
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

Platform& find_platform(Kind kind, void* handle) {
  all_platforms();
  if (kind == Kind::Platform) return platform_of(static_cast<cl_platform_id>(handle));
  if (kind == Kind::Device)
    return platform_of(ask<cl_platform_id, Fn::clGetDeviceInfo>(handle, CL_DEVICE_PLATFORM));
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
  return find_platform(Kind::Device, devices[0]);
}

Kind memory_kind(Platform& platform, void* handle) {
  const auto type = info<cl_uint, Fn::clGetMemObjectInfo>(platform, AnyHandle{handle}, CL_MEM_TYPE);
  if (type == CL_MEM_OBJECT_BUFFER) return Kind::Buffer;
  return type == CL_MEM_OBJECT_PIPE ? Kind::Pipe : Kind::Image;
}

std::vector<Ref> find_devices(const Object& context) {
  Platform& platform = *context.platform;
  std::vector<Ref> devices;
  for (void* device : info_list<void*, Fn::clGetContextInfo>(platform, native<cl_context>(&context),
                                                             CL_CONTEXT_DEVICES)) {
    devices.push_back(wrap_found(Kind::Device, device, platform.object()));
  }
  if (devices.empty()) fail(CLF_BAD_DRIVER_REPLY, "the driver says that the context has no device");
  return devices;
}

std::shared_ptr<State> new_state(Object& object, Object* maker) {
  if (is_kind(object.kind(), Kind::MemObject)) return new_memory_state(object, maker);
  switch (object.kind()) {
    case Kind::Context:
      return std::make_shared<ContextState>(object, find_devices(object));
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

/// Gives the object the state of its kind. `maker` is null for a handle that came from a query or
/// from another library.
void attach_state(Object& object, Object* maker) {
  if (maker == nullptr) object.state = find_state(object.native);
  // An event has a state only if it is a user event or waits for one, and gets that when it is
  // made.
  if (!object.state && object.kind() != Kind::Event) {
    object.state = share_state(object.native, new_state(object, maker), maker != nullptr);
    if (maker == nullptr) object.state->exposed();
  }
  if (object.kind() == Kind::Context) object.context = &object.as<ContextState>();
}

/// Makes an object of an existing handle. `near` is a related object: it gives the platform, and
/// becomes the parent if the handle can't be asked for one.
Ref wrap(Kind wanted, void* handle, Object& near, Reference reference) {
  Platform& platform = *near.platform;
  if (wanted == Kind::Platform)
    return Ref(platform_of(static_cast<cl_platform_id>(handle)).object());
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
  // The reference is taken last, so that after a failure a given one is still the caller's.
  if (reference == Reference::Borrowed) retain_handle(platform, kind, handle);
  own_reference(*object);
  return object;
}

}  // namespace

Ref wrap_new(Kind kind, void* native, Object& maker) {
  Object* parent = &maker;
  if (kind == Kind::Context) parent = &maker.platform->object();
  // A copy of a kernel does not keep the kernel that it was made from.
  while (parent->kind() == Kind::Kernel) parent = parent->parent;
  if (kind == Kind::MemObject) {
    try {
      kind = memory_kind(*maker.platform, native);
    } catch (...) {
      release_handle(*maker.platform, kind, native);
      throw;
    }
  }
  Ref object = wrap_made(kind, native, *parent);
  if (kind == Kind::Buffer) {
    object->state = new_memory_state(*object, &maker);
  } else {
    attach_state(*object, &maker);
  }
  return object;
}

Ref wrap_found(Kind kind, void* native, Object& near) {
  for (Object* above = &near; above != nullptr; above = above->parent) {
    if (above->native == native && above->kind() == kind) return new_twin(*above);
  }
  return wrap(kind, native, near, Reference::Borrowed);
}

Ref wrap_foreign(Kind kind, void* native, Object* context, Reference reference) {
  return wrap(kind, native, context != nullptr ? *context : find_platform(kind, native).object(),
              reference);
}

}  // namespace clframe
