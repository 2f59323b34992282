#include "memory/staging.hpp"

#include <algorithm>
#include <bit>

#include "base/process.hpp"
#include "memory/copy.hpp"
#include "memory/own_queues.hpp"
#include "queue/queue.hpp"
#include "queue/status.hpp"
#include "queue/trace.hpp"
#include "queue/watcher.hpp"

namespace clframe {
namespace {

constexpr std::uint64_t kMebibyte = std::uint64_t{1} << 20;

/// A piece is small enough for the host and the device to work side by side, and large enough to
/// hide the cost of a command.
std::uint64_t piece_size_for(std::uint64_t size, std::uint64_t largest) {
  constexpr std::uint64_t kPieces = 4;
  return std::min(size, std::clamp(std::bit_floor(size / kPieces), kMebibyte, largest));
}

}  // namespace

Transfer::Transfer(Route route, std::shared_ptr<PinnedMemory> ring)
    : route_(std::move(route)),
      queue_(route_.owner->kind() == Kind::Context
                 ? static_cast<cl_command_queue>(
                       route_.owner->context->part<OwnQueues>().get(route_.device).get())
                 : native<cl_command_queue>(route_.owner.get())),
      ring_(std::move(ring)),
      piece_size_(piece_size_for(route_.size, ring_ ? kRingSize / kSlots : kMebibyte)),
      pieces_(route_.size == 0 ? 0 : ((route_.size - 1) / piece_size_) + 1) {
  if (!ring_) ordinary_.reset(new char[piece_size_ * std::min<std::uint64_t>(pieces_, kSlots)]);
}

Transfer::~Transfer() {
  if (process::is_inert()) return;
  // After a failure, or when the user gives up, queued commands may still be using the ring.
  auto give_back = [owner = route_.owner, events = events_, ring = ring_, ordinary = ordinary_] {
    const auto is_busy = [](const Ref& event) {
      return event && assumed_status(*event->platform, event->native) > CL_COMPLETE;
    };
    if (std::ranges::any_of(events, is_busy)) return false;
    if (ring) give_back_ring(*owner->context, ring);
    return true;
  };
  attempt([&] {
    if (!give_back()) watcher::retry(std::move(give_back));
  });
}

clf_view Transfer::view_of(std::uint64_t piece) const {
  char* slots = ring_ ? ring_->data() : ordinary_.get();
  return {slots + ((piece % kSlots) * piece_size_),
          std::min(piece_size_, route_.size - (piece * piece_size_)), route_.is_write ? 1U : 0U};
}

void Transfer::enqueue_next() {
  Platform& platform = *route_.owner->platform;
  auto* buffer = native<cl_mem>(route_.buffer.get());
  const clf_view view = view_of(enqueued_);
  const std::uint64_t offset = route_.offset + (enqueued_ * piece_size_);
  const bool is_tracing = process::is(process::kTracing);
  const std::int64_t start = is_tracing ? trace::now() : 0;
  cl_event event = nullptr;
  if (route_.is_write) {
    platform.invoke<Fn::clEnqueueWriteBuffer>(queue_, buffer, CL_FALSE, offset, view.size,
                                              view.data, 0U, nullptr, &event);
  } else {
    platform.invoke<Fn::clEnqueueReadBuffer>(queue_, buffer, CL_FALSE, offset, view.size, view.data,
                                             0U, nullptr, &event);
  }
  Ref& slot = events_.at(enqueued_++ % kSlots);
  slot = wrap_made(Kind::Event, event, *route_.owner);
  if (route_.owner->kind() == Kind::CommandQueue) route_.owner->as<QueueState>().count_command();
  if (is_tracing) trace::command(slot, route_.is_write ? "staged write" : "staged read", start);
  route_.owner->context->flush(queue_);
}

void Transfer::await(std::size_t slot) {
  Ref& event = events_.at(slot);
  if (event) wait_for_success(*event->platform, native<cl_event>(event.get()));
  event = {};
}

clf_view Transfer::advance() {
  // The caller waits for the whole transfer anyway, so the pieces need no wait list of their own.
  for (const Ref& each : route_.wait_for)
    wait_for_success(*each->platform, native<cl_event>(each.get()));
  route_.wait_for.clear();
  while (enqueued_ < (route_.is_write ? viewed_ : std::min(viewed_ + kSlots, pieces_)))
    enqueue_next();
  if (viewed_ < pieces_) {
    await(viewed_ % kSlots);
    return view_of(viewed_++);
  }
  for (std::size_t slot = 0; slot < kSlots; ++slot) await(slot);
  return {};
}

clf_view Transfer::next() {
  if (failure_) raise(*failure_);
  try {
    return advance();
  } catch (const Failure& failure) {
    failure_ = failure;
    throw;
  }
}

void Transfer::run(char* host, bool stops_at_exit) {
  for (clf_view view = next(); view.size != 0; view = next()) {
    if (stops_at_exit && process::is_inert()) return;
    copy_memory(route_.is_write ? view.data : host, route_.is_write ? host : view.data, view.size);
    host += view.size;
  }
}

}  // namespace clframe
