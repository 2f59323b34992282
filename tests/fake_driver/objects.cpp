#include "objects.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <unordered_set>

#include "driver.hpp"

namespace fake {
namespace {

/// A deleted object's handle is reused only after this many more deletions, so that a stale handle
/// is noticed.
constexpr std::size_t kQuarantine = 4096;

struct Registry {
  std::unordered_set<const void*> handles;
  std::deque<Handle*> deleted;
  std::uint64_t serial = 0;
};

Registry& registry() {
  static auto* const instance = new Registry;
  return *instance;
}

Handle* take_handle() {
  std::deque<Handle*>& deleted = registry().deleted;
  Handle* handle = nullptr;
  if (driver().behaviour.reuse_handles && !deleted.empty()) {
    handle = deleted.back();
    deleted.pop_back();
  } else if (deleted.size() > kQuarantine) {
    handle = deleted.front();
    deleted.pop_front();
  } else {
    handle = new Handle;
    registry().handles.insert(handle);
  }
  return handle;
}

}  // namespace

std::string_view name_of(Kind kind) {
  constexpr std::array kNames{"platform", "device",  "context", "queue", "mem",
                              "sampler",  "program", "kernel",  "event", "extension"};
  return kNames.at(static_cast<std::size_t>(kind));
}

cl_int invalid_code(Kind kind) {
  constexpr std::array kCodes{CL_INVALID_PLATFORM,      CL_INVALID_DEVICE,     CL_INVALID_CONTEXT,
                              CL_INVALID_COMMAND_QUEUE, CL_INVALID_MEM_OBJECT, CL_INVALID_SAMPLER,
                              CL_INVALID_PROGRAM,       CL_INVALID_KERNEL,     CL_INVALID_EVENT,
                              CL_INVALID_VALUE};
  return kCodes.at(static_cast<std::size_t>(kind));
}

std::string name_of(const Handle& handle) {
  return std::string(name_of(handle.kind)) + "#" + std::to_string(handle.serial);
}

Object::~Object() {
  if (handle == nullptr) return;
  handle->object = nullptr;
  registry().deleted.push_back(handle);
  std::for_each(destructor_callbacks.rbegin(), destructor_callbacks.rend(), after_unlocking);
}

void enrol(Object& object, Kind kind, int platform) {
  object.platform = platform;
  object.handle = take_handle();
  *object.handle = {.dispatch = &dispatch_table(platform),
                    .object = &object,
                    .kind = kind,
                    .serial = ++registry().serial};
}

Handle* find_handle(const void* address) {
  if (!registry().handles.contains(address)) return nullptr;
  return static_cast<Handle*>(const_cast<void*>(address));
}

Object& find_object(const void* address, Kind kind) {
  const Handle* handle = find_handle(address);
  require(handle != nullptr && handle->kind == kind && handle->object != nullptr,
          invalid_code(kind));
  return *handle->object;
}

std::vector<const Object*> referenced_objects() {
  std::vector<const Object*> objects;
  for (const void* address : registry().handles) {
    const Object* object = static_cast<const Handle*>(address)->object;
    if (object != nullptr && object->references > 0 && !object->permanent) {
      objects.push_back(object);
    }
  }
  return objects;
}

cl_int retain(Object& object) {
  if (!object.permanent && object.references++ == 0) object.self = object.shared_from_this();
  return CL_SUCCESS;
}

cl_int release(Object& object) {
  if (!object.permanent && --object.references == 0) {
    const std::shared_ptr<Object> last = std::move(object.self);
  }
  return CL_SUCCESS;
}

}  // namespace fake
