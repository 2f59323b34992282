// The driver's objects, their handles and their references.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "opencl.hpp"

namespace fake {

enum class Kind : std::uint8_t {
  platform,
  device,
  context,
  queue,
  mem,
  sampler,
  program,
  kernel,
  event,
  extension,
};
std::string_view name_of(Kind kind);
cl_int invalid_code(Kind kind);

struct Failure {
  cl_int code;
};
inline void require(bool condition, cl_int code = CL_INVALID_VALUE) {
  if (!condition) throw Failure{code};
}

struct Object;

/// What a handle points to. It is never freed, since a loader reads it even if it is stale.
struct Handle {
  const cl_icd_dispatch* dispatch = nullptr;
  /// For the `noop` mode. A queue has one event for all its launches, and that event's handle
  /// points back to the queue and the context.
  Handle* idle_event = nullptr;
  Handle* idle_queue = nullptr;
  Handle* idle_context = nullptr;
  /// Null once the object is deleted.
  Object* object = nullptr;
  Kind kind = Kind::platform;
  std::uint64_t serial = 0;
};

/// An object lives while it has references from outside, or another object or a command needs it.
struct Object : std::enable_shared_from_this<Object> {
  Object() = default;
  Object(const Object&) = delete;
  Object& operator=(const Object&) = delete;
  virtual ~Object();

  template <class T>
  [[nodiscard]] T as() const {
    return reinterpret_cast<T>(handle);
  }

  Handle* handle = nullptr;
  int platform = 0;
  /// The object's context; null if it belongs to none.
  std::shared_ptr<Object> context;
  cl_uint references = 0;
  /// Whether references to the object are not counted, as for platforms and root devices.
  bool permanent = false;
  /// Keeps the object alive while `references` is not 0.
  std::shared_ptr<Object> self;
  std::vector<std::function<void()>> destructor_callbacks;
};
using Objects = std::vector<std::shared_ptr<Object>>;

/// Gives an object its handle, and no reference.
void enrol(Object& object, Kind kind, int platform);
/// The handle at this address; null unless the driver has handed it out at some time.
Handle* find_handle(const void* address);
/// The live object of a handle. Throws unless there is one of that kind.
Object& find_object(const void* address, Kind kind);
std::vector<const Object*> referenced_objects();
std::string name_of(const Handle& handle);
cl_int retain(Object& object);
cl_int release(Object& object);

template <class T>
std::shared_ptr<T> make(int platform) {
  auto object = std::make_shared<T>();
  enrol(*object, T::kKind, platform);
  return object;
}

template <class T>
std::shared_ptr<T> make_in(Object& context) {
  auto object = make<T>(context.platform);
  object->context = context.shared_from_this();
  return object;
}

template <class T>
T& get(const void* address) {
  return static_cast<T&>(find_object(address, T::kKind));
}

template <class T>
std::shared_ptr<T> share(T& object) {
  return std::static_pointer_cast<T>(object.shared_from_this());
}

/// Gives the caller a reference.
template <class T>
T hand_out(Object& object) {
  retain(object);
  return object.as<T>();
}

/// The list with its final zero, or nothing for null. Its entries are keys and values in pairs.
template <class T>
std::vector<T> copy_properties(const T* list) {
  if (list == nullptr) return {};
  const T* end = list;
  while (*end != 0) end += 2;
  return {list, end + 1};
}

template <class T>
T property(const std::vector<T>& list, std::type_identity_t<T> key,
           std::type_identity_t<T> absent) {
  for (std::size_t i = 0; i + 1 < list.size(); i += 2) {
    if (list[i] == key) return list[i + 1];
  }
  return absent;
}

}  // namespace fake
