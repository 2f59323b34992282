// A transfer in pieces, through a ring of slots: the host fills or drains one slot while the device
// works on the others. Pinned slots make this several times faster than the driver's own way.
#pragma once

#include <clframe/memory.h>

#include <array>
#include <optional>
#include <span>

#include "memory/pieces.hpp"
#include "memory/rings.hpp"

namespace clframe {

/// Where the bytes of a rectangle or of an image's region lie, on the device and on the host.
struct BoxPlaces {
  /// Reads or writes a part of the box. `data` has the part's bytes without gaps. It never blocks,
  /// and gives the command's event.
  cl_event enqueue(cl_command_queue queue, const Object& memory, bool is_write,
                   const Pieces::Piece& part, void* data,
                   std::span<const cl_event> wait_list) const;

  Box host;
  /// The bytes of a pixel; 0 for a rectangle of a buffer.
  std::uint64_t pixel = 0;
  /// In pixels for an image.
  Triple origin{};
  /// The pitches of a rectangle in its buffer.
  std::uint64_t row_pitch = 0;
  std::uint64_t slice_pitch = 0;
};

class Transfer {
 public:
  struct Route {
    /// The queue that the pieces go to, or the context if they go to its `OwnQueues`.
    Ref owner;
    Ref buffer;  ///< Or an image.
    bool is_write = false;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::vector<Ref> wait_for;
    /// The device whose queue in `OwnQueues` is used. The default is the context's first device.
    cl_device_id device = nullptr;
    /// If there is a box, `offset` is not used, and `size` counts the bytes of the box.
    std::optional<BoxPlaces> box{};
  };

  /// Without a ring, the slots are ordinary memory.
  Transfer(Route route, std::shared_ptr<PinnedMemory> ring);
  ~Transfer();
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;

  /// Gives the next piece for the caller to fill or drain, after passing the last one on. An empty
  /// view says that the transfer is complete.
  clf_view next();
  /// Runs the whole transfer, from or to this host memory.
  void run(char* host, bool stops_at_exit = false);

 private:
  static constexpr std::size_t kSlots = 4;

  clf_view advance();
  [[nodiscard]] clf_view view_of(std::uint64_t piece) const;
  void enqueue_next();
  void await(std::size_t slot);

  Route route_;
  cl_command_queue queue_;
  std::shared_ptr<PinnedMemory> ring_;
  Pieces pieces_;
  std::shared_ptr<char[]> ordinary_;  // NOLINT(*-avoid-c-arrays): it must stay uninitialised.
  std::array<Ref, kSlots> events_;
  std::uint64_t enqueued_ = 0;
  std::uint64_t viewed_ = 0;
  std::optional<Failure> failure_;
};

}  // namespace clframe
