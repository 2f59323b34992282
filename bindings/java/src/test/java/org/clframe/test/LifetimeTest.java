package org.clframe.test;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static org.junit.jupiter.api.Assertions.assertArrayEquals;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotEquals;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.clframe.Buffer;
import org.clframe.BufferPool;
import org.clframe.CommandQueue;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.ErrorCode;
import org.clframe.Event;
import org.clframe.HostMemory;
import org.clframe.Kernel;
import org.clframe.MapFlags;
import org.clframe.Mapping;
import org.clframe.OpenCLException;
import org.clframe.Platform;
import org.clframe.Range;
import org.clframe.SvmMemory;
import org.clframe.test.support.DeviceTest;
import org.clframe.test.support.Expect;
import org.clframe.test.support.Fake;
import org.clframe.test.support.OwnProcess;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class LifetimeTest extends DeviceTest {
  @OwnProcess("FAKE_OPENCL=reuse-handles")
  void aClosedObjectIsAnErrorEvenOnceItsPlaceIsReused() {
    Buffer closed = context.createBuffer(16);
    closed.close();
    Buffer successor = keep(context.createBuffer(16));
    closed.close();
    Expect.failure(ErrorCode.CLOSED_OBJECT, closed::size);
    Expect.failure(ErrorCode.CLOSED_OBJECT, () -> queue.readBuffer(closed, new int[4]));
    assertNotEquals(closed, successor);
    assertEquals("Buffer[closed]", closed.toString());
    assertEquals("Buffer[16 bytes]", successor.toString());
  }

  @Test
  void aRememberedSizeEndsWithItsObject() {
    var array = queue.arrayFrom(new int[5]);
    Buffer buffer = context.createBuffer(16);
    Mapping mapping = queue.mapBuffer(buffer, MapFlags.READ);
    for (int time = 0; time < 2; time++) {
      assertEquals(5, array.size());
      assertEquals(20, array.byteSize());
      assertEquals(16, buffer.size());
      assertEquals(16, mapping.size());
    }
    mapping.unmap();
    Expect.failure(ErrorCode.CLOSED_OBJECT, mapping::size);
    buffer.close();
    Expect.failure(ErrorCode.CLOSED_OBJECT, buffer::size);
    array.close();
    Expect.failure(ErrorCode.CLOSED_OBJECT, array::size);
  }

  @Tag("fake")
  @OwnProcess
  void closingDuringAnotherThreadsCallLetsItComplete() {
    Buffer buffer = context.bufferFrom(ramp(4, 1));
    HostMemory memory = keep(HostMemory.allocate(16));
    Fake.say("hold");
    CompletableFuture<Void> read =
        CompletableFuture.runAsync(() -> queue.readBuffer(buffer, memory));
    Expect.eventually("the read has begun", () -> Fake.number("pending") == 1);
    buffer.close();
    queue.close();
    Expect.failure(ErrorCode.INVALID_ARGUMENT, memory::close, "another thread");
    Fake.say("resume");
    read.join();
    assertArrayEquals(ramp(4, 1), memory.segment().toArray(JAVA_FLOAT));
  }

  @OwnProcess("FAKE_OPENCL=platforms 2")
  void anObjectOfAnotherKindContextOrPlatformIsAnError() {
    Kernel add = kernel(ADD);
    Buffer ours = keep(context.createBuffer(4));
    for (Device owner :
        isFake()
            ? List.of(device, Platform.all().getLast().devices().getFirst())
            : List.of(device)) {
      Buffer foreign = keep(keep(Context.create(owner)).createBuffer(4));
      Expect.failure(ErrorCode.FOREIGN_OBJECT, () -> queue.copyBuffer(ours, foreign));
      assertThrows(
          OpenCLException.class, () -> add.launch(queue, Range.of(1), ours, ours, foreign, 1));
    }
    Expect.failure(
        ErrorCode.INVALID_KERNEL_ARGUMENT,
        () -> add.launch(queue, Range.of(1), ours, ours, queue, 1));
    assertThrows(NullPointerException.class, () -> queue.copyBuffer(ours, null));
  }

  @Test
  void wrappersOfOneObjectAreEqualAndTheHashSurvivesClosing() {
    Context owner = queue.context();
    assertEquals(context, owner);
    assertEquals(device, queue.device());
    Set<Context> set = new HashSet<>(List.of(owner));
    assertTrue(set.contains(context));
    owner.close();
    assertTrue(set.contains(owner));
    assertEquals(1, context.numDevices());
  }

  @OwnProcess
  void aKernelArgumentMayBeClosedOrDroppedWhileQueued() {
    Kernel add = kernel(ADD);
    Buffer out = keep(context.createBuffer(64));
    Event gate = keep(context.createUserEvent());
    Buffer closed = context.bufferFrom(ramp(16, 1));
    add.launch(queue, List.of(gate), Range.of(16), closed, context.bufferFrom(ramp(16, 2)), out, 1);
    closed.close();
    System.gc();
    gate.setStatus(0);
    assertArrayEquals(ramp(16, 3), floats(out));
    Expect.failure(
        ErrorCode.CLOSED_OBJECT, () -> add.launch(queue, Range.of(16), closed, out, out, 1));
  }

  @OwnProcess
  void pooledAndSvmMemoryOutliveTheWorkThatUsesThem() {
    BufferPool pool = keep(context.createBufferPool());
    CommandQueue other = keep(context.createCommandQueue());
    Buffer out = keep(context.createBuffer(64));
    Event gate = keep(context.createUserEvent());
    try (Buffer pooled = pool.take(64)) {
      queue.writeBuffer(pooled, ramp(16, 1));
      queue.copyBuffer(pooled, out, gate);
    }
    try (Buffer next = pool.take(64)) {
      other.writeBuffer(next, ramp(16, 100));
    }
    if (hasSvm()) {
      try (SvmMemory svm = context.svmAlloc(64)) {
        other.svmWrite(svm, ramp(16, 1));
        kernel(ADD).launch(queue, Range.of(16), out, svm, out, 0.5);
      }
    }
    gate.setStatus(0);
    assertArrayEquals(ramp(16, 1), floats(out));
  }

  @Test
  void aPoolReusesWhatIsClosed() {
    BufferPool pool = keep(context.createBufferPool());
    pool.take(4096).close();
    Expect.eventually("the block is idle", () -> pool.idleSize() >= 4096);
    try (Buffer again = pool.take(4096)) {
      assertEquals(4096, again.size());
      assertEquals(0, pool.idleSize());
    }
    pool.trim();
    assertEquals(0, pool.idleSize());
  }

  @OwnProcess
  void threadsThatShareAKernelEachGetTheirOwnArguments() throws Exception {
    Kernel add = kernel(ADD);
    Buffer in = keep(context.bufferFrom(ramp(8, 1)));
    List<Buffer> outputs =
        Stream.generate(() -> keep(context.createBuffer(32))).limit(400).toList();
    try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
      List<Future<?>> launches = new ArrayList<>();
      for (int i = 0; i < outputs.size(); i++) {
        int scale = i;
        launches.add(
            threads.submit(
                () -> add.launch(queue, Range.of(8), in, in, outputs.get(scale), scale)));
      }
      for (Future<?> launch : launches) {
        launch.get();
      }
    }
    for (int i = 0; i < outputs.size(); i++) {
      assertArrayEquals(ramp(8, 2 * i), floats(outputs.get(i)));
    }
  }

  @Tag("fake")
  @OwnProcess
  void eachOfManyDroppedObjectsIsReleasedExactlyOnce() {
    int rounds = 100_000;
    for (int round = 0; round < rounds; round++) {
      Buffer buffer = context.createBuffer(16);
      queue.writeBuffer(buffer, new int[] {round});
      if (round % 3 == 0) {
        buffer.close();
      }
      if (round % 10_000 == 0) {
        System.gc();
      }
    }
    Expect.collected("all are released", () -> Fake.number("live mem") == 0);
    assertEquals(
        rounds + Fake.number("count clRetainMemObject"), Fake.number("count clReleaseMemObject"));
  }

  @Tag("fake")
  @OwnProcess("FAKE_OPENCL=memory-limit 0x10000000")
  void aLoopThatForgetsLargeBuffersRunsOn() {
    for (int round = 0; round < 30; round++) {
      assertEquals(100 << 20, context.createBuffer(100 << 20).size());
    }
    Expect.failure(ErrorCode.MEM_OBJECT_ALLOCATION_FAILURE, () -> context.createBuffer(1 << 30));
  }

  @Tag("fake")
  @OwnProcess
  void forgottenMemoryIsCollectedBeforeItPilesUp() {
    for (int round = 0; round < 200; round++) {
      HostMemory.allocate(100 << 20);
      assertTrue(HostMemory.totalSize() < 4L << 30);
    }
  }

  private static long collections() {
    return ManagementFactory.getGarbageCollectorMXBeans().stream()
        .mapToLong(GarbageCollectorMXBean::getCollectionCount)
        .sum();
  }

  /** The heap is so large that only clframe would start a collection. */
  @Tag("fake")
  @OwnProcess("-Xmn256m")
  void aLoopThatClosesItsBuffersIsNotStoppedInEachTurn() {
    long before = collections();
    for (int round = 0; round < 50; round++) {
      try (Buffer _ = context.createBuffer(150 << 20)) {
        context.createBuffer(150 << 20).close();
      }
    }
    assertEquals(1, collections() - before);
  }

  @Tag("fake")
  @OwnProcess({"-Xmn256m", "CLFRAME_COLLECT=off", "FAKE_OPENCL=memory-limit 0x80000000"})
  void withCollectingOffOnlyAFailedAllocationCollects() {
    long before = collections();
    for (int round = 0; round < 50_000; round++) {
      context.createBuffer(round < 20 ? 100 << 20 : 16);
    }
    assertEquals(before, collections());
    assertEquals(100 << 20, context.createBuffer(100 << 20).size());
    assertEquals(before + 1, collections());
  }

  @Test
  @Tag("fake")
  void aLaunchThatRunsOutOfMemoryIsTriedOnceMore() {
    Kernel kernel = kernel("kernel void idle() {}");
    Fake.say("record; fail clEnqueueNDRangeKernel 1 -4");
    kernel.launch(queue, Range.of(1));
    Fake.say("fail clEnqueueNDRangeKernel always -4");
    Expect.failure(
        ErrorCode.MEM_OBJECT_ALLOCATION_FAILURE, () -> kernel.launch(queue, Range.of(1)));
    assertEquals(4, Fake.number("count clEnqueueNDRangeKernel"));
  }

  /** The heap is so large that it would never fill, and never be collected, by itself. */
  @Tag("fake")
  @OwnProcess({"-Xms1g", "-Xmn800m"})
  void aMillionIgnoredEventsDoNotPileUp() {
    Kernel kernel = kernel("kernel void idle() {}");
    for (int i = 0; i < 1_000_000; i++) {
      kernel.launchAsync(queue, Range.of(1));
      if (i % 10_000 == 0) {
        assertTrue(Fake.number("live event") < 100_000);
      }
    }
  }
}
