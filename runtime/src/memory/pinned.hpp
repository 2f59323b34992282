// Pinned memory, as drivers offer it: a buffer that they allocate on the host, kept mapped.
#pragma once

#include "queue/context.hpp"

namespace clframe {

/// Its context must outlive it.
class PinnedMemory {
 public:
  PinnedMemory(ContextState& context, std::uint64_t size);
  ~PinnedMemory();
  PinnedMemory(const PinnedMemory&) = delete;
  PinnedMemory& operator=(const PinnedMemory&) = delete;

  [[nodiscard]] char* data() const { return data_; }

 private:
  Platform& platform_;
  cl_command_queue queue_;
  Handle buffer_;
  char* data_;
};

}  // namespace clframe
