package org.clframe.test;

import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.nio.ShortBuffer;
import java.util.Arrays;
import java.util.Random;
import java.util.function.IntConsumer;
import org.clframe.Buffer;
import org.clframe.ChannelOrder;
import org.clframe.ChannelType;
import org.clframe.ErrorCode;
import org.clframe.Event;
import org.clframe.HostMemory;
import org.clframe.Image;
import org.clframe.ImageDesc;
import org.clframe.ImageFormat;
import org.clframe.MemObjectType;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.clframe.test.support.Fake;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Rectangles and image regions of Java arrays, of which only the rows that move are copied. */
class RowsTest extends DeviceTest {
  private static final int SIZE = 4096;
  private static final ImageFormat SHORTS =
      new ImageFormat(ChannelOrder.RGBA, ChannelType.UNSIGNED_INT16);

  private final Random random = new Random(12);

  /** A rectangle at a random place in host memory. */
  private record Rectangle(long[] region, long[] origin, long rowPitch, long slicePitch) {
    static Rectangle of(long[] region, Random random) {
      long rowPitch = region[0] + random.nextInt(3) * random.nextInt(5);
      long[] origin = random.longs(3, 0, 3).toArray();
      return new Rectangle(region, origin, rowPitch, rowPitch * (region[1] + random.nextInt(3)));
    }

    void forEachOffset(IntConsumer action) {
      for (long z = origin[2]; z < origin[2] + region[2]; z++) {
        for (long y = origin[1]; y < origin[1] + region[1]; y++) {
          for (long x = origin[0]; x < origin[0] + region[0]; x++) {
            action.accept((int) (z * slicePitch + y * rowPitch + x));
          }
        }
      }
    }

    byte[] gather(byte[] host) {
      byte[] packed = new byte[SIZE];
      int[] next = {0};
      forEachOffset(offset -> packed[next[0]++] = host[offset]);
      return packed;
    }

    void scatter(byte[] packed, byte[] host) {
      int[] next = {0};
      forEachOffset(offset -> host[offset] = packed[next[0]++]);
    }
  }

  private byte[] noise() {
    byte[] bytes = new byte[SIZE];
    random.nextBytes(bytes);
    return bytes;
  }

  @Test
  void aRectangleThatIsReadAndOneThatIsWrittenNextMoveExactlyTheirBytes() {
    for (int round = 0; round < 60; round++) {
      Rectangle in = Rectangle.of(random.longs(3, 1, 7).toArray(), random);
      Rectangle out = Rectangle.of(random.longs(3, 1, 7).toArray(), random);
      byte[] source = noise();
      byte[] array = noise();
      byte[] expected = array.clone();
      in.scatter(source, expected);
      MemorySegment host = MemorySegment.ofArray(array);
      try (Buffer from = context.bufferFrom(source);
          Buffer to = context.bufferFrom(new byte[SIZE])) {
        if (isFake()) {
          Fake.say("run on-wait");
        }
        if (round % 3 == 0) {
          queue.readBufferRect(
              from, host, in.region, null, in.origin, 0, 0, in.rowPitch, in.slicePitch);
        } else {
          keep(
              queue.readBufferRectAsync(
                  from, host, in.region, null, in.origin, 0, 0, in.rowPitch, in.slicePitch));
        }
        if (round % 2 == 0) {
          queue.writeBufferRect(
              to, host, out.region, null, out.origin, 0, 0, out.rowPitch, out.slicePitch);
        } else {
          if (isFake()) {
            Fake.say("run at-once");
          }
          keep(
              queue.writeBufferRectAsync(
                  to, host, out.region, null, out.origin, 0, 0, out.rowPitch, out.slicePitch));
        }
        byte[] written = new byte[SIZE];
        queue.readBuffer(to, written);
        assertArrayEquals(expected, array);
        assertArrayEquals(out.gather(expected), written);
      }
    }
  }

  @Test
  void anImageRegionKeepsTheGapsOfAnyKindOfArray() {
    Image image = keep(context.createImage(SHORTS, new ImageDesc(MemObjectType.IMAGE2D, 2, 2)));
    queue.writeImage(image, new short[] {1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15, 16});
    short[] column = {-1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1, -1};
    queue.readImage(image, MemorySegment.ofArray(column), new long[] {1, 0}, null, 16);
    assertArrayEquals(new short[] {5, 6, 7, 8, -1, -1, -1, -1, 13, 14, 15, 16, -1}, column);

    long[] firstColumn = {1, 2};
    keep(queue.writeImageAsync(image, MemorySegment.ofArray(column), null, firstColumn, 16));
    char[] all = new char[16];
    keep(queue.readImageAsync(image, all)).await();
    assertArrayEquals(new char[] {5, 6, 7, 8, 5, 6, 7, 8, 13, 14, 15, 16, 13, 14, 15, 16}, all);

    long[] pixels = {1, 2, 3, 4};
    queue.writeImage(image, pixels);
    ShortBuffer shorts = ShortBuffer.allocate(16);
    queue.readImage(image, shorts);
    assertEquals(4, shorts.get(12));
  }

