#include "memory/sub_buffers.hpp"

#include <algorithm>
#include <mutex>
#include <set>

#include "driver/checks/memory_flags.hpp"
#include "driver/checks/memory_quirks.hpp"
#include "driver/handles.hpp"
#include "queue/context.hpp"

namespace clframe {
namespace {

/// Keeps a reference to each sub-buffer, for a driver that must not be the last to hold one. It is
/// released by a later call that makes a sub-buffer, or with the whole buffer.
class HeldSubBuffers : public std::enable_shared_from_this<HeldSubBuffers> {
 public:
  explicit HeldSubBuffers(ContextState& context)
      : is_needed_(
            checks::MemoryQuirks(checks::Devices(context.handle)).frees_sub_buffers_unsafely) {}

  void hold(const Object& part) {
    if (!is_needed_) return;
    const Object* whole = &part;
    while (is_kind(whole->parent->kind(), Kind::MemObject)) whole = whole->parent;
    auto& state = whole->as<MemoryState>();
    const std::lock_guard lock(mutex_);
    release_idle();
    held_.push_back({state.serial, retained_handle(*part.platform, Kind::Buffer, part.native)});
    // A pool's block outlives its state, and gets more commands.
    if (whole->parent->kind() == Kind::BufferPool || !watched_.insert(state.serial).second) return;
    state.when_gone = [weak = weak_from_this(), serial = state.serial,
                       earlier = std::move(state.when_gone)](bool is_exposed) {
      if (const auto self = weak.lock()) self->release_parts_of(serial);
      if (earlier) earlier(is_exposed);
    };
  }

 private:
  struct Entry {
    std::uint64_t whole;
    Handle handle;
  };

  /// Releases those that no array and no command has. A long list is searched less often.
  void release_idle() {
    constexpr std::size_t kShortList = 16;
    if (held_.size() > kShortList && held_.size() < 2 * busy_at_last_search_) return;
    std::erase_if(held_, [](const Entry& each) {
      auto* handle = static_cast<cl_mem>(each.handle.get());
      return checks::of_memory<cl_uint>(handle, CL_MEM_REFERENCE_COUNT) == 1;
    });
    busy_at_last_search_ = held_.size();
  }

  void release_parts_of(std::uint64_t whole) {
    const std::lock_guard lock(mutex_);
    watched_.erase(whole);
    std::erase_if(held_, [&](const Entry& each) { return each.whole == whole; });
  }

  const bool is_needed_;
  std::mutex mutex_;
  std::vector<Entry> held_;
  /// The serials of the whole buffers whose end releases their parts.
  std::set<std::uint64_t> watched_;
  std::size_t busy_at_last_search_ = 0;
};

}  // namespace

// OpenCL has no sub-buffer of a sub-buffer, so this makes one of the buffer at the root.
Ref new_sub_buffer(Object& buffer, std::uint64_t offset, std::uint64_t size) {
  constexpr cl_mem_flags kAccess = checks::kKernelAccessFlags | checks::kHostAccessFlags;
  const checks::Placement place(native<cl_mem>(&buffer));
  const cl_buffer_region region{place.offset + offset, size};
  const cl_mem_flags flags = place.root != buffer.native ? flags_of(buffer) & kAccess : 0;
  auto* made = buffer.platform->create<Fn::clCreateSubBuffer>(
      place.root, flags, cl_buffer_create_type{CL_BUFFER_CREATE_TYPE_REGION}, &region);
  Ref sub_buffer = wrap_made(Kind::Buffer, made, buffer,
                             [&](Object& part) { return new_memory_state(part, &buffer); });
  buffer.context->part<HeldSubBuffers>().hold(*sub_buffer);
  return sub_buffer;
}

}  // namespace clframe
