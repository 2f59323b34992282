package org.clframe;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executor;
import java.util.concurrent.ForkJoinPool;
import org.clframe.abi.Abi;
import org.clframe.internal.Daemons;
import org.clframe.internal.Notifications;
import org.clframe.internal.StagedReads;

/** The hand-written part of {@link Event}. */
abstract class EventCore extends OpenCLObject {
  /** The token that keeps the host memory of the command alive, or 0 if it has none. */
  long loan;

  EventCore(long id) {
    super(id);
  }

  /**
   * Waits until the command has ended, or the time has run out. A timeout or an interrupt leaves
   * the command running. A timeout of zero or less only asks.
   *
   * @return whether the command has completed
   * @throws InterruptedException if this thread is interrupted while the command has not ended
   * @throws OpenCLException if the command has failed
   */
  public boolean await(Duration timeout) throws InterruptedException {
    return Waits.await(this, Checks.given(timeout, "timeout"));
  }

  /**
   * Flushes, and gives a new future that completes when the command does, or fails with its {@link
   * OpenCLException}. Cancelling the future, or closing this event, leaves the command running.
   * Stages that depend on the future run in the common pool, or on a thread that waits for it.
   *
   * @throws OpenCLException if this thread has yet to await a read into a confined arena
   */
  public CompletableFuture<Void> toFuture() {
    StagedReads.checkNotifiable(id);
    CompletableFuture<Void> future = new Completion();
    if (Waits.isSeenToComplete(this, false)) {
      complete(future, 0);
    } else {
      completeLater(future, ForkJoinPool.commonPool(), Runnable::run);
    }
    return future;
  }

  /**
   * A future whose waiter first watches the command for a moment. The notification passes through
   * three other threads, which takes longer than a short command does.
   */
  private final class Completion extends CompletableFuture<Void> {
    @Override
    public Void join() {
      watch();
      return super.join();
    }

    @Override
    public Void get() throws InterruptedException, ExecutionException {
      watch();
      return super.get();
    }

    private void watch() {
      Thread thread = Thread.currentThread();
      if (!isDone()
          && !thread.isVirtual()
          && !thread.isInterrupted()
          && Waits.isSeenToComplete(EventCore.this, true)) {
        EventCore.this.complete(this, 0);
      }
    }
  }

  /**
   * As {@link #toFuture()}, but the executor completes the future, and so runs the stages that
   * depend on it by then. If the executor refuses, the future fails with its exception.
   */
  public CompletableFuture<Void> toFuture(Executor executor) {
    Checks.given(executor, "executor");
    StagedReads.checkNotifiable(id);
    CompletableFuture<Void> future = new CompletableFuture<>();
    completeLater(future, Daemons.HELPERS, executor);
    return future;
  }

  /**
   * The user's executor may block, or run a task on the thread that submits it. So the notification
   * thread hands over to {@code courier}, which never does either, and that calls the executor.
   */
  private void completeLater(CompletableFuture<Void> future, Executor courier, Executor executor) {
    Notifications.Receiver receiver =
        new Notifications.Receiver() {
          @Override
          public void notified(int status, String message) {
            courier.execute(() -> completeOn(executor, future, status));
          }
        };
    try (Call call = Call.open()) {
      call.check(Abi.clf_event_set_callback(call.frame(), call.id(this), call.token(receiver), 0));
    }
  }

  private void completeOn(Executor executor, CompletableFuture<Void> future, int status) {
    try {
      executor.execute(() -> complete(future, status));
    } catch (RuntimeException | Error refusal) {
      future.completeExceptionally(refusal);
    }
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

  /** Lets go of the host memory of the command, which the caller has seen end. */
  final void endLoan() {
    if (loan != 0) {
      Notifications.forget(loan);
    }
  }
}
