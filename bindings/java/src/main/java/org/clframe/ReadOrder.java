package org.clframe;

import java.lang.foreign.MemorySegment;
import java.time.Duration;
import java.util.Arrays;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import org.clframe.abi.Abi;
import org.clframe.internal.Errors;
import org.clframe.internal.Notifications;
import org.clframe.internal.StagedReads;
import org.clframe.internal.StandIn;

/**
 * Keeps the order of commands that use the same host memory.
 *
 * <p>An asynchronous read into an array goes to a {@link StandIn}, so the driver can't know that a
 * later command on that array needs its bytes. The later command therefore enqueues a marker in its
 * own place first. When the marker ends, exactly the reads that come before the command have ended,
 * and their bytes are passed on. Waiting for the reads themselves could deadlock, since one on
 * another queue may be waiting for an event that the user sets later.
 */
final class ReadOrder {
  /** How long an operation without a queue waits for a read before it is refused. */
  private static final Duration PATIENCE = Duration.ofSeconds(2);

  private static final long POLL_NANOSECONDS = 100_000;

  private ReadOrder() {}

  /**
   * Blocks until the memory holds what earlier reads bring. The queue is that of a blocking
   * command, or null for an operation such as {@code bufferFrom}, which has none.
   */
  static void awaitReadsInto(MemorySegment host, CommandQueue queue, Event[] waitFor) {
    if (!StagedReads.willWriteTo(host)) {
      return;
    }
    if (queue == null) {
      awaitWhile(() -> StagedReads.willWriteTo(host));
    } else {
      awaitTurn(queue, waitFor);
    }
  }

  /** Blocks until a command with this wait list could begin. */
  static void awaitTurn(CommandQueue queue, Event[] waitFor) {
    try (Event turn = marker(queue, waitFor);
        Call call = Call.open()) {
      call.checkAndSettle(Abi.clf_event_wait(call.frame(), call.id(turn)));
    }
  }

  /**
   * Waits for a read in place on a queue that can't have a {@link Gate}. The read may have ended
   * already, since its notification comes later.
   */
  static void awaitUnlessGated(CommandQueue queue, BooleanSupplier isReading) {
    if (isReading.getAsBoolean() && Gate.defersFlushes(queue)) {
      awaitWhile(isReading);
    }
  }

  private static void awaitWhile(BooleanSupplier isReading) {
    long start = System.nanoTime();
    while (isReading.getAsBoolean()) {
      if (System.nanoTime() - start > PATIENCE.toNanos()) {
        throw unfinishedRead("it did not end within " + PATIENCE.toSeconds() + " seconds");
      }
      LockSupport.parkNanos(POLL_NANOSECONDS);
    }
  }

  private static OpenCLException unfinishedRead(String detail) {
    return Errors.invalidArgument(
        "an asynchronous read is still filling the host memory, and "
            + detail
            + "; await its event first");
  }

  /** Enqueues a marker, or the like, that ends when a command with this wait list could begin. */
  private static Event marker(CommandQueue queue, Event[] waitFor) {
    if (!queue.properties().contains(CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE)) {
      return queue.markerAsync(waitFor);
    }
    // Here a marker with an empty wait list would wait for all earlier commands, and one with a
    // list may overtake a barrier. A tiny fill is ordered exactly as a transfer is.
    try (Context context = queue.context();
        Buffer unused = context.createBuffer(1)) {
      return queue.fillBufferAsync(unused, new byte[1], waitFor);
    }
  }

  /** A user event that holds an asynchronous command back until its stand-in is up to date. */
  static final class Gate implements Notifications.Receiver {
    private final StandIn standIn;
    private final Event turn;
    private final Event event;
    private boolean isInUse;

    Gate(CommandQueue queue, Event[] waitFor, StandIn standIn) {
      if (defersFlushes(queue)) {
        throw unfinishedRead("Oclgrind can't hold another asynchronous command back for it");
      }
      this.standIn = standIn;
      turn = marker(queue, waitFor);
      // A driver may end the commands of one flush together, so the marker needs its own.
      queue.flush();
      try (Context context = queue.context()) {
        event = context.createUserEvent();
      }
    }

    /**
     * The runtime's quirk {@code flush_blocks}: no queue is flushed while a user event is unset, so
     * the marker that opens the gate would never run.
     */
    private static boolean defersFlushes(CommandQueue queue) {
      try (Device device = queue.device()) {
        return device.platform().name().equals("Oclgrind");
      }
    }

    /** Returns the wait list with the gate at its end. */
    Event[] addTo(Event[] waitFor) {
      Event[] longer = waitFor == null ? new Event[1] : Arrays.copyOf(waitFor, waitFor.length + 1);
      longer[longer.length - 1] = event;
      return longer;
    }

    /** Has the gate opened when the marker ends. Called once the command has been enqueued. */
    void openInTurn() {
      try (Call call = Call.open()) {
        call.check(Abi.clf_event_set_callback(call.frame(), call.id(turn), call.token(this), 0));
      }
      isInUse = true;
    }

    /** A failed marker opens the gate too: the command has the same dependencies, and fails. */
    @Override
    public void notified(int status, String message) {
      try (event) {
        StagedReads.stopFollowing(standIn);
        event.setStatus(0);
      }
    }

    /** Closing a gate that was never opened fails its command, if there is one. */
    void closeUnlessInUse() {
      turn.close();
      if (!isInUse) {
        event.close();
      }
    }
  }
}
