package org.clframe.test;

import static org.clframe.ElementType.FLOAT;
import static org.clframe.ElementType.LONG;
import static org.clframe.ElementType.UINT;
import static org.clframe.ElementType.ULONG;
import static org.clframe.ErrorCode.BUILD_PROGRAM_FAILURE;
import static org.clframe.ErrorCode.INVALID_ARGUMENT;
import static org.clframe.test.support.Expect.failure;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;

import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.clframe.DataType;
import org.clframe.DeviceArray;
import org.clframe.ElementType;
import org.clframe.Event;
import org.clframe.RandomSequence;
import org.clframe.SortedPairs;
import org.clframe.Struct;
import org.clframe.StructType;
import org.clframe.test.support.Child;
import org.clframe.test.support.DeviceTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Few element types occur, the same as in Rust's tests, since each takes kernels of its own. */
@Tag("real")
class AlgorithmsTest extends DeviceTest {
  /** Half of these are negative in Java, and the greatest on the device. */
  private static final int[] BITS = new Random(1).ints(777).toArray();

  private static final long[] UNSIGNED =
      Arrays.stream(BITS).mapToLong(Integer::toUnsignedLong).toArray();

  @Test
  void unsignedResultsHaveTheirValue() {
    DeviceArray<int[]> x = queue.arrayFrom(UINT, BITS);
    long greatest = Arrays.stream(UNSIGNED).max().orElseThrow();
    assertEquals(greatest, x.max());
    assertEquals(greatest, UNSIGNED[(int) x.argmax()]);
    assertArrayEquals(new long[] {x.argmax()}, x.argmaxOnDevice().read());
    assertEquals(BigInteger.valueOf(Arrays.stream(UNSIGNED).sum()), x.sum());
    assertEquals(
        BigInteger.TWO.pow(64).subtract(BigInteger.TWO),
        queue.arrayFrom(ULONG, new long[] {Long.MAX_VALUE, Long.MAX_VALUE}).sum());
  }

  @Test
  void runningSumsHaveTheWiderType() {
    DeviceArray<int[]> x = queue.arrayFrom(UINT, BITS);
    long[] expected = UNSIGNED.clone();
    Arrays.parallelPrefix(expected, Long::sum);
    assertArrayEquals(expected, x.cumsum().ofType(ULONG).read());
    assertArrayEquals(expected, x.cumsum(queue.createArray(ULONG, BITS.length)).read());
    failure(INVALID_ARGUMENT, () -> x.cumsum().ofType(LONG), "holds ulong, not long");
    failure(INVALID_ARGUMENT, () -> x.cumsum(queue.createArray(FLOAT, BITS.length)), "float");
  }

  @Test
  void floatsGiveFloats() {
    DeviceArray<float[]> x = queue.arrayFrom(ramp(100, 0.5f), 10, 10);
    assertEquals(2475f, x.sum());
    assertEquals(0f, x.slice(0, 0).sum());
    assertEquals(99 * 100 * 199 / 6 / 4f, x.dot(x));
    failure(INVALID_ARGUMENT, () -> x.slice(0, 0).min(), "empty");
  }

  @Test
  void aResultOnTheDeviceIsNotWaitedFor() {
    DeviceArray<float[]> x = queue.arrayFrom(ramp(100, 0.5f));
    Event gate = keep(context.createUserEvent());
    queue.barrier(gate);
    DeviceArray<?> sum = x.sumOnDevice();
    gate.setStatus(0);
    assertArrayEquals(new long[0], sum.shape());
    assertArrayEquals(new float[] {2475}, sum.ofType(FLOAT).read());
  }

  @Test
  void valuesMoveWithTheirKeys() {
    long[] order =
        IntStream.range(0, BITS.length)
            .boxed()
            .sorted(Comparator.comparingLong(i -> UNSIGNED[i]))
            .mapToLong(i -> i)
            .toArray();
    int[] sorted = Arrays.stream(order).mapToInt(i -> BITS[(int) i]).toArray();
    DeviceArray<int[]> keys = queue.arrayFrom(UINT, BITS);
    assertArrayEquals(sorted, keys.sorted().read());
    assertArrayEquals(order, keys.argsort().read());
    try (SortedPairs<int[], long[]> pairs = keys.sorted(queue.arrayFrom(UNSIGNED))) {
      assertArrayEquals(sorted, pairs.keys().read());
      assertArrayEquals(Arrays.stream(UNSIGNED).sorted().toArray(), pairs.values().read());
    }
  }

