package org.clframe.test;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertSame;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.clframe.Buffer;
import org.clframe.BuildStatus;
import org.clframe.CommandQueue;
import org.clframe.CommandQueueProperties;
import org.clframe.CommandType;
import org.clframe.Context;
import org.clframe.Event;
import org.clframe.EventProfile;
import org.clframe.OpenCLException;
import org.clframe.Program;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.clframe.test.support.Fake;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EventTest extends DeviceTest {
  @Test
  void aFutureCompletesWithItsCommandEvenIfAnotherIsCancelled() {
    Event gate = keep(context.createUserEvent());
    CompletableFuture<Void> future;
    try (Event marker = queue.markerAsync(gate)) {
      future = marker.toFuture();
      assertTrue(marker.toFuture().cancel(true));
    }
    assertFalse(future.isDone());
    gate.setStatus(0);
    assertEquals("done", future.thenApply(_ -> "done").join());
  }

  @Tag("fake")
  @ParameterizedTest
  @ValueSource(
      strings = {
        "callbacks early",
        "callbacks late",
        "callbacks never",
        "callbacks wrong-status",
        "run on-flush"
      })
  void futuresEndRightWhateverTheDriverDoesWithCallbacks(String behaviour) {
    Buffer buffer = keep(context.bufferFrom(ramp(4, 1)));
    Fake.say(behaviour);
    float[] values = new float[4];
    keep(queue.readBufferAsync(buffer, values)).toFuture().join();
    assertArrayEquals(ramp(4, 1), values);

    Fake.say("fail-command -5");
    CompletableFuture<Void> failed = keep(queue.readBufferAsync(buffer, values)).toFuture();
    Throwable cause = assertThrows(CompletionException.class, failed::join).getCause();
    assertEquals(-5, assertInstanceOf(OpenCLException.class, cause).commandStatus());
    assertArrayEquals(ramp(4, 1), values);
  }

  @OwnProcess
  void waitingOnAFailedCommandGivesItsStatusAndLetsGoOfItsMemory() {
    MemorySegment host = Arena.ofAuto().allocate(16);
    WeakReference<Object> scope = new WeakReference<>(host.scope());
    Event gate = keep(context.createUserEvent());
    Event read = keep(queue.readBufferAsync(keep(context.createBuffer(16)), host, gate));
    host = null;
    gate.setStatus(-42);
    OpenCLException failure = assertThrows(OpenCLException.class, read::await);
    assertTrue(failure.commandStatus() < 0);
    assertEquals(read.commandExecutionStatus().value(), failure.commandStatus());
    Expect.collected("the memory is let go", () -> scope.get() == null);
  }

  @OwnProcess
  void oneThreadServesManyCallbacksThoughOneThrowsAndOneBlocks() throws InterruptedException {
    List<Throwable> reported = new CopyOnWriteArrayList<>();
    Thread.setDefaultUncaughtExceptionHandler((_, thrown) -> reported.add(thrown));
    RuntimeException thrown = new RuntimeException("on purpose");
    Buffer buffer = keep(context.bufferFrom(ramp(4, 1)));
    float[] values = new float[4];
    Set<Thread> threads = ConcurrentHashMap.newKeySet();
    CountDownLatch remaining = new CountDownLatch(10_001);

    Event gate = keep(context.createUserEvent());
    gate.setCallback(
        _ -> {
          throw thrown;
        });
    gate.setCallback(
        _ -> {
          try (Event read = queue.readBufferAsync(buffer, values)) {
            CompletableFuture.allOf(read.toFuture()).join();
          }
          remaining.countDown();
        });
    for (int i = 0; i < 10_000; i++) {
      gate.setCallback(
          _ -> {
            threads.add(Thread.currentThread());
            remaining.countDown();
          });
    }
    gate.setStatus(0);
    remaining.await();
    Expect.eventually("the error is reported", () -> !reported.isEmpty());
    Thread.setDefaultUncaughtExceptionHandler(null);
    assertEquals(List.of(thrown), reported);
    assertEquals(1, threads.size());
    assertArrayEquals(ramp(4, 1), values);
  }

  @Test
  void buildsAndDestructorsCallClosures() throws InterruptedException {
    CountDownLatch built = new CountDownLatch(1);
    Program program = keep(context.createProgramWithSource(ADD));
    program.build("", null, built::countDown);
    built.await();
    assertSame(BuildStatus.SUCCESS, program.buildStatus());

    CountDownLatch destroyed = new CountDownLatch(1);
    try (Buffer buffer = context.createBuffer(4)) {
      buffer.setDestructorCallback(destroyed::countDown);
      assertEquals(1, destroyed.getCount());
    }
    destroyed.await();
  }

  @Test
  @Tag("fake")
  void aContextCallsItsClosureForEachErrorAndThenDropsIt() {
    List<String> messages = new CopyOnWriteArrayList<>();
    Consumer<String> callback = messages::add;
    WeakReference<Object> closure = new WeakReference<>(callback);
    try (Context _ = Context.create(device, null, callback)) {
      Fake.say("context-error über");
      Fake.say("context-error again");
      Expect.eventually("both arrive", () -> messages.equals(List.of("über", "again")));
    }
    callback = null;
    Expect.collected("the closure is dropped", () -> closure.get() == null);
  }

  @Test
  void profilingTimesAreOrderedDurations() {
    CommandQueue timed =
        keep(context.createCommandQueue(null, CommandQueueProperties.PROFILING_ENABLE));
    Event write = keep(timed.writeBufferAsync(keep(context.createBuffer(4096)), new byte[4096]));
    write.await();
    EventProfile profile = write.profile();
    assertEquals(Duration.ofNanos(write.profilingCommandEnd()), profile.end());
    assertFalse(profile.duration().isNegative());
    assertTrue(profile.queued().compareTo(profile.start()) <= 0);
    assertSame(CommandType.WRITE_BUFFER, write.commandType());
  }
}
