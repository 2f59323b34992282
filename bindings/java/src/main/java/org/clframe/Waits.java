package org.clframe;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.clframe.abi.Abi;
import org.clframe.internal.Daemons;
import org.clframe.internal.Errors;
import org.clframe.internal.Linking;
import org.clframe.internal.Memory;
import org.clframe.internal.StagedReads;

/** Waits for events in ways that an interrupt can end, which a wait in the driver can't. */
final class Waits {
  /** A command that ends this soon is not worth handing over to another thread. */
  private static final long BRIEF_MILLISECONDS = 1;

  /** How often a wait with a timeout looks for an interrupt. */
  private static final long SLICE_MILLISECONDS = 10;

  private Waits() {}

  /** Waits without a timeout. A helper thread blocks in the driver, and this one waits for that. */
  static void await(List<? extends EventCore> given) {
    List<EventCore> events = List.copyOf(given);
    try {
      if (!poll(events, BRIEF_MILLISECONDS)) {
        blockElsewhere(events);
      }
    } catch (OpenCLException failure) {
      throw failed(events, failure);
    }
    completed(events);
  }

  /** Returns false if the time runs out first. */
  static boolean await(EventCore event, Duration timeout) throws InterruptedException {
    List<EventCore> events = List.of(event);
    long start = System.nanoTime();
    long allowed = Math.max(0, TimeUnit.NANOSECONDS.convert(timeout));
    try {
      for (long left = allowed; !poll(events, slice(left)); ) {
        if (Thread.interrupted()) {
          throw new InterruptedException();
        }
        left = allowed - (System.nanoTime() - start);
        if (left <= 0) {
          return false;
        }
        // A virtual thread can't leave its carrier during a native call, but it can here.
        Thread.yield();
      }
    } catch (OpenCLException failure) {
      throw failed(events, failure);
    }
    completed(events);
    return true;
  }

  private static long slice(long nanoseconds) {
    return Math.min(SLICE_MILLISECONDS, Math.ceilDiv(nanoseconds, 1_000_000));
  }

  /** Returns whether all the commands have completed within the time. */
  private static boolean poll(List<EventCore> events, long milliseconds) {
    try (Call call = Call.open()) {
      MemorySegment ids = call.ids(events);
      MemorySegment result = call.allocate(Integer.BYTES);
      call.check(Abi.clf_event_wait_within(call.frame(), ids, events.size(), milliseconds, result));
      return Memory.getInt(result.address()) != 0;
    }
  }

  /**
   * Returns whether the command has completed, after a brief wait if the caller has time for one.
   */
  static boolean isSeenToComplete(EventCore event, boolean mayWait) {
    try (Call call = Call.open()) {
      MemorySegment ids = call.ids(new Object[] {event});
      MemorySegment result = call.allocate(Integer.BYTES);
      long milliseconds = mayWait ? BRIEF_MILLISECONDS : 0;
      return call.accepts(Abi.clf_event_wait_within(call.frame(), ids, 1, milliseconds, result))
          && Memory.getInt(result.address()) != 0;
    }
  }

  private static void block(List<EventCore> events) {
    try (Call call = Call.open()) {
      call.check(Abi.clf_event_wait_all(call.frame(), call.ids(events), events.size()));
    }
  }

  private static void blockElsewhere(List<EventCore> events) {
    FutureTask<Void> wait = new FutureTask<>(() -> block(events), null);
    if (!Thread.currentThread().isInterrupted()) {
      Daemons.HELPERS.execute(wait);
    }
    try {
      wait.get();
    } catch (InterruptedException interrupt) {
      Thread.currentThread().interrupt();
      CancellationException cancelled =
          new CancellationException("the wait was interrupted; the commands are still running");
      cancelled.initCause(interrupt);
      throw cancelled;
    } catch (ExecutionException wrapper) {
      if (wrapper.getCause() instanceof OpenCLException failure) {
        // The copy has the stack trace of the user's thread.
        throw Errors.withMessage(failure, failure.getMessage());
      }
      throw Linking.unchecked(wrapper.getCause());
    }
  }

  private static void completed(List<EventCore> events) {
    StagedReads.settle();
    for (EventCore event : events) {
      event.endLoan();
      StagedReads.checkAwaitable(event.id);
    }
  }

  private static OpenCLException failed(List<EventCore> events, OpenCLException failure) {
    StagedReads.settle();
    // After any other failure, the commands may still be using their memory.
    if (failure.commandStatus() != 0) {
      events.forEach(EventCore::endLoan);
    }
    return failure;
  }
}
