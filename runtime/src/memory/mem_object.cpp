#include "memory/mem_object.hpp"

#include <clframe/memory.h>

#include "core/call.hpp"
#include "driver/info.hpp"
#include "events/watcher.hpp"

namespace clframe {

MemoryState::~MemoryState() {
  if (when_gone) attempt([&] { when_gone(is_exposed); });
}

void MemoryState::be_part_of(Object& other) {
  whole_ = &other.as<MemoryState>();
  kept.emplace_back(other);
}

void MemoryState::Mappings::count(int change, bool writes) {
  all += change;
  if (writes) writing += change;
}

void MemoryState::count_mapping(int change, bool writes) {
  own_.count(change, writes);
  for (MemoryState* above = whole_; above != nullptr; above = above->whole_)
    above->of_parts_.count(change, writes);
}

bool MemoryState::is_mapped_against(bool writes) const {
  for (const MemoryState* above = this; above != nullptr; above = above->whole_) {
    if (above->own_.clash(writes)) return true;
  }
  return of_parts_.clash(writes);
}

std::shared_ptr<State> new_memory_state(Object& memory, Object* maker) {
  auto state = std::make_shared<MemoryState>();
  state->size = info<std::size_t, Fn::clGetMemObjectInfo>(memory, CL_MEM_SIZE);
  // NVIDIA's driver takes any size, and wraps it around when it allocates.
  if (state->size > CLF_WHOLE) raise_driver_failure(CL_INVALID_BUFFER_SIZE, Fn::clCreateBuffer);
  if (maker != nullptr && is_kind(maker->kind(), Kind::MemObject)) {
    state->be_part_of(*maker);
  } else {
    state->charge.emplace(state->size);
  }
  return state;
}

void require_unmapped(const Object& memory, bool writes, std::string_view name) {
  const auto& state = memory.as<MemoryState>();
  if (!state.is_mapped_against(writes)) return;
  // A closed mapping stays while a command has its bytes, and that command may just have ended.
  watcher::settle_all();
  if (!state.is_mapped_against(writes)) return;
  fail(CLF_STILL_MAPPED, name, " is ", with_article(memory.kind()), " that is mapped",
       writes ? "" : " for writing", ": close the mapping first");
}

}  // namespace clframe

using namespace clframe;

int32_t clf_mem_object_size(clf_frame* frame, clf_mem_object memory, clf_size* result) {
  return read_property(frame, __func__, memory, Kind::MemObject, result,
                       [](const Object& found) { return found.as<MemoryState>().size; });
}