  @Test
  void structsTakeTheUsersOperator() {
    StructType span = StructType.of("Span", DataType.INT.named("low"), DataType.INT.named("high"));
    List<Struct> host = span.create(3);
    host.get(0).set("low", 3).set("high", 4);
    host.get(1).set("low", -1).set("high", 2);
    host.get(2).set("low", 0).set("high", 9);
    DeviceArray<List<Struct>> spans = queue.arrayFrom(ElementType.of(span), host);
    String join = "(Span){min(a.low, b.low), max(a.high, b.high)}";
    Struct all = spans.reduce(join).getFirst();
    assertEquals(List.of(-1L, 9L), List.of(all.getLong("low"), all.getLong("high")));
    assertEquals(4, spans.scan(join).read().get(1).getLong("high"));
  }

  @Test
  void expressionsTakeNamedOperands() {
    DeviceArray<float[]> x = queue.arrayFrom(new float[] {1, -2, 3});
    DeviceArray<float[]> y = queue.arrayFrom(new float[] {10, 20, 30});
    Map<String, Object> operands = Map.of("a", 2.0, "x", x, "y", y);
    float[] expected = {12, 16, 36};
    assertArrayEquals(expected, queue.elementwise("a * x + y", operands, FLOAT).read());
    assertArrayEquals(expected, queue.elementwise("a * x + y", operands).ofType(FLOAT).read());
    queue.elementwise("y += a * x", operands);
    assertArrayEquals(expected, y.read());
    assertArrayEquals(new float[] {1, 3}, x.select("x > limit", Map.of("limit", 0)).read());
    assertArrayEquals(
        new float[] {3}, x.select("x > limit", Map.of("limit", BigInteger.TWO)).read());
    assertArrayEquals(new long[] {1, -2, 3}, x.astype(LONG).read());
  }

  @Test
  void anIntegerOperandGivesItsBitsToUnsignedElementsOfItsWidth() {
    DeviceArray<byte[]> bytes = queue.arrayFrom(ElementType.UCHAR, new byte[] {(byte) 200, 1});
    assertArrayEquals(
        new byte[] {(byte) 200}, bytes.select("x > k", Map.of("k", (byte) 150)).read());
    assertArrayEquals(new byte[] {(byte) 200, 1}, bytes.select("x > k", Map.of("k", -106)).read());
    DeviceArray<long[]> longs = queue.arrayFrom(ElementType.ULONG, new long[] {-1, 1});
    Map<String, Object> operands = Map.of("x", longs, "k", -1L);
    assertArrayEquals(new long[] {1, 0}, queue.elementwise("x == k", operands, LONG).read());
  }

  @Test
  void badOperandsAreNamed() {
    DeviceArray<float[]> x = queue.arrayFrom(new float[] {1, -2, 3});
    failure(
        INVALID_ARGUMENT,
        () -> queue.elementwise("x + y", Map.of("x", x, "y", new float[3])),
        "elementwise: the operand y is a float[]");
    failure(BUILD_PROGRAM_FAILURE, () -> queue.elementwise("x + typo", Map.of("x", x)), "typo");
    assertThrows(NullPointerException.class, () -> x.astype(null));
  }

  @Test
  void aSeedGivesTheBitsThatItGivesInEveryLanguage() throws IOException {
    List<String> lines =
        Files.readAllLines(Child.REPOSITORY.resolve("tests/conformance/random.txt"));
    for (String line : lines.stream().filter(each -> !each.startsWith("#")).toList()) {
      String[] words = line.split(" +");
      long[] numbers =
          Arrays.stream(words)
              .skip(2)
              .mapToLong(each -> Long.parseUnsignedLong(each, 16))
              .toArray();
      RandomSequence sequence =
          (words[1].equals("normal")
                  ? RandomSequence.normal(numbers[0])
                  : RandomSequence.uniform(numbers[0]))
              .withStream(numbers[1])
              .withCounter(numbers[2]);
      int[] expected = Arrays.stream(numbers).skip(3).mapToInt(each -> (int) each).toArray();
      ElementType<?> type = words[0].equals("float") ? FLOAT : UINT;
      DeviceArray<?> drawn = queue.random(sequence, type, expected.length);
      assertArrayEquals(expected, drawn.view(UINT).read(), line);
      drawn.fill(0);
      queue.random(sequence, drawn);
      assertArrayEquals(expected, drawn.view(UINT).read(), line);
    }
  }
}
