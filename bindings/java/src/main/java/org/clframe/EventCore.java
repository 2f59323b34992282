package org.clframe;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinPool;
import org.clframe.abi.Abi;
import org.clframe.internal.Notifications;
import org.clframe.internal.StagedReads;

/** The hand-written part of {@link Event}. */
abstract class EventCore extends OpenCLObject {
  /** The token of the host memory that was lent to the command, or 0. */
  long loan;

  EventCore(long id) {
    super(id);
  }

  /**
   * Flushes, and gives a new future that completes when the command does, or fails with its {@link
   * OpenCLException}. Cancelling the future, or closing this event, leaves the command running.
   * Stages that depend on the future run in the common pool.
   *
   * @throws OpenCLException if this thread has yet to await a read into a confined arena
   */
  public CompletableFuture<Void> toFuture() {
    StagedReads.checkNotifiable(id);
    CompletableFuture<Void> future = new CompletableFuture<>();
    try (Call call = Call.open()) {
      long token =
          call.token(
              new Notifications.Receiver() {
                @Override
                public void notified(int status, String message) {
                  ForkJoinPool.commonPool().execute(() -> complete(future, status));
                }
              });
      call.check(Abi.clf_event_set_callback(call.frame(), call.id(this), token, 0));
    }
    return future;
  }

  private void complete(CompletableFuture<Void> future, int status) {
    endLoan();
    try (Call call = Call.open()) {
      call.checkAndSettle(status < 0 ? Abi.clf_event_describe_failure(call.frame(), status) : 0);
    } catch (RuntimeException | Error failure) {
      future.completeExceptionally(failure);
    }
    future.complete(null);
  }

  /** The times of a command that has completed, on a queue with profiling enabled. */
  public EventProfile profile() {
    Event event = (Event) this;
    return new EventProfile(
        Duration.ofNanos(event.profilingCommandQueued()),
        Duration.ofNanos(event.profilingCommandSubmit()),
        Duration.ofNanos(event.profilingCommandStart()),
        Duration.ofNanos(event.profilingCommandEnd()));
  }

  /** The command is known to have ended. */
  final void endLoan() {
    if (loan != 0) {
      Notifications.forget(loan);
    }
  }
}
