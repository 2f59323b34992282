// Reading and writing buffers, by the driver's own call or staged through pinned memory.
#pragma once

#include "command/command.hpp"
#include "memory/staging.hpp"

namespace clframe {

/// The arguments that the flat functions for reading and writing a buffer share.
struct TransferRequest {
  clf_command_queue queue;
  clf_buffer buffer;
  bool is_write;
  std::uint64_t host_size;
  std::uint64_t offset;
  clf_extent size;
  const clf_event* wait_for;
  std::uint64_t wait_for_count;
};

/// The bytes to move: `size` if the host memory has as many, or all of that for CLF_WHOLE.
std::uint64_t transfer_size(std::uint64_t host_size, clf_extent size);

/// The constructor checks the request, in the same way whether or not it will be staged.
class BufferTransfer {
 public:
  BufferTransfer(Pins& pins, const TransferRequest& request);
  /// For a buffer that has no id. The call must have pinned the queue as its receiver, and the
  /// buffer. The request's ids are not used.
  BufferTransfer(Pins& pins, Object& buffer, const TransferRequest& request);

  /// Returns when the transfer has ended.
  void run(const void* host);
  /// Starts the transfer, and gives its event.
  Ref start(const void* host, clf_token token);

  /// For a caller that runs the transfer in steps: where it goes, and a ring if it gains from one.
  [[nodiscard]] Transfer::Route route() const;
  [[nodiscard]] std::shared_ptr<PinnedMemory> ring_if_wanted() const;

 private:
  void enqueue_in_background(char* host, const std::shared_ptr<PinnedMemory>& ring);
  void enqueue(void* data, std::uint64_t size, bool blocks, bool wants_event);
  void enqueue(void* data, std::uint64_t size, bool blocks, std::span<const cl_event> wait_list,
               cl_event* event);

  bool is_write_;
  std::uint64_t host_size_;
  std::uint64_t offset_;
  Object& queue_;
  Object& buffer_;
  std::uint64_t size_;
  Command command_;
  std::span<const cl_event> wait_list_;
};

/// Makes a buffer that holds a copy of the host memory, or of its first `size` bytes.
Ref buffer_from(Object& context, const Memory& host, cl_mem_flags flags, clf_extent size);

}  // namespace clframe
