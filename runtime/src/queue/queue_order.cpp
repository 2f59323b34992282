#include "queue/queue_order.hpp"

#include "queue/status.hpp"

namespace clframe {

void order_queues(QueueState& earlier, QueueState& later, ContextState& context) {
  if (&earlier == &later) return;
  const Handle marker = enqueue_marker(context.platform, earlier.handle());
  if (context.must_hold_events()) earlier.hold(marker);
  if (earlier.may_be_gated()) {
    // After a failure the caller would finish the queue, perhaps for ever. The watcher tries again.
    attempt([&] { context.flush(earlier.handle()); });
  } else {
    context.flush(earlier.handle());
  }
  // Waiting for an event that has failed hangs some drivers.
  const cl_int status = assumed_status(context.platform, marker.get());
  if (status < 0) raise(command_failure(status));
  if (status == CL_COMPLETE) return;
  if (const Gates gates = earlier.gates_before_marker(); gates.is_any_unset())
    later.expect_gated_command(gates);
  later.wait_in_queue(marker);
}

}  // namespace clframe
