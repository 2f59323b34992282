#include "memory/array_order.hpp"

#include <algorithm>

#include "memory/array.hpp"
#include "queue/queue_order.hpp"

namespace clframe {
namespace {

QueueState* queue_of(const Ref& array) { return &array_state(*array).queue->as<QueueState>(); }

/// Calls the function once for each queue of the arrays.
template <class Visit>
void each_queue_of(std::span<const Ref> arrays, const Visit& visit) {
  for (std::size_t i = 0; i < arrays.size(); ++i) {
    QueueState* queue = queue_of(arrays[i]);
    if (std::ranges::count(arrays.first(i), queue, queue_of) == 0) visit(*queue);
  }
}

}  // namespace

void follow_arrays(std::span<const Ref> arrays, QueueState& queue) {
  each_queue_of(arrays, [&](QueueState& own) { order_queues(own, queue, *arrays[0]->context); });
}

void precede_arrays(std::span<const Ref> arrays, QueueState& queue) noexcept {
  const bool is_ordered = attempt([&] {
    each_queue_of(arrays, [&](QueueState& own) { order_queues(queue, own, *arrays[0]->context); });
  });
  if (!is_ordered) attempt([&] { queue.finish(); });
}

}  // namespace clframe
