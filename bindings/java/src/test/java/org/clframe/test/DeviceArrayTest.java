package org.clframe.test;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.clframe.ElementType.FLOAT;
import static org.clframe.ElementType.INT;
import static org.clframe.ElementType.UCHAR;
import static org.clframe.ElementType.UINT;
import static org.clframe.ErrorCode.INVALID_ARGUMENT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.nio.ShortBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.clframe.ArrayMapping;
import org.clframe.Buffer;
import org.clframe.BufferPool;
import org.clframe.CommandQueue;
import org.clframe.DataType;
import org.clframe.DeviceArray;
import org.clframe.ElementType;
import org.clframe.ErrorCode;
import org.clframe.Event;
import org.clframe.KernelValue;
import org.clframe.MapFlags;
import org.clframe.MemFlags;
import org.clframe.OpenCLException;
import org.clframe.Range;
import org.clframe.Struct;
import org.clframe.StructType;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.clframe.test.support.Fake;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DeviceArrayTest extends DeviceTest {
  static final List<ElementType<?>> SCALARS =
      List.of(
          ElementType.CHAR,
          UCHAR,
          ElementType.SHORT,
          ElementType.USHORT,
          INT,
          UINT,
          ElementType.LONG,
          ElementType.ULONG,
          ElementType.HALF,
          FLOAT,
          ElementType.DOUBLE);

  private static final List<ByteOrder> ORDERS =
      List.of(ByteOrder.LITTLE_ENDIAN, ByteOrder.BIG_ENDIAN);

  private final Random random = new Random(11);

  private static long product(long[] shape) {
    return Arrays.stream(shape).reduce(1, Math::multiplyExact);
  }

  @Test
  void everyPrimitiveArrayKeepsItsTypeAndValues() {
    List<DeviceArray<?>> arrays =
        List.of(
            queue.arrayFrom(new byte[] {-1, 2}),
            queue.arrayFrom(new char[] {0xFFFF, 2}),
            queue.arrayFrom(new short[] {-1, 2}),
            queue.arrayFrom(new int[] {-1, 2}),
            queue.arrayFrom(new long[] {-1, 2}),
            queue.arrayFrom(new float[] {-1, 2}),
            queue.arrayFrom(new double[] {-1, 2}));
    arrays.forEach(this::keep);
    assertEquals(
        List.of("char", "ushort", "short", "int", "long", "float", "double"),
        arrays.stream().map(DeviceArray::typeName).toList());
    assertEquals(
        "[[-1, 2], [\uFFFF, \2], [-1, 2], [-1, 2], [-1, 2], [-1.0, 2.0], [-1.0, 2.0]]",
        Arrays.deepToString(arrays.stream().map(array -> array.read()).toArray()));
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 1000, 3_000_001})
  void arraysOfAnySizeGoBothWays(int length) {
    int[] values = random.ints(length).toArray();
    DeviceArray<int[]> array = keep(queue.arrayFrom(UINT, values));
    assertEquals(length, array.size());
    assertEquals(4L * length, array.byteSize());
    assertArrayEquals(values, keep(array.copy()).read());
    int[] others = random.ints(length).toArray();
    keep(array.writeAsync(others));
    keep(array.readAsync(values)).await();
    assertArrayEquals(others, values);
  }

  @Test
  void randomSlicesRowsShapesAndViewsCoverTheBytesThatArithmeticGives() {
    for (int round = 0; round < 150; round++) {
      ElementType<?> type = SCALARS.get(random.nextInt(SCALARS.size()));
      long[] shape = random.longs(1 + random.nextInt(3), round % 10 == 0 ? 0 : 1, 7).toArray();
      byte[] expected = new byte[(int) (product(shape) * type.size())];
      random.nextBytes(expected);
      DeviceArray<?> whole = keep(queue.arrayFrom(type, MemorySegment.ofArray(expected), shape));
      DeviceArray<?> part = whole;
      long offset = 0;
      for (int step = 0; step < 4 && shape.length > 0; step++) {
        long[] row = Arrays.copyOfRange(shape, 1, shape.length);
        long rowSize = product(row) * type.size();
        long start = random.nextLong(shape[0] + 1);
        int choice = random.nextInt(4);
        if (choice == 0 && start < shape[0]) {
          part = keep(part.at(start));
          offset += start * rowSize;
          shape = row;
        } else if (choice == 1) {
          shape = product(shape) % 2 == 0 ? new long[] {2, product(shape) / 2} : reversed(shape);
          part = keep(part.reshape(shape));
        } else if (choice == 2) {
          ElementType<?> other = SCALARS.get(random.nextInt(SCALARS.size()));
          long lastBytes = shape[shape.length - 1] * type.size();
          if (lastBytes % other.size() != 0) {
            DeviceArray<?> refusing = part;
            assertThrows(OpenCLException.class, () -> refusing.view(other));
            continue;
          }
          part = keep(part.view(other));
          shape[shape.length - 1] = lastBytes / other.size();
          type = other;
        } else {
          shape[0] = random.nextLong(shape[0] - start + 1);
          part = keep(part.slice(start, start + shape[0]));
          offset += start * rowSize;
        }
        assertArrayEquals(shape, part.shape());
        assertEquals(type, part.elementType());
      }
      int end = (int) (offset + product(shape) * type.size());
      assertArrayEquals(Arrays.copyOfRange(expected, (int) offset, end), bytesOf(part));
      part.fill(0);
      Arrays.fill(expected, (int) offset, end, (byte) 0);
      assertArrayEquals(expected, bytesOf(whole));
    }
  }

  private static long[] reversed(long[] shape) {
    long[] reversed = new long[shape.length];
    Arrays.setAll(reversed, i -> shape[shape.length - 1 - i]);
    return reversed;
  }

  private static byte[] bytesOf(DeviceArray<?> array) {
    byte[] bytes = new byte[(int) array.byteSize()];
    array.read(MemorySegment.ofArray(bytes));
    return bytes;
  }

  /** Heap and direct buffers of either order, whose position is not 0, and whose limit is early. */
  private List<ByteBuffer> windows(int size) {
    List<ByteBuffer> windows = new ArrayList<>();
    for (ByteOrder order : ORDERS) {
      byte[] noise = new byte[size + 24];
      random.nextBytes(noise);
      for (ByteBuffer bytes :
          List.of(ByteBuffer.wrap(noise), ByteBuffer.allocateDirect(noise.length).put(noise))) {
        windows.add(bytes.order(order).limit(size + 8).position(8));
      }
    }
    return windows;
  }

  @ParameterizedTest
  @ValueSource(ints = {24, 80_000})
  void nioBuffersGiveAndGetTheNumbersThatTheirOwnMethodsSee(int size) {
    for (ByteBuffer from : windows(size)) {
      ShortBuffer shorts = from.asShortBuffer().position(1).asReadOnlyBuffer();
      assertEquals(shorts, ShortBuffer.wrap(keep(queue.arrayFrom(shorts)).read()));
      DoubleBuffer doubles = from.asDoubleBuffer();
      assertEquals(doubles, DoubleBuffer.wrap(keep(queue.arrayFrom(doubles)).read()));
      IntBuffer ints = from.asIntBuffer();
      DeviceArray<int[]> array = keep(queue.arrayFrom(UINT, from));
      assertEquals(ints, IntBuffer.wrap(array.read()));
      for (ByteBuffer to : windows(size)) {
        long before = to.getLong(0);
        array.fill(0);
        array.write(ints);
        keep(array.readAsync(to.asIntBuffer())).await();
        assertEquals(ints, to.asIntBuffer());
        array.fill(7);
        array.read(to);
        assertEquals(7, to.getInt(size + 4));
        keep(array.writeAsync(ints));
        assertEquals(ints, IntBuffer.wrap(array.read()));
        assertEquals(before, to.getLong(0));
        assertEquals(8, to.position());
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aWriteSendsWhatTheReadBeforeItBringsInEitherByteOrder(boolean isDirect) {
    DeviceArray<int[]> from = keep(queue.arrayFrom(new int[] {0x01020304, 5}));
    for (ByteOrder in : ORDERS) {
      for (ByteOrder out : ORDERS) {
        DeviceArray<int[]> plain = keep(queue.zeros(INT, 2));
        DeviceArray<int[]> async = keep(queue.zeros(INT, 2));
        ByteBuffer first = isDirect ? ByteBuffer.allocateDirect(8) : ByteBuffer.allocate(8);
        ByteBuffer second = isDirect ? ByteBuffer.allocateDirect(8) : ByteBuffer.allocate(8);
        if (isFake()) {
          Fake.say("run on-wait");
        }
        keep(from.readAsync(first.order(in)));
        plain.write(first.order(out));
        if (isFake()) {
          Fake.say("hold; run at-once");
        }
        keep(from.readAsync(second.order(in)));
        keep(async.writeAsync(second.order(out)));
        if (isFake()) {
          Fake.say("resume");
        }
        int[] expected = in == out ? from.read() : new int[] {0x04030201, 0x05000000};
        assertArrayEquals(expected, plain.read());
        assertArrayEquals(expected, async.read());
      }
    }
  }

  @Test
  void aWrongHostIsRefusedAndChangesNothing() {
    DeviceArray<float[]> array = keep(queue.arrayFrom(new float[] {1, 2}));
    Expect.failure(
        INVALID_ARGUMENT, () -> array.write(IntBuffer.allocate(2)), "float", "IntBuffer");
    Expect.failure(
        INVALID_ARGUMENT,
        () -> array.read(FloatBuffer.allocate(2).asReadOnlyBuffer()),
        "read-only");
    assertThrows(OpenCLException.class, () -> array.write(new float[3]));
    assertThrows(OpenCLException.class, () -> array.write(new float[100_000]));
    assertThrows(OpenCLException.class, () -> queue.arrayFrom(new float[100_000], 3, 3));
    Expect.failure(INVALID_ARGUMENT, () -> queue.zeros(FLOAT, 2, -1), "shape is negative");
    Expect.failure(
        INVALID_ARGUMENT, () -> queue.arrayFrom(FLOAT.vector(3), new float[6]), "room of four");
    Expect.failure(INVALID_ARGUMENT, () -> array.fill("1"), "String");
    assertThrows(IllegalArgumentException.class, () -> ElementType.COMPLEX_FLOAT.vector(2));
    assertThrows(IllegalArgumentException.class, () -> ElementType.BOOL.vector(2));
    assertArrayEquals(new float[] {1, 2}, array.read());
  }

  @Test
  void aFillConvertsItsValueToTheElementType() {
    assertArrayEquals(new float[] {1, 1}, keep(queue.full(FLOAT, 1, 2)).read());
    assertArrayEquals(new int[] {0xFF00FF00}, keep(queue.full(UINT, 0xFF00FF00)).read());
    assertArrayEquals(new byte[] {-56}, keep(queue.full(UCHAR, 200, 1)).read());
    assertArrayEquals(new byte[] {1}, keep(queue.full(ElementType.BOOL, true)).read());
    assertArrayEquals(
        new short[] {Float.floatToFloat16(0.1f)}, keep(queue.full(ElementType.HALF, 0.1)).read());
    assertArrayEquals(new double[] {2, 0}, keep(queue.full(ElementType.COMPLEX_DOUBLE, 2)).read());
    DeviceArray<float[]> pairs = keep(queue.createArray(FLOAT.vector(2), 2));
    keep(pairs.fillAsync(KernelValue.ofInt(3, 4))).await();
    assertArrayEquals(new float[] {3, 4, 3, 4}, pairs.read());
    Expect.failure(INVALID_ARGUMENT, () -> queue.full(UINT, -1L, 1), "out of range");
    Expect.failure(INVALID_ARGUMENT, () -> queue.full(UCHAR, 256, 1), "out of range");
    Expect.failure(INVALID_ARGUMENT, () -> queue.full(INT, 2.5, 1), "2.5");
  }

  @Test
  void structsMoveAsLists() {
    StructType body =
        StructType.of("Body", DataType.FLOAT.array(2).named("at"), DataType.INT.named("tag"));
    Struct one = body.create().set("at", 1.5, 2.5).set("tag", 1);
    Struct two = body.create().set("tag", 2);
    DeviceArray<List<Struct>> bodies =
        keep(queue.arrayFrom(ElementType.of(body), List.of(one, two, two)));
    keep(bodies.slice(2)).fill(one);
    assertEquals(List.of(1L, 2L, 1L), bodies.read().stream().map(it -> it.getLong("tag")).toList());
    List<Struct> host = body.create(3);
    keep(bodies.readAsync(host)).await();
    assertEquals(2.5, host.get(2).getDouble("at", 1));
    Expect.failure(INVALID_ARGUMENT, () -> bodies.read(List.of(one, one, one)), "create(count)");
    Expect.failure(INVALID_ARGUMENT, () -> bodies.write(ByteBuffer.allocate(36)), "byte order");
    Struct other = StructType.of("Wide", DataType.INT.array(3).named("all")).create();
    Expect.failure(INVALID_ARGUMENT, () -> bodies.write(List.of(one, other, one)), "Wide", "Body");
  }

  @Test
  void anArrayGoesWhereverABufferGoes() {
    DeviceArray<float[]> a = keep(queue.arrayFrom(new float[] {1, 2}));
    Buffer buffer = keep(context.createBuffer(12));
    queue.fillBuffer(buffer, KernelValue.ofFloat(9));
    queue.copyBuffer(a, buffer);
    queue.migrateMemObjects(List.of(a, buffer));
    assertArrayEquals(new float[] {1, 2, 9}, keep(buffer.asArray(queue, FLOAT)).read());
    DeviceArray<float[]> b = keep(buffer.asArray(queue, FLOAT, 2));
    assertArrayEquals(new float[] {9}, keep(buffer.asArray(queue, FLOAT, new long[0], 8)).read());
    DeviceArray<float[]> out = keep(queue.createArray(FLOAT, 2));
    kernel(ADD).launch(queue, Range.of(a.size()), a, b, out, 2);
    float[] host = new float[2];
    queue.readBuffer(out, host);
    assertArrayEquals(new float[] {4, 8}, host);
    b.copyFrom(out);
    assertArrayEquals(new float[] {4, 8, 9}, floats(buffer));
  }

  @Test
  void aFactoryTakesMemoryFromAPoolOrGivesItFlags() {
    BufferPool pool = keep(context.createBufferPool());
    for (int length : new int[] {5, 100_000}) {
      float[] values = ramp(length, 1);
      try (DeviceArray<float[]> pooled = queue.arrayFactory(pool).arrayFrom(values)) {
        assertArrayEquals(values, pooled.read());
      }
      DeviceArray<float[]> hidden =
          keep(queue.arrayFactory(MemFlags.HOST_NO_ACCESS).arrayFrom(values));
      assertTrue(keep(hidden.buffer()).flags().contains(MemFlags.HOST_NO_ACCESS));
      DeviceArray<float[]> seen = keep(queue.createArray(FLOAT, length));
      seen.copyFrom(hidden);
      assertArrayEquals(values, seen.read());
    }
    Expect.eventually("the pool has its memory back", () -> pool.idleSize() >= 400_000);
  }

  @Test
  void anArrayOutlivesTheObjectOfItsQueue() {
    CommandQueue own = context.createCommandQueue();
    DeviceArray<int[]> array = keep(own.arrayFrom(new int[] {1, 2}));
    own.close();
    int[] host = new int[2];
    Event read = keep(array.readAsync(host));
    array.write(host);
    read.await();
    assertArrayEquals(new int[] {1, 2}, keep(array.withQueue(queue)).read());
  }

  @Test
  void aMappingHasTheTypeAndTheShape() {
    DeviceArray<float[]> array = keep(queue.arrayFrom(FLOAT.vector(2), ramp(12, 1), 2, 3));
    ArrayMapping<float[]> mapped = array.map();
    assertArrayEquals(new long[] {2, 3}, mapped.shape());
    assertEquals(mapped.layout().byteSize(), mapped.confinedSegment().byteSize());
    assertEquals(9, mapped.getDouble(1, 1, 1));
    assertThrows(IndexOutOfBoundsException.class, () -> mapped.getDouble(0, 3, 0));
    assertThrows(IllegalArgumentException.class, () -> mapped.getDouble(1, 1));
    mapped.copyFrom(ramp(12, 2));
    mapped.setLong(-1, 0, 2, 0);
    assertEquals(-1, mapped.segment().getAtIndex(JAVA_FLOAT, 4));
    float[] expected = mapped.toArray();
    mapped.close();
    Expect.failure(ErrorCode.CLOSED_OBJECT, () -> mapped.getDouble(0, 0, 0));
    assertArrayEquals(new float[] {0, 2, 4, 6, -1, 10, 12, 14, 16, 18, 20, 22}, expected);
    assertArrayEquals(expected, array.read());
    try (ArrayMapping<byte[]> bytes = keep(queue.full(UCHAR, 200, 2)).mapAsync(MapFlags.READ)) {
      assertEquals(200, bytes.getLong(1));
      Expect.failure(INVALID_ARGUMENT, () -> bytes.setLong(1, 1), "not mapped for writing");
    }
    try (ArrayMapping<int[]> empty = keep(queue.zeros(INT, 0, 3)).map()) {
      assertEquals(0, empty.toArray().length);
    }
  }

  @Test
  void itsTextHasTheTypeAndTheShape() {
    DeviceArray<float[]> array = queue.zeros(FLOAT.vector(4), 2, 3);
    assertEquals("DeviceArray[float4, shape [2, 3]]", array.toString());
    array.close();
    assertEquals("DeviceArray[closed]", array.toString());
  }

  @Test
  @Tag("fake")
  void sizesHave64Bits() {
    DeviceArray<byte[]> huge = keep(queue.createArray(UCHAR, 3, 1L << 31));
    assertEquals(3L << 31, huge.size());
    DeviceArray<byte[]> tail = keep(keep(huge.at(2)).slice((1L << 31) - 1));
    tail.fill(7);
    MemorySegment last = MemorySegment.ofArray(new byte[1]);
    queue.readBuffer(huge, last, (3L << 31) - 1);
    assertEquals(7, last.get(JAVA_BYTE, 0));
    Expect.failure(INVALID_ARGUMENT, huge::read, "too many for a Java array");
  }
}
