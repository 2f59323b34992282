package org.clframe.test;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.ref.WeakReference;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.FloatBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.clframe.Buffer;
import org.clframe.ChannelOrder;
import org.clframe.ChannelType;
import org.clframe.ErrorCode;
import org.clframe.Event;
import org.clframe.ExecutionStatus;
import org.clframe.HostMemory;
import org.clframe.Image;
import org.clframe.ImageDesc;
import org.clframe.ImageFormat;
import org.clframe.MapFlags;
import org.clframe.Mapping;
import org.clframe.MemFlags;
import org.clframe.MemObjectType;
import org.clframe.abi.Frame;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HostMemoryTest extends DeviceTest {
  private static final long[] TWO_BY_TWO = {8, 2};

  @ParameterizedTest
  @ValueSource(ints = {16, 100_000, 10_000_001})
  void arraysOfAnySizeGoBothWays(int length) {
    int[] values = new Random(length).ints(length).toArray();
    Buffer buffer = keep(context.bufferFrom(values, MemFlags.READ_WRITE));
    assertArrayEquals(values, ints(buffer));

    int[] tail = new Random(1).ints(length - 2).toArray();
    queue.writeBuffer(buffer, tail, 8);
    int[] read = new int[length - 1];
    queue.readBuffer(buffer, MemorySegment.ofArray(read), 8, 4L * tail.length);
    assertArrayEquals(Arrays.copyOf(tail, length - 1), read);
  }

  @OwnProcess("CLFRAME_STAGING=on")
  void arraysAndSegmentsGoThroughPinnedStaging() {
    arraysOfAnySizeGoBothWays(10_000_001);
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment sent = arena.allocateFrom(JAVA_FLOAT, ramp(10_000_001, 1));
      MemorySegment received = arena.allocate(sent.byteSize());
      queue.readBuffer(keep(context.bufferFrom(sent)), received);
      assertEquals(-1, sent.mismatch(received));
    }
  }

  @Test
  void everyKindOfHostMemoryCarriesTheSameBytes() {
    Buffer buffer = keep(context.bufferFrom(new long[] {0x4000_0000_3F80_0000L}));
    byte[] bytes = new byte[8];
    short[] shorts = new short[4];
    char[] chars = new char[4];
    double[] doubles = new double[1];
    ByteBuffer direct = ByteBuffer.allocateDirect(8).order(ByteOrder.nativeOrder());
    HostMemory pinned = keep(HostMemory.allocatePinned(context, 8));
    queue.readBuffer(buffer, bytes);
    queue.readBuffer(buffer, shorts);
    queue.readBuffer(buffer, chars);
    queue.readBuffer(buffer, doubles);
    queue.readBuffer(buffer, direct.asFloatBuffer());
    queue.readBuffer(buffer, pinned);
    assertEquals(0x40, bytes[7]);
    assertEquals(0x3F80, shorts[1]);
    assertEquals(0x4000, chars[3]);
    assertEquals(0x4000_0000_3F80_0000L, Double.doubleToRawLongBits(doubles[0]));
    assertEquals(2f, direct.getFloat(4));
    assertArrayEquals(new float[] {1, 2}, pinned.segment().toArray(JAVA_FLOAT));
    assertTrue(pinned.pinned());
  }

  @OwnProcess
  void readOnlySlicedAndHeapMemoryIsRightOrRefusedByName() {
    Buffer buffer = keep(context.bufferFrom(FloatBuffer.wrap(ramp(8, 1), 2, 3).asReadOnlyBuffer()));
    assertArrayEquals(new float[] {2, 3, 4}, floats(buffer));
    float[] target = new float[5];
    queue.readBuffer(buffer, MemorySegment.ofArray(target).asSlice(4, 12));
    assertArrayEquals(new float[] {0, 2, 3, 4, 0}, target);

    ErrorCode invalid = ErrorCode.INVALID_ARGUMENT;
    MemorySegment readOnly = Arena.ofAuto().allocate(12).asReadOnly();
    Expect.failure(invalid, () -> queue.readBuffer(buffer, readOnly), "readBuffer", "read-only");
    Expect.failure(invalid, () -> queue.readBufferAsync(buffer, readOnly), "read-only");
    Expect.failure(invalid, () -> queue.readBuffer(buffer, target, -4), "offset is negative");
    Expect.failure(invalid, () -> context.bufferUsing(MemorySegment.ofArray(target)), "heap");
    FloatBuffer swapped = ByteBuffer.allocateDirect(12).asFloatBuffer();
    Expect.failure(invalid, () -> queue.writeBuffer(buffer, swapped), "BIG_ENDIAN");
    MemorySegment stale;
    try (Arena arena = Arena.ofConfined();
        Frame frame = Frame.open()) {
      stale = arena.allocate(12);
      Expect.failure(invalid, () -> context.bufferUsing(stale), "can be closed");
      Expect.failure(invalid, () -> queue.readBufferAsync(buffer, frame.allocate(12)), "frame");
    }
    Expect.failure(invalid, () -> queue.writeBuffer(buffer, stale), "closed");
  }

  @OwnProcess
  void tooLittleMemoryIsAnErrorWithBothSizes() {
    ErrorCode bounds = ErrorCode.OUT_OF_BOUNDS;
    Buffer buffer = keep(context.createBuffer(1 << 20));
    for (MemorySegment host :
        List.of(
            Arena.ofAuto().allocate(100),
            MemorySegment.ofArray(new byte[100]),
            MemorySegment.ofArray(new byte[100_000]))) {
      String size = Long.toString(host.byteSize());
      Expect.failure(bounds, () -> queue.readBuffer(buffer, host, 0, 262144), size, "262144");
      Expect.failure(bounds, () -> queue.writeBufferAsync(buffer, host, 0, 262144), size, "262144");
      Expect.failure(bounds, () -> context.bufferFrom(host, null, 262144), size, "262144");
      long[] region = {512, 512};
      Expect.failure(bounds, () -> queue.readBufferRect(buffer, host, region), size, "262144");
      long[] huge = {1L << 32, 1L << 32};
      Expect.failure(bounds, () -> queue.writeBufferRect(buffer, host, huge));
      ImageFormat format = new ImageFormat(ChannelOrder.RGBA, ChannelType.UNORM_INT8);
      ImageDesc square = new ImageDesc(MemObjectType.IMAGE2D, 256, 256);
      Image image = keep(context.createImage(format, square));
      Expect.failure(bounds, () -> context.imageFrom(format, square, host), size, "262144");
      Expect.failure(bounds, () -> queue.readImageAsync(image, host), size, "262144");
    }
  }

  @Test
  void aStagedReadIsCopiedBackHoweverItsEndIsSeen() {
    Buffer buffer = keep(context.bufferFrom(ramp(64, 1)));
    List<Consumer<Event>> throughAnotherThread =
        List.of(
            event -> event.toFuture().join(),
            event -> CompletableFuture.runAsync(event::await).join(),
            event -> {
              CompletableFuture<Integer> called = new CompletableFuture<>();
              event.setCallback(called::complete);
              assertEquals(0, called.join());
            });
    List<Consumer<Event>> onThisThread =
        List.of(
            Event::await,
            Event::awaitAll,
            _ -> queue.finish(),
            _ -> keep(queue.markerAsync()).await(),
            event -> {
              queue.flush();
              Expect.eventually(
                  "it ended", () -> event.commandExecutionStatus() == ExecutionStatus.COMPLETE);
            });
    try (Arena confined = Arena.ofConfined();
        Arena shared = Arena.ofShared()) {
      for (List<Consumer<Event>> ways : List.of(onThisThread, throughAnotherThread)) {
        for (Consumer<Event> way : ways) {
          for (MemorySegment host :
              List.of(
                  (ways == onThisThread ? confined : Arena.ofAuto()).allocate(256),
                  shared.allocate(256),
                  MemorySegment.ofArray(new int[64]))) {
            way.accept(keep(queue.readBufferAsync(buffer, host)));
            assertArrayEquals(ramp(64, 1), host.toArray(JAVA_FLOAT));
          }
        }
      }
    }
  }

  @Test
  void aReadIntoAConfinedArenaEndsOnlyOnItsOwnThread() {
    Buffer buffer = keep(context.bufferFrom(ramp(64, 1)));
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment host = arena.allocate(256);
      Event read = keep(queue.readBufferAsync(buffer, host));
      Event later = keep(queue.markerAsync());
      ErrorCode invalid = ErrorCode.INVALID_ARGUMENT;
      Expect.failure(invalid, read::toFuture, "confined");
      Expect.failure(invalid, later::toFuture, "confined");
      Expect.failure(invalid, () -> read.setCallback(_ -> {}), "confined");
      CompletableFuture.runAsync(() -> Expect.failure(invalid, read::await, "confined")).join();
      read.await();
      assertArrayEquals(ramp(64, 1), host.toArray(JAVA_FLOAT));
      later.toFuture().join();
    }
  }

  @Test
  void stagedRectanglesChangeOnlyTheirOwnBytesAndInOrder() {
    Buffer ones = keep(context.bufferFrom(new int[] {1, 1, 1, 1}));
    Buffer zeros = keep(context.bufferFrom(new int[4]));
    int[] tiles = new int[14];
    MemorySegment host = MemorySegment.ofArray(tiles);
    Event gate = keep(context.createUserEvent());
    keep(queue.readBufferRectAsync(ones, host, TWO_BY_TWO, null, null, 0, 0, 28, gate));
    keep(queue.readBufferRectAsync(ones, host, TWO_BY_TWO, null, new long[] {8}, 0, 0, 28));
    keep(queue.readBufferRectAsync(zeros, host, TWO_BY_TWO, null, new long[] {4}, 0, 0, 28));
    tiles[6] = 9;
    gate.setStatus(0);
    queue.readBufferRect(ones, host, new long[] {4, 2}, null, new long[] {20}, 0, 0, 28);
    assertArrayEquals(new int[] {1, 0, 0, 1, 0, 1, 9, 1, 0, 0, 1, 0, 1, 0}, tiles);
  }

  @OwnProcess
  void memoryAndEventsMayBeDroppedDuringATransfer() {
    int length = 1 << 18;
    Buffer buffer = keep(context.createBuffer(16L * length));
    Event gate = keep(context.createUserEvent());
    queue.writeBufferAsync(buffer, ramp(length, 1), 0, gate);
    queue.writeBufferAsync(
        buffer, Arena.ofAuto().allocateFrom(JAVA_FLOAT, ramp(length, 1)), 4L * length);
    try (Arena arena = Arena.ofConfined();
        HostMemory memory = HostMemory.allocate(4L * length)) {
      queue.writeBufferAsync(buffer, arena.allocateFrom(JAVA_FLOAT, ramp(length, 1)), 8L * length);
      memory.segment().copyFrom(MemorySegment.ofArray(ramp(length, 1)));
      queue.writeBufferAsync(buffer, memory, 12L * length).close();
      queue.readBufferAsync(buffer, arena.allocate(4L * length));
      queue.readBufferAsync(buffer, memory);
    }
    queue.readBufferAsync(buffer, ByteBuffer.allocateDirect(4 * length));
    System.gc();
    gate.setStatus(0);
    float[] all = floats(buffer);
    for (int part = 0; part < 4; part++) {
      assertArrayEquals(
          ramp(length, 1), Arrays.copyOfRange(all, part * length, (part + 1) * length));
    }
    Expect.collected("the staging memory is freed", () -> HostMemory.totalSize() == 0);
  }

  @OwnProcess
  void memoryThatABufferUsesIsKeptUntilTheDriverIsDone() {
    MemorySegment host = Arena.ofAuto().allocateFrom(JAVA_FLOAT, ramp(1 << 18, 1));
    WeakReference<Object> scope = new WeakReference<>(host.scope());
    Buffer copy = keep(context.createBuffer(host.byteSize()));
    Event gate = keep(context.createUserEvent());
    try (Buffer user = context.bufferUsing(host)) {
      queue.copyBuffer(user, copy, gate);
    }
    host = null;
    System.gc();
    assertNotNull(scope.get());
    gate.setStatus(0);
    assertArrayEquals(ramp(1 << 18, 1), floats(copy));
    Expect.collected("the memory is let go", () -> scope.get() == null);
  }

  @OwnProcess
  void aMappingCannotBeTouchedOnceItIsUnmapped() {
    Buffer buffer = keep(context.bufferFrom(ramp(4, 1)));
    Mapping mapping = queue.mapBufferAsync(buffer);
    MemorySegment slice = mapping.segment().asSlice(4);
    ByteBuffer bytes = slice.asByteBuffer();
    slice.set(JAVA_FLOAT, 0, 9);
    keep(mapping.unmapAsync()).await();
    assertThrows(IllegalStateException.class, () -> slice.get(JAVA_FLOAT, 0));
    assertThrows(IllegalStateException.class, bytes::get);
    Expect.failure(ErrorCode.CLOSED_OBJECT, mapping::segment);
    Expect.failure(ErrorCode.CLOSED_OBJECT, mapping::unmap);
    assertArrayEquals(new float[] {0, 9, 2, 3}, floats(buffer));
    try (Mapping readOnly = queue.mapBuffer(buffer, MapFlags.READ)) {
      assertTrue(readOnly.segment().isReadOnly());
    }
  }

  @Test
  void aConfinedSegmentServesOneThreadUntilThatThreadCloses() {
    Buffer buffer = keep(context.bufferFrom(ramp(4, 1)));
    Mapping mapping = queue.mapBuffer(buffer);
    MemorySegment segment = mapping.confinedSegment();
    CompletableFuture.runAsync(
            () -> {
              assertThrows(WrongThreadException.class, () -> segment.get(JAVA_FLOAT, 0));
              Expect.failure(ErrorCode.INVALID_ARGUMENT, mapping::confinedSegment, "confined to");
              Expect.failure(ErrorCode.INVALID_ARGUMENT, mapping::close, "confined to");
              assertEquals(3, mapping.segment().getAtIndex(JAVA_FLOAT, 3));
            },
            task -> new Thread(task).start())
        .join();
    segment.set(JAVA_FLOAT, 0, 9);
    mapping.close();
    assertThrows(IllegalStateException.class, () -> segment.get(JAVA_FLOAT, 0));
    Expect.failure(ErrorCode.CLOSED_OBJECT, mapping::confinedSegment);
    assertArrayEquals(new float[] {9, 1, 2, 3}, floats(buffer));
  }

  @Test
  void anyThreadMayCloseOnceTheConfinedSegmentsThreadHasEnded() throws InterruptedException {
    Buffer buffer = keep(context.bufferFrom(ramp(2, 1)));
    try (Mapping mapping = queue.mapBuffer(buffer)) {
      Thread.ofPlatform().start(() -> mapping.confinedSegment().set(JAVA_FLOAT, 0, 9)).join();
    }
    assertArrayEquals(new float[] {9, 1}, floats(buffer));
  }

  @Tag("fake")
  @OwnProcess
  void hostMemoryLivesAsLongAsItsSlicesOrUntilItIsClosed() {
    MemorySegment slice = HostMemory.allocate(1 << 20).segment().asSlice(4096);
    HostMemory.allocate(1 << 16);
    Expect.collected("only the forgotten one is freed", () -> HostMemory.totalSize() == 1 << 20);
    assertEquals(0, slice.fill((byte) 1).address() % 4096);
    slice = null;
    Expect.collected("both are freed", () -> HostMemory.totalSize() == 0);

    HostMemory memory = HostMemory.allocate(64);
    MemorySegment segment = memory.segment();
    memory.close();
    memory.close();
    assertThrows(IllegalStateException.class, () -> segment.get(JAVA_BYTE, 0));
  }
}
