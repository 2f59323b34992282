package org.clframe.test;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;

import java.lang.foreign.MemorySegment;
import java.util.Arrays;
import org.clframe.Buffer;
import org.clframe.ErrorCode;
import org.clframe.HostMemory;
import org.clframe.Kernel;
import org.clframe.Mapping;
import org.clframe.Range;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.clframe.test.support.Fake;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LargeTest extends DeviceTest {
  private static final long BOUNDARY = 1L << 31;
  private static final long SIZE = BOUNDARY + 4096;

  @Tag("real")
  @OwnProcess({"POCL_MEMORY_LIMIT=16", "OCLGRIND_GLOBAL_MEM_SIZE=4000000000"})
  void moreThanTwoGibibytesAreWrittenRunMappedAndRead() {
    if (device.maxMemAllocSize() < SIZE) {
      Expect.failure(
          ErrorCode.INVALID_BUFFER_SIZE, () -> context.createBuffer(SIZE), Long.toString(SIZE));
      return;
    }
    HostMemory memory = keep(HostMemory.allocate(SIZE));
    MemorySegment host = memory.segment();
    host.set(JAVA_INT, BOUNDARY - 4, 20);
    host.set(JAVA_INT, BOUNDARY, 30);
    Buffer buffer = keep(context.createBuffer(SIZE));
    queue.writeBuffer(buffer, memory);
    kernel("kernel void twice(global int* data) { data[get_global_id(0)] *= 2; }")
        .launch(queue, Range.of(2048).withOffset(BOUNDARY / 4 - 1024), buffer);
    try (Mapping mapping = queue.mapBuffer(buffer)) {
      assertEquals(40, mapping.segment().get(JAVA_INT, BOUNDARY - 4));
      mapping.segment().set(JAVA_INT, BOUNDARY + 4, 7);
    }
    queue.readBuffer(buffer, memory);
    assertArrayEquals(new int[] {40, 60, 7}, host.asSlice(BOUNDARY - 4, 12).toArray(JAVA_INT));
  }

  @Tag("fake")
  @OwnProcess({"FAKE_OPENCL=discrete", "-Xmx4g"})
  void anArrayOfMoreThanTwoGibibytesGoesThroughInSteps() {
    long[] values = new long[(int) (SIZE / 8)];
    int at = (int) (BOUNDARY / 8);
    values[at - 1] = 20;
    values[at] = 30;
    Buffer buffer = keep(context.bufferFrom(values));
    queue.writeBuffer(buffer, new long[] {7}, BOUNDARY + 8);
    values[at - 1] = values[at] = 0;
    queue.readBuffer(buffer, values);
    assertArrayEquals(new long[] {20, 30, 7}, Arrays.copyOfRange(values, at - 1, at + 2));
  }

  @Test
  @Tag("fake")
  void sizesPastThirtyTwoBitsReachTheDriver() {
    Buffer buffer = keep(context.createBuffer(5L << 32));
    assertEquals(5L << 32, buffer.size());
    queue.writeBuffer(buffer, new int[] {42}, 1L << 34);
    int[] read = {-1};
    queue.readBuffer(buffer, read, 0);
    assertEquals(0, read[0]);
    queue.readBuffer(buffer, read, 1L << 34);
    assertEquals(42, read[0]);
    Kernel kernel = kernel("kernel void idle() {}");
    Fake.say("record");
    kernel.launch(queue, Range.of(3L << 32));
    Expect.contains(Fake.say("trace"), Long.toString(3L << 32));
  }
}
