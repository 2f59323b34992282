// What the runtime knows of buffers, images, pipes and SVM memory.
#pragma once

#include <functional>
#include <optional>

#include "core/state.hpp"
#include "driver/platform.hpp"
#include "memory/image_shape.hpp"
#include "memory/usage.hpp"

namespace clframe {

struct MemoryState : State {
  ~MemoryState() override;
  void exposed() override {
    is_exposed = true;
    if (whole_ != nullptr) whole_->exposed();
  }

  /// Makes it a part or a view of other memory, which it then keeps.
  void be_part_of(Object& other);
  /// Counts a mapping that starts (1) or ends (-1).
  void count_mapping(int change, bool writes);
  /// Whether a command that reads it, or also writes it, would clash with a mapping.
  [[nodiscard]] bool is_mapped_against(bool writes) const;

  std::uint64_t size = 0;
  std::optional<usage::Charge> charge;
  std::atomic<bool> is_exposed{false};
  Lazy<ImageShape> shape;
  /// Runs when its last object goes, and is told whether others may know its handle.
  std::function<void(bool is_exposed)> when_gone;

 private:
  struct Mappings {
    std::atomic<int> all{0};
    std::atomic<int> writing{0};

    void count(int change, bool writes);
    [[nodiscard]] bool clash(bool writes) const { return (writes ? all : writing) != 0; }
  };

  MemoryState* whole_ = nullptr;
  Mappings own_;
  Mappings of_parts_;
};

/// Whether an object of this kind has a MemoryState.
inline bool is_memory(Kind kind) {
  return is_kind(kind, Kind::MemObject) || kind == Kind::SvmMemory;
}
/// The maker is null for a handle that came from outside.
std::shared_ptr<State> new_memory_state(Object& memory, Object* maker);
/// A command and a mapping of the same memory give undefined results, unless both only read.
void require_unmapped(const Object& memory, bool writes, std::string_view name = "the memory");

}  // namespace clframe
