// What the runtime knows of buffers, images, pipes and SVM memory.
#pragma once

#include <functional>
#include <optional>

#include "driver/image_layout.hpp"
#include "driver/platform.hpp"
#include "memory/usage.hpp"
#include "object/state.hpp"

namespace clframe {

class Lease;

struct ImageShape {
  cl_mem_object_type type = 0;
  PixelLayout pixels;
  /// The image's sides in pixels. As in a region, the layers of an array are its last dimension.
  Triple sides{};
  /// The number of mip levels, which is 1 for an image without mipmaps.
  std::uint64_t levels = 1;
  bool is_depth = false;
};

struct MemoryState : State {
  ~MemoryState() override;
  void exposed() override;

  /// Records that this is a sub-buffer, an image or a slice of other memory, which it then pins.
  void be_part_of(Object& other);
  /// The memory that this is a part or a view of, at any depth; otherwise itself.
  [[nodiscard]] const MemoryState& whole() const {
    return whole_ != nullptr ? whole_->whole() : *this;
  }
  /// The serials of this memory and of all that it is a part or a view of, ending with the whole.
  [[nodiscard]] std::vector<std::uint64_t> lineage() const;

  /// A number that no other memory of the process has had, as an address can be reused.
  const std::uint64_t serial = next_serial();
  std::uint64_t size = 0;
  /// Whether a transfer filled the buffer in place of CL_MEM_COPY_HOST_PTR. The driver then does
  /// not report that flag.
  bool is_copy_of_host = false;
  /// Whether this is an image that was made from an array with an axis for its one channel.
  bool has_channel_axis = false;
  /// Whether the handle came from outside, so that it may be a part of memory that is not known.
  bool is_foreign = false;
  Lazy<cl_mem_flags> flags;
  std::optional<usage::Charge> charge;
  std::atomic<bool> is_exposed{false};
  /// Null unless the memory is a block of a pool. The lease lives as long as this state.
  Lease* lease = nullptr;
  Lazy<ImageShape> shape;
  /// Runs when the state ends. It is told whether another library may have the native handle.
  std::function<void(bool is_exposed)> when_gone;

 private:
  static std::uint64_t next_serial();

  MemoryState* whole_ = nullptr;
};

/// Whether an object of this kind has a MemoryState.
inline bool is_memory(Kind kind) {
  return kind == Kind::Buffer || kind == Kind::SvmMemory || is_kind(kind, Kind::MemObject);
}
/// The flags of a buffer, an image or a pipe, as the user gave them.
cl_mem_flags flags_of(const Object& memory);
/// Lets `find_state` find a buffer. Most buffers' handles never leave the runtime, so this is left
/// until one is given out, or the driver could name it as another object's associated memory.
/// Any other kind of object can be found from the start.
void make_findable(const Object& object);
Ref new_buffer(Object& context, cl_mem_flags flags, std::uint64_t size, void* host);
/// Makes a memory object's state. `maker` is the receiver of the call that made the object, or null
/// for a handle that came from a query or from another library.
std::shared_ptr<State> new_memory_state(Object& memory, Object* maker);

}  // namespace clframe
