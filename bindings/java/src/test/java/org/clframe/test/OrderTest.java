package org.clframe.test;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.clframe.Buffer;
import org.clframe.ChannelOrder;
import org.clframe.ChannelType;
import org.clframe.CommandQueue;
import org.clframe.CommandQueueProperties;
import org.clframe.ErrorCode;
import org.clframe.Event;
import org.clframe.HostMemory;
import org.clframe.Image;
import org.clframe.ImageDesc;
import org.clframe.ImageFormat;
import org.clframe.MapFlags;
import org.clframe.Mapping;
import org.clframe.MemObjectType;
import org.clframe.OpenCLException;
import org.clframe.SvmMemory;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.clframe.test.support.Fake;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Commands that share host memory must act as if the driver had used that memory itself. */
class OrderTest extends DeviceTest {
  private static final int[] VALUES = {1, 2, 3, 4};
  private static final long[] TWO_ROWS = {4, 2};
  private static final ImageFormat INTS =
      new ImageFormat(ChannelOrder.RGBA, ChannelType.UNSIGNED_INT8);

  private Buffer bufferOf(int... values) {
    return keep(context.bufferFrom(values));
  }

  /** The kinds of memory that an asynchronous read can't use in place. */
  private static void forEachStagedKind(int length, Consumer<MemorySegment> test) {
    try (Arena confined = Arena.ofConfined();
        Arena shared = Arena.ofShared()) {
      test.accept(MemorySegment.ofArray(new int[length]));
      test.accept(confined.allocate(JAVA_INT, length));
      test.accept(shared.allocate(JAVA_INT, length));
    }
  }

  /**
   * Runs blocking commands behind a read that has not ended. The fake driver makes sure of that,
   * and on a real one a large fill makes it likely. The right result does not depend on it.
   */
  private void behindASlowRead(Buffer from, MemorySegment host, Consumer<Event> commands) {
    if (isFake()) {
      Fake.say("run on-wait");
    }
    queue.fillBuffer(keep(context.createBuffer(8 << 20)), new byte[64]);
    commands.accept(keep(queue.readBufferAsync(from, host)));
    queue.finish();
  }

  /**
   * Enqueues commands behind a user event, sets it from this thread, and finishes. Returns false if
   * they were refused, which only a driver that runs commands inside a flush may cause.
   */
  private boolean ranBehindAGate(Consumer<Event> commands) {
    Event gate = keep(context.createUserEvent());
    try {
      commands.accept(gate);
      return true;
    } catch (OpenCLException refusal) {
      assertEquals("Oclgrind", device.platform().name(), refusal.getMessage());
      Expect.contains(refusal.getMessage(), "still filling", "await its event first");
      return false;
    } finally {
      gate.setStatus(0);
      queue.finish();
    }
  }

