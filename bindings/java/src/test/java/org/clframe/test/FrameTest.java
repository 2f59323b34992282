package org.clframe.test;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertInstanceOf;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import org.clframe.ErrorCode;
import org.clframe.OpenCLException;
import org.clframe.abi.Abi;
import org.clframe.abi.Frame;
import org.clframe.abi.clf_frame;
import org.clframe.abi.clf_span;
import org.clframe.test.support.Expect;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("fake")
class FrameTest {
  private record Block(MemorySegment memory, byte filling) {
    void check() {
      byte[] expected = new byte[(int) memory.byteSize()];
      Arrays.fill(expected, filling);
      assertEquals(-1, memory.mismatch(MemorySegment.ofArray(expected)));
    }
  }

  /** Where Java would allocate next, and where the runtime would. */
  @SuppressWarnings("restricted")
  private static List<Long> nextAddresses() {
    try (Frame frame = Frame.open()) {
      return List.of(
          frame.allocate(1).address(),
          clf_frame.cursor(frame.pointer().reinterpret(clf_frame.SIZE)));
    }
  }

  private static void nest(Random random, int depth) {
    try (Frame frame = Frame.open()) {
      List<Block> blocks = new ArrayList<>();
      for (int steps = random.nextInt(8); steps > 0; steps--) {
        if (depth < 6 && random.nextInt(3) == 0) {
          nest(random, depth + 1);
        } else {
          long size = random.nextLong(1L << random.nextInt(20));
          long alignment = 1L << random.nextInt(13);
          MemorySegment memory = frame.allocate(size, alignment);
          assertEquals(size, memory.byteSize());
          assertEquals(0, memory.address() % alignment);
          byte filling = (byte) random.nextInt();
          blocks.add(new Block(memory.fill(filling), filling));
        }
      }
      blocks.forEach(Block::check);
    }
  }

  @Test
  void randomNestedAllocationsAreAlignedSeparateAndAllFreed() {
    List<Long> start = nextAddresses();
    for (int seed = 0; seed < 300; seed++) {
      nest(new Random(seed), 0);
      assertEquals(start, nextAddresses(), "seed " + seed);
    }
  }

  @Test
  void impossibleRequestsAreRefusedAndTheFrameGoesOn() {
    try (Frame frame = Frame.open()) {
      assertThrows(IllegalArgumentException.class, () -> frame.allocate(-1));
      assertThrows(IllegalArgumentException.class, () -> frame.allocate(8, 0));
      assertThrows(IllegalArgumentException.class, () -> frame.allocate(8, 24));
      assertThrows(OpenCLException.class, () -> frame.allocate(Long.MAX_VALUE, 4096));
      assertThrows(OpenCLException.class, () -> frame.allocate(8, 1L << 62));
      assertEquals("still fine", frame.allocateFrom("still fine").getString(0));
    }
  }

  @Test
  void onlyTheInnermostFrameCanBeUsedOrClosed() {
    Frame outer = Frame.open();
    Frame inner = Frame.open();
    Expect.failure(ErrorCode.FRAME_ORDER, outer::close, "inside");
    Expect.failure(ErrorCode.FRAME_ORDER, () -> outer.allocate(1));
    inner.close();
    try (Frame next = Frame.open()) {
      inner.close();
      Expect.failure(ErrorCode.FRAME_ORDER, () -> inner.allocate(1), "closed");
      assertEquals(1, next.allocate(1).byteSize());
    }
    outer.close();
  }

  @Test
  void aFrameBelongsToItsThread() {
    try (Frame frame = Frame.open()) {
      CompletableFuture<?> use = CompletableFuture.runAsync(() -> frame.allocate(1));
      assertInstanceOf(
          WrongThreadException.class,
          assertThrows(CompletionException.class, use::join).getCause());
    }
  }

  @Test
  void aStaleSegmentOfAFreedChunkThrows() {
    MemorySegment stale;
    try (Frame frame = Frame.open()) {
      stale = frame.allocate(64 << 20);
    }
    assertThrows(IllegalStateException.class, () -> stale.get(JAVA_BYTE, 0));
  }

  @Test
  void flatFunctionsLeaveResultsAndErrorsInTheFrame() {
    try (Frame frame = Frame.open()) {
      MemorySegment list = clf_span.allocate(frame);
      frame.check(Abi.clf_platform_all(frame.pointer(), list));
      assertEquals(1, clf_span.count(list));
      Expect.failure(
          ErrorCode.INVALID_ARGUMENT,
          () -> frame.check(Abi.clf_command_queue_finish(frame.pointer(), 0x0400_0001_0000_1234L)));
    }
  }

  @Test
  void whatFlatFunctionsLeaveIsFreedWithTheFrame() {
    List<Long> start = nextAddresses();
    flatFunctionsLeaveResultsAndErrorsInTheFrame();
    assertEquals(start, nextAddresses());
  }

  @OwnProcess
  void aMillionVirtualThreadsShareAFewStacks() throws InterruptedException {
    int threads = 1_000_000;
    Set<Long> stacks = ConcurrentHashMap.newKeySet();
    AtomicInteger intact = new AtomicInteger();
    Semaphore running = new Semaphore(64);
    for (int i = 0; i < threads; i++) {
      int value = i;
      running.acquire();
      Thread.startVirtualThread(
          () -> {
            try (Frame frame = Frame.open()) {
              MemorySegment slot = frame.allocateFrom(JAVA_INT, value);
              stacks.add(frame.pointer().address());
              if (value % 1000 == 0) {
                Thread.yield();
              }
              intact.addAndGet(slot.get(JAVA_INT, 0) == value ? 1 : 0);
            } finally {
              running.release();
            }
          });
    }
    running.acquire(64);
    assertEquals(threads, intact.get());
    assertTrue(stacks.size() <= 64, stacks.size() + " stacks");
  }
}
