#include "memory/mem_object.hpp"

#include "driver/handles.hpp"
#include "driver/info.hpp"
#include "memory/lease.hpp"

namespace clframe {

MemoryState::~MemoryState() {
  if (when_gone) attempt([&] { when_gone(is_exposed); });
}

void MemoryState::exposed() {
  is_exposed = true;
  if (whole_ != nullptr) whole_->exposed();
  if (lease != nullptr) lease->use_unseen();
}

std::uint64_t MemoryState::next_serial() {
  static std::atomic<std::uint64_t> last{0};
  return last.fetch_add(1, std::memory_order_relaxed) + 1;
}

std::vector<std::uint64_t> MemoryState::lineage() const {
  std::vector<std::uint64_t> serials;
  for (const MemoryState* each = this; each != nullptr; each = each->whole_)
    serials.push_back(each->serial);
  return serials;
}

void MemoryState::be_part_of(Object& other) {
  whole_ = &other.as<MemoryState>();
  kept.emplace_back(other);
}

cl_mem_flags flags_of(const Object& memory) {
  auto& state = memory.as<MemoryState>();
  return state.flags.get([&] {
    return info<cl_mem_flags, Fn::clGetMemObjectInfo>(memory, CL_MEM_FLAGS) |
           (state.whole().is_copy_of_host ? CL_MEM_COPY_HOST_PTR : 0U);
  });
}

void make_findable(const Object& object) {
  if (object.kind() == Kind::Buffer) share_state(object.native, object.state, true);
}

Ref new_buffer(Object& context, cl_mem_flags flags, std::uint64_t size, void* host) {
  auto* made =
      context.platform->create<Fn::clCreateBuffer>(native<cl_context>(&context), flags, size, host);
  Ref buffer = wrap_made(Kind::Buffer, made, context);
  buffer->state = new_memory_state(*buffer, &context);
  return buffer;
}

std::shared_ptr<State> new_memory_state(Object& memory, Object* maker) {
  auto state = std::make_shared<MemoryState>();
  state->size = info<std::size_t, Fn::clGetMemObjectInfo>(memory, CL_MEM_SIZE);
  // NVIDIA's driver takes any size, and wraps it around when it allocates.
  if (state->size > CLF_WHOLE) raise_driver_failure(CL_INVALID_BUFFER_SIZE, Fn::clCreateBuffer);
  state->is_foreign = maker == nullptr;
  if (maker != nullptr && is_kind(maker->kind(), Kind::MemObject)) {
    state->be_part_of(*maker);
    make_findable(*maker);
  } else {
    state->charge.emplace(state->size);
  }
  return state;
}

}  // namespace clframe
