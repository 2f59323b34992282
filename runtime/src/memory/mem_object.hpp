// What the runtime knows of buffers, images, pipes and SVM memory.
#pragma once

#include <functional>
#include <optional>

#include "driver/platform.hpp"
#include "memory/image_shape.hpp"
#include "memory/usage.hpp"
#include "object/state.hpp"

namespace clframe {

struct MemoryState : State {
  ~MemoryState() override;
  void exposed() override {
    is_exposed = true;
    if (whole_ != nullptr) whole_->exposed();
  }

  /// Makes it a part or a view of other memory, which it then keeps.
  void be_part_of(Object& other);
  /// The memory that this is a part or a view of, at any depth; otherwise itself.
  [[nodiscard]] const MemoryState& whole() const {
    return whole_ != nullptr ? whole_->whole() : *this;
  }
  /// Whether it is the other memory, or a part or a view of that.
  [[nodiscard]] bool is_within(const MemoryState& other) const {
    return this == &other || (whole_ != nullptr && whole_->is_within(other));
  }

  std::uint64_t size = 0;
  /// It was filled by a transfer in place of CL_MEM_COPY_HOST_PTR, so the driver lacks that flag.
  bool is_copy_of_host = false;
  Lazy<cl_mem_flags> flags;
  std::optional<usage::Charge> charge;
  std::atomic<bool> is_exposed{false};
  Lazy<ImageShape> shape;
  /// Runs when its last object goes, and is told whether others may know its handle.
  std::function<void(bool is_exposed)> when_gone;

 private:
  MemoryState* whole_ = nullptr;
};

/// Whether an object of this kind has a MemoryState.
inline bool is_memory(Kind kind) {
  return is_kind(kind, Kind::MemObject) || kind == Kind::SvmMemory;
}
/// The flags of a buffer, an image or a pipe, as the user gave them.
cl_mem_flags flags_of(const Object& memory);
/// The maker is null for a handle that came from outside.
std::shared_ptr<State> new_memory_state(Object& memory, Object* maker);

}  // namespace clframe
