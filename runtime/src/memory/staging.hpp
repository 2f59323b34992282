// A transfer in pieces, through a ring of slots: the host fills or drains one slot while the device
// works on the others. Pinned slots make this several times faster than the driver's own way.
#pragma once

#include <clframe/memory.h>

#include <array>
#include <optional>

#include "memory/rings.hpp"

namespace clframe {

class Transfer {
 public:
  struct Route {
    /// The queue that the pieces go to, or the context if they go to its `OwnQueues`.
    Ref owner;
    Ref buffer;
    bool is_write = false;
    std::uint64_t offset = 0;
    std::uint64_t size = 0;
    std::vector<Ref> wait_for;
    /// The device whose queue in `OwnQueues` is used. The default is the context's first device.
    cl_device_id device = nullptr;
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
  std::uint64_t piece_size_;
  std::uint64_t pieces_;
  std::shared_ptr<char[]> ordinary_;  // NOLINT(*-avoid-c-arrays): it must stay uninitialised.
  std::array<Ref, kSlots> events_;
  std::uint64_t enqueued_ = 0;
  std::uint64_t viewed_ = 0;
  std::optional<Failure> failure_;
};

}  // namespace clframe
