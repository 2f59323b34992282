#include "call/packed.hpp"

#include <algorithm>
#include <array>
#include <atomic>

#include "base/frame.hpp"

namespace clframe::packed {
namespace {

struct Outcome {
  std::int32_t status = CLF_INVALID_ARGUMENT;
  clf_frame* frame = nullptr;
};

/// The outcomes that this thread has not taken yet, newest first. There is more than one only if a
/// signal handler or a finalizer ran before its caller could take one, or if one was never taken.
thread_local std::array<Outcome, 8> untaken;

/// The stack of the last call, which spares the next one the lock of the pool of stacks.
std::atomic<clf_frame*> spare{nullptr};
std::atomic<std::uint64_t> all_advice{0};

void keep_failure(clf_frame* frame, std::int32_t status) noexcept {
  if (untaken.back().frame != nullptr) release_stack(*untaken.back().frame);
  std::shift_right(untaken.begin(), untaken.end(), 1);
  untaken.front() = {frame != nullptr ? status : CL_OUT_OF_HOST_MEMORY, frame};
}

}  // namespace

Entry find(std::string_view name) {
  const std::span<const Row> rows = table();
  const auto found = std::ranges::lower_bound(rows, name, {}, &Row::name);
  if (found == rows.end() || found->name != name)
    fail(CLF_INVALID_ARGUMENT, "there is no packed entry for '", name, "'");
  return found->entry;
}

clf_frame* begin() noexcept {
  clf_frame* frame = spare.exchange(nullptr, std::memory_order_acquire);
  if (frame == nullptr) attempt([&] { frame = &acquire_stack(); });
  return frame;
}

Word end(clf_frame* frame, std::int32_t status, Word result) noexcept {
  if (frame != nullptr && frame->advice != 0) all_advice |= std::exchange(frame->advice, 0);
  if (frame == nullptr || status != CLF_SUCCESS || result == CLF_PACKED_FAILED) {
    keep_failure(frame, status);
    return CLF_PACKED_FAILED;
  }
  if (clf_frame* other = spare.exchange(frame, std::memory_order_acq_rel)) release_stack(*other);
  return result;
}

std::int32_t take_failure(clf_frame*& frame) noexcept {
  const Outcome newest = untaken.front();
  std::shift_left(untaken.begin(), untaken.end(), 1);
  untaken.back() = {};
  frame = newest.frame;
  return newest.status;
}

const void* advice() { return &all_advice; }

}  // namespace clframe::packed
