#include "object/pins.hpp"

#include "base/inputs.hpp"

namespace clframe {

Object& Pins::get(clf_id id, Kind kind, const char* name) {
  Object& found = add(require_object(id, kind, name));
  if (found.context != receiver().context || found.platform != receiver().platform)
    require_related(found, receiver(), name);
  if (kind_of(id) == Kind::DeviceArray) [[unlikely]]
    note_array(require_object(id, Kind::DeviceArray, name));
  return found;
}

std::span<const Ref> Pins::get_all(const clf_id* ids, std::uint64_t count, Kind kind,
                                   const char* name) {
  if (array_of(ids, count, name) == nullptr) return {};
  if (count > std::numeric_limits<cl_uint>::max())
    fail(CLF_INVALID_ARGUMENT, name, " is too long: ", count);
  for (std::uint64_t i = 0; i < count; ++i) {
    try {
      get(ids[i], kind, name);
    } catch (Failure& failure) {
      failure.detail = text_of(name, "[", i, "]", failure.detail.substr(std::strlen(name)));
      throw;
    }
  }
  return all().last(count);
}

void* Pins::handles_of(std::span<const Ref> objects) {
  if (objects.empty()) return nullptr;
  const std::span<void*> natives = scratch_.allocate<void*>(objects.size());
  for (std::size_t i = 0; i < objects.size(); ++i) natives[i] = objects[i]->native;
  return static_cast<void*>(natives.data());
}

void Pins::resolve_field(void* record, std::size_t offset, Kind kind, const char* name) {
  char* field = static_cast<char*>(record) + offset;
  clf_id id = 0;
  std::memcpy(&id, field, sizeof id);
  if (id != 0) std::memcpy(field, static_cast<const void*>(&get(id, kind, name).native), sizeof id);
}

}  // namespace clframe
