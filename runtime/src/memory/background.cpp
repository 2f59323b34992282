#include "memory/background.hpp"

#include "base/poll.hpp"
#include "base/process.hpp"
#include "base/workers.hpp"
#include "driver/info.hpp"
#include "queue/queue.hpp"
#include "queue/status.hpp"

namespace clframe::background {
namespace {

/// The number of background transfers that are running. Each needs a ring, so there are only a few.
std::atomic<unsigned> threads{0};

/// Runs the transfer once the event `turn` has ended, and gives the transfer's status.
cl_int run_in_turn(Transfer& transfer, char* host, const Object& turn) {
  try {
    cl_int status = CL_QUEUED;
    // This polls, because a wait inside the driver could not be interrupted when the process exits.
    poll_until(std::chrono::milliseconds::max(), [&] {
      return process::is_inert() || (status = execution_status(turn)) <= CL_COMPLETE;
    });
    if (status != CL_COMPLETE) return status < 0 ? status : CLF_EXITING;
    transfer.run(host, true);
    return CL_COMPLETE;
  } catch (const Failure& failure) {
    return failure.code;
  } catch (...) {
    return CL_OUT_OF_HOST_MEMORY;
  }
}

}  // namespace

bool suits(const Object& queue) {
  return !queue.as<QueueState>().has_any(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE |
                                         CL_QUEUE_PROFILING_ENABLE) &&
         queue.platform->has(Fn::clEnqueueMarkerWithWaitList) &&
         !queue.platform->quirks().flush_blocks;
}

void start(std::unique_ptr<Transfer> transfer, char* host, Ref turn, const Handle& gate) noexcept {
  const auto open = [&platform = *turn->platform, gate](cl_int status) {
    poll_until(std::chrono::seconds(1), [&] {
      return process::is_inert() || attempt([&] {
               platform.invoke<Fn::clSetUserEventStatus>(AnyHandle{gate.get()}, status);
             });
    });
  };
  ++threads;
  const bool has_thread = attempt([&] {
    workers::start([open, transfer = std::shared_ptr(std::move(transfer)), host,
                    turn = std::move(turn)]() mutable {
      const cl_int status = run_in_turn(*transfer, host, *turn);
      // The ring is given back before the event ends, so that the next transfer finds it free.
      transfer.reset();
      open(status);
      turn = {};
      --threads;
    });
  });
  if (has_thread) return;
  --threads;
  open(CL_OUT_OF_HOST_MEMORY);
}

void stop() {
  poll_until(std::chrono::seconds(1), [] { return threads == 0; });
}

}  // namespace clframe::background
