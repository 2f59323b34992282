package org.clframe.test;

import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.clframe.AddressingMode;
import org.clframe.Buffer;
import org.clframe.ErrorCode;
import org.clframe.Event;
import org.clframe.FilterMode;
import org.clframe.Kernel;
import org.clframe.KernelValue;
import org.clframe.LocalMemory;
import org.clframe.Range;
import org.clframe.Sampler;
import org.clframe.abi.Frame;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.clframe.test.support.Fake;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ArgumentsTest extends DeviceTest {
  private static final Range ONE = Range.of(1);

  private static void refused(Executable launch, String... phrases) {
    Expect.failure(ErrorCode.INVALID_KERNEL_ARGUMENT, launch, phrases);
  }

  @Test
  void anErrorNamesTheKernelTheArgumentAndBothTypes() {
    Kernel add = kernel(ADD);
    Buffer a = keep(context.createBuffer(4));
    refused(
        () -> add.launch(queue, ONE, a, a, a, a), "kernel add, argument 3 (float scale)", "Buffer");
    refused(() -> add.launch(queue, ONE, a, a, a, "2"), "argument 3", "java.lang.String");
    refused(() -> add.launch(queue, ONE, new float[1], a, a, 2), "argument 0", "float[]");
    refused(() -> add.launch(queue, ONE, a, a, a), "kernel add", "4");
    refused(() -> add.setArgument(3, true), "argument 3", "Boolean");
    Expect.failure(ErrorCode.INVALID_ARGUMENT, () -> add.setArgument(-1, 1), "negative");
  }

  @Test
  void numbersAreConvertedWhereNothingIsLost() {
    Kernel add = kernel(ADD);
    Buffer in = keep(context.bufferFrom(ramp(4, 1)));
    Buffer out = keep(context.createBuffer(16));
    for (Object three : List.of(3, 3L, 3f, 3.0, (short) 3, (byte) 3, KernelValue.ofHalf(3))) {
      add.launch(queue, Range.of(4), in, in, out, 0);
      add.launch(queue, Range.of(4), in, in, out, three);
      assertArrayEquals(ramp(4, 6), floats(out), three.getClass().getName());
    }
    Kernel narrow = kernel("kernel void narrow(uchar value) {}");
    refused(() -> narrow.launch(queue, ONE, 256), "uchar");
    refused(() -> narrow.launch(queue, ONE, -1), "uchar");
    refused(() -> narrow.launch(queue, ONE, 1.5), "uchar");
  }

  @Tag("real")
  @OwnProcess("CLFRAME_CACHE=on")
  void aProgramFromTheCacheConvertsAndChecksLikeAFreshOne() {
    Buffer out = keep(context.createBuffer(4));
    for (int build = 0; build < 2; build++) {
      Kernel store = kernel("kernel void store(global float* x, float v) { *x = v; }");
      store.launch(queue, ONE, out, KernelValue.ofInt(2 + build));
      assertArrayEquals(new float[] {2 + build}, floats(out));
      refused(() -> store.launch(queue, ONE, out, out), "argument 1 (float v)");
    }
  }

  @Test
  @Tag("fake")
  void eachKindOfArgumentReachesTheDriver() {
    Sampler sampler = keep(context.createSampler(false, AddressingMode.NONE, FilterMode.NEAREST));
    kernel(
            "kernel void all(global int* none, local int* scratch, sampler_t sampler, half h,"
                + " ulong big, short3 vector, double real, global int* svm) {}")
        .launch(
            queue,
            ONE,
            null,
            new LocalMemory(64),
            sampler,
            1.5,
            KernelValue.ofUlong(-2),
            KernelValue.ofShort(1, 2, -1),
            2,
            keep(context.svmAlloc(8)));
    assertEquals(
        "null,local 64,sampler,003e,feffffffffffffff,01000200ffff0000,0000000000000040,svm",
        String.join(",", Fake.lines("arguments")));
    kernel("kernel void lone(global int* none) {}").launch(queue, ONE, (Object[]) null);
    assertEquals(List.of("null"), Fake.lines("arguments"));
  }

  @Test
  @Tag("fake")
  void aParameterOfUnknownTypeNeedsATypedValue() {
    Kernel kernel = kernel("typedef float real; kernel void opaque(real value) {}");
    refused(() -> kernel.launch(queue, ONE, 2), "real", "KernelValue.ofFloat");
    refused(() -> kernel.launch(queue, ONE, 2.0), "KernelValue.ofFloat");
    kernel.launch(queue, ONE, 2f);
    assertEquals(List.of("00000040"), Fake.lines("arguments"));
    kernel.launch(queue, ONE, KernelValue.ofUint(7));
    assertEquals(List.of("07000000"), Fake.lines("arguments"));
  }

  @Tag("fake")
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 24, 25, 70})
  void anyNumberOfArgumentsStaysRightOnceLaunchesAreHot(int count) {
    List<String> parameters = IntStream.range(0, count).mapToObj(i -> "ushort p" + i).toList();
    Kernel kernel = kernel("kernel void many(" + String.join(", ", parameters) + ") {}");
    for (int round = 0; round < 500; round++) {
      kernel.launch(queue, ONE, IntStream.range(round, round + count).boxed().toArray());
      assertEquals(
          IntStream.range(round, round + count)
              .mapToObj(value -> "%02x%02x".formatted(value & 0xFF, value >> 8))
              .toList(),
          Fake.lines("arguments"));
    }
  }

  @Test
  @Tag("real")
  void vectorsAndLocalMemoryReachARealKernel() {
    Buffer out = keep(context.createBuffer(16));
    kernel(
            """
            kernel void mix_up(global float4* out, float3 a, uchar16 b, long c, local float* shared) {
              shared[0] = c >> 32;
              *out = (float4)(a.x, a.z, b.sf, shared[0]);
            }
            """)
        .launch(
            queue,
            ONE,
            out,
            KernelValue.ofFloat(1, 2, 3),
            KernelValue.ofUchar(LongStream.range(240, 256).toArray()),
            5L << 32,
            new LocalMemory(4));
    assertArrayEquals(new float[] {1, 3, 255, 5}, floats(out));
  }

  @Test
  @Tag("real")
  void aRangeCarriesItsLocalSizeAndOffset() {
    Buffer out = keep(context.createBuffer(36));
    kernel(
            """
            kernel void shape(global int* out) {
              if (get_global_id(0) != 1 || get_global_id(1) != 2 || get_global_id(2) != 3) return;
              #define ALL(query) (int3)(query(0), query(1), query(2))
              vstore3(ALL(get_global_size), 0, out);
              vstore3(ALL(get_local_size), 1, out);
              vstore3(ALL(get_global_offset), 2, out);
            }
            """)
        .launch(queue, Range.of(8, 6, 4).withLocalSize(4, 3, 2).withOffset(1, 2, 3), out);
    assertArrayEquals(new int[] {8, 6, 4, 4, 3, 2, 1, 2, 3}, ints(out));
  }

  @Test
  void argumentsCanBeSetBeforeTheCommand() {
    Kernel add = kernel(ADD);
    Buffer data = keep(context.bufferFrom(ramp(4, 1)));
    add.setArguments(data, data, data, 1);
    add.setArgument(3, 5);
    queue.ndRangeKernel(add, new long[] {4});
    assertArrayEquals(ramp(4, 10), floats(data));
  }

  @Test
  void aLaunchWaitsForItsEvents() {
    Buffer data = keep(context.bufferFrom(ramp(4, 1)));
    Event gate = keep(context.createUserEvent());
    Event done =
        keep(kernel(ADD).launchAsync(queue, List.of(gate), Range.of(4), data, data, data, 1));
    assertTrue(done.commandExecutionStatus().value() > 0);
    gate.setStatus(0);
    done.await();
    assertArrayEquals(ramp(4, 2), floats(data));
  }

  @Tag("fake")
  @OwnProcess({"FAKE_OPENCL=noop", "-XX:TieredStopAtLevel=4", "-Xbatch"})
  void aCompiledLaunchAndAFrameMakeNoGarbage() {
    Kernel kernel = kernel("kernel void work(global int* a, int count, float scale, long seed) {}");
    Buffer buffer = keep(context.createBuffer(4));
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    // The JIT of JDK 22 keeps the Integer and the Long, which take 40 bytes.
    long allowed = 1000 + (Runtime.version().feature() < 25 ? 40 * 10_000 : 0);
    long bytes = Long.MAX_VALUE;
    for (int round = 0; round < 100 && bytes > allowed; round++) {
      bytes = -threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 10_000; i++) {
        launch(kernel, buffer, i);
        useFrame(i);
      }
      bytes += threads.getCurrentThreadAllocatedBytes();
    }
    assertTrue(bytes <= allowed, bytes + " bytes for 10,000 rounds");
  }

  private void launch(Kernel kernel, Buffer buffer, int i) {
    kernel.launch(queue, Range.of(64 + i), buffer, i, i * 0.5f, i * 3L);
  }

  private static void useFrame(int i) {
    try (Frame frame = Frame.open()) {
      frame.allocate(8, 8).set(JAVA_LONG, 0, i);
    }
  }
}
