#include "driver/handles.hpp"

#include "base/process.hpp"
#include "driver/platform.hpp"

namespace clframe {
namespace {

using Counter = cl_int (*)(void*);

/// The retain or release function to use. `Fn::None` for a kind that is not counted.
Fn counter_of(const Platform& platform, const std::array<Fn, 2>& choices) {
  return choices[1] == Fn::None || platform.has(choices[0]) ? choices[0] : choices[1];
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

void own_reference(Object& object) {
  object.release = [](const Object& ended) noexcept {
    release_handle(*ended.platform, ended.kind(), ended.native);
  };
}

Ref wrap_made(Kind kind, void* native, Object& parent) {
  try {
    Ref object = new_object(kind, native, &parent);
    own_reference(*object);
    return object;
  } catch (...) {
    release_handle(*parent.platform, kind, native);
    throw;
  }
}

}  // namespace clframe