  @Test
  void badPlacesInAnArrayAreStillRefused() {
    Buffer buffer = keep(context.createBuffer(SIZE));
    MemorySegment host = MemorySegment.ofArray(new double[8]);
    long[] region = {8, 2};
    Expect.failure(
        ErrorCode.OUT_OF_BOUNDS,
        () -> queue.readBufferRect(buffer, host, region, null, null, 0, 0, 57),
        "has 64 bytes",
        "needs 65");
    Expect.failure(
        ErrorCode.INVALID_ARGUMENT,
        () -> queue.readBufferRect(buffer, host, region, null, null, 0, 0, 4),
        "row pitch is 4");
    Expect.failure(
        ErrorCode.INVALID_ARGUMENT,
        () -> queue.readBufferRect(buffer, host, region, null, null, 0, 0, 8, -16),
        "hostSlicePitch is negative");
  }

  /** Reads whose rows the runtime can't tell: of a planar format, and with a needless pitch. */
  @Tag("fake")
  @Test
  void aReadWithUnknownRowsChangesOnlyTheBytesThatItWrites() {
    for (ChannelOrder order : new ChannelOrder[] {ChannelOrder.NV12_INTEL, ChannelOrder.R}) {
      ImageFormat format = new ImageFormat(order, ChannelType.UNORM_INT8);
      Image image = keep(context.createImage(format, new ImageDesc(MemObjectType.IMAGE2D, 2, 2)));
      queue.writeImage(image, new byte[] {1, 2, 3, 4, 0, 0});
      long slicePitch = order == ChannelOrder.R ? 8 : 0;
      byte[] array = new byte[16];
      MemorySegment host = MemorySegment.ofArray(array);
      Event gate = keep(context.createUserEvent());
      Event read = keep(queue.readImageAsync(image, host, null, null, 4, slicePitch, gate));
      Arrays.fill(array, 2, 4, (byte) 7);
      Arrays.fill(array, 6, 16, (byte) 8);
      // These two must see both the first read's bytes and the user's.
      Buffer copy = keep(context.createBuffer(array.length));
      keep(queue.writeBufferAsync(copy, array));
      keep(queue.readImageAsync(image, host.asSlice(6), null, null, 4, slicePitch));
      array[15] = 9;
      gate.setStatus(0);
      read.await();
      byte[] written = new byte[array.length];
      queue.readBuffer(copy, written);
      assertArrayEquals(new byte[] {1, 2, 7, 7, 3, 4, 1, 2, 8, 8, 3, 4, 8, 8, 8, 9}, array);
      assertArrayEquals(new byte[] {1, 2, 7, 7, 3, 4, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8}, written);

      // The second of two reads into the same memory puts back what the first has overwritten.
      Image blank = keep(context.createImage(format, new ImageDesc(MemObjectType.IMAGE2D, 2, 2)));
      queue.writeImage(blank, new byte[6]);
      Event later = keep(context.createUserEvent());
      keep(queue.readImageAsync(blank, host, null, null, 4, slicePitch, later));
      keep(queue.readImageAsync(image, host, null, null, 4, slicePitch));
      array[2] = 5;
      later.setStatus(0);
      queue.finish();
      assertArrayEquals(new byte[] {1, 2, 5, 7, 3, 4}, Arrays.copyOf(array, 6));

      byte[] blocking = {9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9, 9};
      queue.readImage(image, MemorySegment.ofArray(blocking), null, null, 4, slicePitch);
      assertArrayEquals(new byte[] {1, 2, 9, 9, 3, 4, 9, 9, 9, 9, 9, 9}, blocking);
    }
  }

  @Tag("fake")
  @OwnProcess
  void twoCornersOfALargeArrayNeedNoLargeCopy() {
    int[] array = new int[8 << 20];
    long[] corners = {4, 2};
    long pitch = 4L * array.length - 4;
    MemorySegment host = MemorySegment.ofArray(array);
    Buffer buffer = keep(context.bufferFrom(new int[] {7, 8}));
    Event gate = keep(context.createUserEvent());
    Event read =
        keep(queue.readBufferRectAsync(buffer, host, corners, null, null, 0, 0, pitch, 0, gate));
    assertTrue(HostMemory.totalSize() < SIZE);
    gate.setStatus(0);
    read.await();
    assertEquals(7, array[0]);
    assertEquals(8, array[array.length - 1]);
  }
}