  @Test
  void everyWriteSendsWhatTheReadBeforeItBrought() {
    Buffer to = bufferOf(0);
    for (int round = 1; round <= 200; round++) {
      try (Buffer from = context.bufferFrom(new int[] {round})) {
        int[] between = {0};
        queue.readBufferAsync(from, between).close();
        if (round % 2 == 0) {
          queue.writeBuffer(to, between);
        } else {
          queue.writeBufferAsync(to, between).close();
        }
        assertEquals(round, ints(to)[0]);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 100_000})
  void aPlainWriteWaitsForTheReadOnItsQueueOrInItsWaitList(int length) {
    int[] values = IntStream.rangeClosed(1, length).toArray();
    Buffer from = bufferOf(values);
    CommandQueue other = keep(context.createCommandQueue());
    for (boolean onOther : List.of(false, true)) {
      forEachStagedKind(
          length,
          host -> {
            Buffer to = bufferOf(new int[length]);
            behindASlowRead(
                from,
                host,
                onOther
                    ? read -> other.writeBuffer(to, host, read)
                    : _ -> queue.writeBuffer(to, host));
            assertArrayEquals(values, ints(to));
          });
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {4, 100_000})
  void aNewBufferGetsWhatAnUnfinishedReadBrings(int length) {
    int[] values = IntStream.rangeClosed(1, length).toArray();
    forEachStagedKind(
        length,
        host -> {
          keep(queue.readBufferAsync(bufferOf(values), host));
          assertArrayEquals(values, ints(keep(context.bufferFrom(host))));
        });
  }

  @Test
  @Tag("fake")
  void aNewBufferIsRefusedRatherThanWaitForThisThreadsGate() {
    int[] host = new int[4];
    ranBehindAGate(
        gate -> {
          keep(queue.readBufferAsync(bufferOf(VALUES), host, gate));
          Expect.failure(
              ErrorCode.INVALID_ARGUMENT, () -> context.bufferFrom(host), "bufferFrom", "await");
        });
    assertArrayEquals(VALUES, host);
  }

  @Test
  void aPlainReadIsNotOverwrittenByTheReadBeforeIt() {
    forEachStagedKind(
        4,
        host -> {
          behindASlowRead(
              bufferOf(VALUES), host, _ -> queue.readBuffer(bufferOf(9, 9, 9, 9), host));
          assertArrayEquals(new int[] {9, 9, 9, 9}, host.toArray(JAVA_INT));
          host.fill((byte) 0);
          behindASlowRead(
              bufferOf(VALUES), host, _ -> queue.readBufferRect(bufferOf(0, 0), host, TWO_ROWS));
          assertArrayEquals(new int[] {0, 0, 3, 4}, host.toArray(JAVA_INT));
        });
  }

  @Test
  void anAsyncWriteGathersOverlappingReadsAndTheRestOfTheMemory() {
    forEachStagedKind(
        8,
        host -> {
          Buffer to = bufferOf(new int[7]);
          Buffer first = bufferOf(VALUES);
          Buffer second = bufferOf(5, 6);
          Buffer rows = bufferOf(7, 8);
          Buffer later = bufferOf(new int[8]);
          host.setAtIndex(JAVA_INT, 6, 9);
          if (ranBehindAGate(
              gate -> {
                keep(queue.readBufferAsync(first, host.asSlice(0, 16), gate));
                keep(queue.readBufferAsync(second, host.asSlice(12, 8)));
                keep(
                    queue.readBufferRectAsync(
                        rows, host.asSlice(20), TWO_ROWS, null, null, 0, 0, 8));
                keep(queue.writeBufferAsync(to, host.asSlice(4).asReadOnly()));
                keep(queue.readBufferAsync(later, host));
              })) {
            assertArrayEquals(new int[] {2, 3, 5, 6, 7, 9, 8}, ints(to));
            assertArrayEquals(new int[8], host.toArray(JAVA_INT));
          }
        });
  }

  @Test
  void aRectangleRestoresBytesThatTheReadBeforeItChanged() {
    forEachStagedKind(
        4,
        host -> {
          Buffer from = bufferOf(VALUES);
          Buffer zeros = bufferOf(0, 0);
          if (ranBehindAGate(
              gate -> {
                keep(queue.readBufferAsync(from, host, gate));
                keep(queue.readBufferRectAsync(zeros, host, TWO_ROWS, null, null, 0, 0, 8));
              })) {
            assertArrayEquals(new int[] {0, 2, 0, 4}, host.toArray(JAVA_INT));
          }
        });
  }

  @Test
  void theOrderHoldsAcrossQueuesViewsAndAClosedArena() {
    CommandQueue other = keep(context.createCommandQueue());
    Buffer from = bufferOf(VALUES);
    Buffer viaBuffer = bufferOf(0, 0);
    Buffer viaArena = bufferOf(new int[4]);
    int[] array = new int[4];
    if (ranBehindAGate(
        gate -> {
          Event read = keep(queue.readBufferAsync(from, array, gate));
          keep(other.writeBufferAsync(viaBuffer, IntBuffer.wrap(array, 1, 2), read));
          try (Arena arena = Arena.ofConfined()) {
            MemorySegment host = arena.allocate(16);
            keep(queue.readBufferAsync(from, host));
            keep(queue.writeBufferAsync(viaArena, host));
          }
        })) {
      other.finish();
      assertArrayEquals(new int[] {2, 3}, ints(viaBuffer));
      assertArrayEquals(VALUES, ints(viaArena));
    }
  }

  @Test
  void imagesAndSvmKeepTheOrderToo() {
    Image image = keep(context.createImage(INTS, new ImageDesc(MemObjectType.IMAGE2D, 2, 2)));
    Buffer to = bufferOf(new int[4]);
    int[] first = new int[4];
    int[] second = new int[4];
    keep(queue.readBufferAsync(bufferOf(VALUES), first));
    queue.writeImage(image, first);
    keep(queue.readImageAsync(image, second));
    if (hasSvm()) {
      SvmMemory svm = keep(context.svmAlloc(16));
      int[] third = new int[4];
      keep(queue.svmWriteAsync(svm, second));
      keep(queue.svmReadAsync(svm, third));
      second = third;
    }
    keep(queue.writeBufferRectAsync(to, second, new long[] {8, 2}));
    assertArrayEquals(VALUES, ints(to));
  }

  @Test
  void aWriteDoesNotWaitForAReadThatIsNotBeforeIt() {
    CommandQueue other = keep(context.createCommandQueue());
    Buffer from = bufferOf(VALUES);
    Buffer plain = bufferOf(new int[4]);
    Buffer async = bufferOf(new int[4]);
    int[] host = {5, 6, 7, 8};
    if (ranBehindAGate(
        gate -> {
          keep(queue.readBufferAsync(from, host, gate));
          other.writeBuffer(plain, host);
          keep(other.writeBufferAsync(async, host)).await();
        })) {
      assertArrayEquals(new int[] {5, 6, 7, 8}, ints(async));
    }
    assertArrayEquals(new int[] {5, 6, 7, 8}, ints(plain));
    assertArrayEquals(VALUES, host);
  }

  @Test
  void anOutOfOrderQueueKeepsTheOrderOfItsBarriers() {
    CommandQueueProperties unordered = CommandQueueProperties.OUT_OF_ORDER_EXEC_MODE_ENABLE;
    assumeTrue(device.queueOnHostProperties().contains(unordered));
    CommandQueue loose = keep(context.createCommandQueue(null, unordered));
    Buffer from = bufferOf(VALUES);
    Buffer to = bufferOf(new int[4]);
    int[] host = new int[4];
    if (ranBehindAGate(
        gate -> {
          keep(loose.readBufferAsync(from, host, gate));
          loose.barrier();
          keep(loose.writeBufferAsync(to, host));
        })) {
      loose.finish();
      assertArrayEquals(VALUES, ints(to));
    }
  }

  @Tag("fake")
  @OwnProcess
  void aRefusedOrFailedWriteLeavesNothingBehind() {
    Buffer small = bufferOf(7);
    int[] host = new int[4];
    Event gate = keep(context.createUserEvent());
    keep(queue.readBufferAsync(bufferOf(VALUES), host, gate));
    Expect.failure(ErrorCode.OUT_OF_BOUNDS, () -> queue.writeBufferAsync(small, host));
    Event write = keep(queue.writeBufferAsync(small, IntBuffer.wrap(host, 0, 1), gate));
    gate.setStatus(-5);
    Expect.commandFailure(write::await);
    closeAll();
    Expect.eventually("all is freed", () -> Fake.number("live") + HostMemory.totalSize() == 0);
  }

  @Test
  void finishCoversAnAsyncRead() {
    int[] values = new int[1 << 18];
    Buffer buffer = bufferOf(values);
    MemorySegment inPlace = Arena.ofAuto().allocate(JAVA_INT, values.length);
    for (int round = 1; round <= 20; round++) {
      int[] staged = new int[values.length];
      Arrays.fill(values, round);
      queue.writeBufferAsync(buffer, values).close();
      queue.readBufferAsync(buffer, staged).close();
      queue.readBufferAsync(buffer, inPlace).close();
      queue.finish();
      assertArrayEquals(values, inPlace.toArray(JAVA_INT));
      assertArrayEquals(values, staged);
    }
  }

  @Test
  void anotherQueueSeesTheBytesOfAClosedMapping() {
    CommandQueue other = keep(context.createCommandQueue());
    Image image = keep(context.createImage(INTS, new ImageDesc(MemObjectType.IMAGE2D, 512, 512)));
    byte[] expected = new byte[1 << 20];
    byte[] seen = new byte[expected.length];
    for (byte round = 1; round <= 30; round++) {
      try (Mapping mapping = queue.mapImage(image, MapFlags.WRITE)) {
        mapping.segment().fill(round);
      }
      other.readImage(image, seen);
      Arrays.fill(expected, round);
      assertArrayEquals(expected, seen);
    }
  }
}
