package org.clframe.test;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.RejectedExecutionException;
import org.clframe.Buffer;
import org.clframe.CommandQueue;
import org.clframe.Event;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;

/** The ways to learn that a command has ended, and to give up waiting for it. */
class WaitTest extends DeviceTest {
  private static final Duration FOREVER = ChronoUnit.FOREVER.getDuration();

  @OwnProcess
  void aReadThatNeverRanFailsEveryWaitAndLeavesTheArrayAlone() {
    Buffer buffer = keep(context.bufferFrom(ramp(4, 1)));
    float[] values = ramp(4, 7);
    Event gate = keep(context.createUserEvent());
    Event read = keep(queue.readBufferAsync(buffer, values, gate));
    CompletableFuture<Void> future = read.toFuture();
    CompletableFuture<Integer> called = new CompletableFuture<>();
    read.setCallback(called::complete);
    gate.setStatus(-5);

    Throwable cause = assertThrows(CompletionException.class, future::join).getCause();
    Expect.commandFailure(
        () -> {
          throw cause;
        });
    assertTrue(called.join() < 0);
    assertTrue(read.commandExecutionStatus().value() < 0);
    Expect.commandFailure(read::await);
    Expect.commandFailure(() -> read.await(FOREVER));
    Expect.commandFailure(() -> Event.awaitAll(read));
    assertArrayEquals(ramp(4, 7), values);
  }

  @Test
  void aTimeoutLeavesTheCommandRunning() throws InterruptedException {
    float[] values = new float[4];
    Event gate = keep(context.createUserEvent());
    Event read = keep(queue.readBufferAsync(keep(context.bufferFrom(ramp(4, 1))), values, gate));
    assertFalse(read.await(Duration.ZERO));
    assertFalse(read.await(FOREVER.negated()));
    long start = System.nanoTime();
    assertFalse(read.await(Duration.ofMillis(35)));
    assertTrue(System.nanoTime() - start >= 35_000_000);
    gate.setStatus(0);
    assertTrue(read.await(FOREVER));
    assertArrayEquals(ramp(4, 1), values);
  }

  /** Returns what the wait throws, and whether its thread is left interrupted. */
  private static List<Object> interrupt(Thread.Builder kind, Executable wait) throws Exception {
    FutureTask<List<Object>> task =
        new FutureTask<>(
            () -> List.of(assertThrows(Exception.class, wait).getClass(), Thread.interrupted()));
    Thread thread = kind.start(task);
    thread.join(20);
    thread.interrupt();
    return task.get();
  }

  @OwnProcess
  void anInterruptEndsAWaitButNotItsCommand() throws Exception {
    Event gate = keep(context.createUserEvent());
    for (Thread.Builder kind : List.of(Thread.ofPlatform(), Thread.ofVirtual())) {
      List<Object> cancelled = List.of(CancellationException.class, true);
      assertEquals(cancelled, interrupt(kind, gate::await));
      assertEquals(cancelled, interrupt(kind, () -> Event.awaitAll(gate, gate)));
      assertEquals(
          List.of(InterruptedException.class, false), interrupt(kind, () -> gate.await(FOREVER)));
    }
    gate.setStatus(0);
    Thread.currentThread().interrupt();
    gate.await();
    assertTrue(gate.await(FOREVER));
    assertTrue(Thread.interrupted());
  }

  @Test
  void aWaitEndsThoughAnotherQueueIsHeldBack() {
    CommandQueue held = keep(context.createCommandQueue());
    Event gate = keep(context.createUserEvent());
    keep(held.markerAsync(gate));
    float[] values = new float[4];
    keep(queue.readBufferAsync(keep(context.bufferFrom(ramp(4, 1))), values)).await();
    assertArrayEquals(ramp(4, 1), values);
    gate.setStatus(0);
    held.finish();
  }

  @Test
  void theExecutorCompletesTheFuture() throws InterruptedException {
    BlockingQueue<Runnable> tasks = new LinkedBlockingQueue<>();
    CompletableFuture<Thread> stage =
        keep(queue.markerAsync()).toFuture(tasks::add).thenApply(_ -> Thread.currentThread());
    Runnable task = tasks.take();
    assertFalse(stage.isDone());
    task.run();
    assertSame(Thread.currentThread(), stage.join());
  }

  @Test
  void anExecutorThatRefusesFailsTheFuture() {
    CompletableFuture<Void> future =
        keep(queue.markerAsync())
            .toFuture(
                _ -> {
                  throw new RejectedExecutionException();
                });
    assertInstanceOf(
        RejectedExecutionException.class,
        assertThrows(CompletionException.class, future::join).getCause());
  }

  @Test
  void aStageOnADirectExecutorMayWaitForAnotherFuture() {
    Event first = keep(context.createUserEvent());
    Event second = keep(context.createUserEvent());
    CompletableFuture<Void> inner = second.toFuture(Runnable::run);
    CompletableFuture<String> outer =
        first
            .toFuture(Runnable::run)
            .thenApply(
                _ -> {
                  second.setStatus(0);
                  return inner.thenApply(_ -> "both").join();
                });
    first.setStatus(0);
    assertEquals("both", outer.join());
  }
}
