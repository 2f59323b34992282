// Pinned memory, as drivers offer it: a buffer that they allocate on the host, kept mapped.
#pragma once

#include "driver/handles.hpp"
#include "queue/checkpoint.hpp"
#include "queue/context.hpp"

namespace clframe {

class PinnedMemory {
 public:
  PinnedMemory(ContextState& context, std::uint64_t size);
  ~PinnedMemory();
  PinnedMemory(const PinnedMemory&) = delete;
  PinnedMemory& operator=(const PinnedMemory&) = delete;

  [[nodiscard]] char* data() const { return data_; }

 private:
  Platform& platform_;
  Handle queue_;
  std::shared_ptr<SharedQueue> shared_queue_;
  Handle buffer_;
  char* data_;
};

}  // namespace clframe
