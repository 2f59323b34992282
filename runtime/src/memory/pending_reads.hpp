// The async reads that are still filling host memory, for a driver with the quirk
// `copies_small_writes_early`. A write from that memory is held back until its turn has come.
#pragma once

#include <span>

#include "driver/handles.hpp"

namespace clframe::pending_reads {

/// Lists the memory that the event's command fills, for as long as the result lives.
std::shared_ptr<void> add(const Ref& event, const void* host, std::uint64_t size);

/// Holds back one write of host memory, if a listed read may still be filling that. Make it just
/// before the write is enqueued. For a write that `blocks`, the constructor waits for its turn.
class WriteGate {
 public:
  WriteGate(Object& queue, const void* host, std::uint64_t size, bool blocks,
            std::span<const cl_event> wait_list);
  WriteGate(const WriteGate&) = delete;
  WriteGate& operator=(const WriteGate&) = delete;

  /// The wait list to give the driver: the user's, or a user event that is set in the write's turn.
  [[nodiscard]] std::span<const cl_event> wait_list() const { return wait_list_; }

 private:
  std::span<const cl_event> wait_list_;
  Handle gate_;
  cl_event gate_handle_ = nullptr;
};

}  // namespace clframe::pending_reads
