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
Pieces pieces_of(const Transfer::Route& route, std::uint64_t largest) {
  constexpr std::uint64_t kPieces = 4;
  const std::uint64_t size = std::clamp(std::bit_floor(route.size / kPieces), kMebibyte, largest);
  if (!route.box) return {{route.size, 1, 1}, size, 1};
  return {route.box->host.sides, size, std::max<std::uint64_t>(route.box->pixel, 1)};
}

}  // namespace

cl_event BoxPlaces::enqueue(cl_command_queue queue, const Object& memory, bool is_write,
                            const Pieces::Piece& part, void* data,
                            std::span<const cl_event> wait_list) const {
  const std::uint64_t unit = std::max<std::uint64_t>(pixel, 1);
  // An image's origin has a fourth element for the mip level.
  const std::array<std::size_t, 4> start{origin[0] + (part.origin[0] / unit),
                                         origin[1] + part.origin[1], origin[2] + part.origin[2]};
  const std::array<std::size_t, 3> region{part.sides[0] / unit, part.sides[1], part.sides[2]};
  const std::array<std::size_t, 3> zeros{};
  cl_event event = nullptr;
  const auto call = [&]<Fn F>(auto... places) {
    memory.platform->invoke<F>(queue, native<cl_mem>(&memory), CL_FALSE, start.data(), places...,
                               0U, 0U, data, static_cast<cl_uint>(wait_list.size()),
                               wait_list.data(), &event);
  };
  if (pixel != 0 && is_write) {
    call.operator()<Fn::clEnqueueWriteImage>(region.data());
  } else if (pixel != 0) {
    call.operator()<Fn::clEnqueueReadImage>(region.data());
  } else if (is_write) {
    call.operator()<Fn::clEnqueueWriteBufferRect>(zeros.data(), region.data(), row_pitch,
                                                  slice_pitch);
  } else {
    call.operator()<Fn::clEnqueueReadBufferRect>(zeros.data(), region.data(), row_pitch,
                                                 slice_pitch);
  }
  return event;
}

Transfer::Transfer(Route route, std::shared_ptr<PinnedMemory> ring)
    : route_(std::move(route)),
      queue_(route_.owner->kind() == Kind::Context
                 ? static_cast<cl_command_queue>(
                       route_.owner->context->part<OwnQueues>().get(route_.device).get())
                 : native<cl_command_queue>(route_.owner.get())),
      ring_(std::move(ring)),
      pieces_(pieces_of(route_, ring_ ? kRingSize / kSlots : kMebibyte)) {
  if (ring_) return;
  ordinary_.reset(new char[pieces_.largest() * std::min<std::uint64_t>(pieces_.count(), kSlots)]);
}

Transfer::~Transfer() {
  if (process::is_inert()) return;
  // After a failure, or when the user gives up, queued commands may still be using the ring.
  auto give_back = [owner = route_.owner, events = events_, ring = ring_, ordinary = ordinary_] {
    const auto is_busy = [](const Ref& event) {
      return event && assumed_status(*event) > CL_COMPLETE;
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
  return {slots + ((piece % kSlots) * pieces_.largest()), pieces_[piece].size(),
          route_.is_write ? 1U : 0U};
}

void Transfer::enqueue_next() {
  Platform& platform = *route_.owner->platform;
  auto* buffer = native<cl_mem>(route_.buffer.get());
  const clf_view view = view_of(enqueued_);
  const std::uint64_t offset = route_.offset + pieces_[enqueued_].origin[0];
  const bool is_tracing = process::is(process::kTracing);
  const std::int64_t start = is_tracing ? trace::now() : 0;
  cl_event event = nullptr;
  if (route_.box) {
    event = route_.box->enqueue(queue_, *route_.buffer, route_.is_write, pieces_[enqueued_],
                                view.data, {});
  } else if (route_.is_write) {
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
  if (event) wait_for_success(*event);
  event = {};
}

clf_view Transfer::advance() {
  // The caller waits for the whole transfer anyway, so the pieces need no wait list of their own.
  for (const Ref& each : route_.wait_for) wait_for_success(*each);
  route_.wait_for.clear();
  while (enqueued_ < (route_.is_write ? viewed_ : std::min(viewed_ + kSlots, pieces_.count())))
    enqueue_next();
  if (viewed_ < pieces_.count()) {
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
    const Pieces::Piece piece = pieces_[viewed_ - 1];
    Box place(piece.sides, route_.box ? route_.box->host.row_pitch : 0,
              route_.box ? route_.box->host.slice_pitch : 0, piece.origin);
    if (route_.box) place.start += route_.box->host.start;
    copy_box(host, place, static_cast<char*>(view.data), route_.is_write);
  }
}

}  // namespace clframe
