package org.clframe.bench;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.List;
import org.clframe.Buffer;
import org.clframe.CommandQueue;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.HostMemory;
import org.clframe.Kernel;
import org.clframe.Range;
import org.clframe.raw.CL;

/**
 * Launches and transfers on the preferred device, in turns with the bare C calls on the same queue.
 * They take microseconds or more, so they need no JMH. Prints a JSON line for each.
 */
public final class OnDevice {
  private static final String SOURCE =
      """
      kernel void work(global const float* a, global const float* b, global uint* out, float scale,
                       int count, uint step) {
        if (get_global_id(0) == 0) out[0] = step;
      }\
      """;
  private static final int ITEMS = 1024;
  private static final int SIZE = 256 << 20;

  private final Context context = Context.create(Device.preferred());
  private final CommandQueue queue = context.createCommandQueue();
  private final MemorySegment nativeQueue = MemorySegment.ofAddress(queue.nativeHandle());
  private final Arena arena = Arena.global();
  private int step;

  private record Contender(String name, Runnable work) {}

  private OnDevice() {}

  public static void main(String[] arguments) {
    System.out.println("{\"device\": \"" + Device.preferred().name() + "\"}");
    OnDevice benchmark = new OnDevice();
    benchmark.launches();
    benchmark.transfers();
  }

  private void launches() {
    // Raw calls need a kernel of their own, since clframe remembers its kernel's arguments.
    try (var program = context.build(SOURCE);
        Kernel ours = program.createKernel("work");
        Kernel theirs = program.createKernel("work");
        Buffer a = context.createBuffer(4 * ITEMS);
        Buffer b = context.createBuffer(4 * ITEMS);
        Buffer out = context.createBuffer(4 * ITEMS)) {
      Runnable checked =
          () -> {
            ours.launch(queue, Range.of(ITEMS), a, b, out, 2f, ITEMS, ++step);
            queue.finish();
          };
      List<Contender> contenders =
          List.of(
              new Contender("clframe", checked),
              new Contender("plain", plainLaunch(theirs, a, b, out)));
      for (Contender contender : contenders) {
        for (int i = 0; i < 30_000; i++) {
          contender.work.run();
        }
        require(word(out, 0) == step, contender.name + "'s launch");
      }
      compare("gpu_launch", 201, 200, 0, contenders);
    }
  }

  /** Everything is allocated beforehand, as a C program would have it on its stack. */
  private Runnable plainLaunch(Kernel kernel, Buffer a, Buffer b, Buffer out) {
    MemorySegment handle = MemorySegment.ofAddress(kernel.nativeHandle());
    MemorySegment size = arena.allocateFrom(JAVA_LONG, ITEMS);
    MemorySegment[] values = {
      arena.allocateFrom(JAVA_LONG, a.nativeHandle()),
      arena.allocateFrom(JAVA_LONG, b.nativeHandle()),
      arena.allocateFrom(JAVA_LONG, out.nativeHandle()),
      arena.allocateFrom(JAVA_FLOAT, 2),
      arena.allocateFrom(JAVA_INT, ITEMS),
      arena.allocate(JAVA_INT)
    };
    return () -> {
      values[5].set(JAVA_INT, 0, ++step);
      for (int i = 0; i < values.length; i++) {
        check(CL.clSetKernelArg(handle, i, values[i].byteSize(), values[i]));
      }
      check(CL.clEnqueueNDRangeKernel(nativeQueue, handle, 1, NULL, size, NULL, 0, NULL, NULL));
      check(CL.clFinish(nativeQueue));
    };
  }

  private void transfers() {
    try (Buffer buffer = context.createBuffer(SIZE);
        HostMemory pinned = HostMemory.allocatePinned(context, SIZE)) {
      MemorySegment ordinary = arena.allocate(SIZE, 4096);
      MemorySegment array = MemorySegment.ofArray(new int[SIZE / Integer.BYTES]);
      for (boolean up : new boolean[] {true, false}) {
        String direction = up ? "upload" : "download";
        compare(
            direction + "_256MiB",
            9,
            1,
            SIZE,
            List.of(
                transfer("clframe", buffer, ordinary, up),
                transfer("clframe_array", buffer, array, up),
                transfer("plain", buffer, ordinary, up)));
        compare(
            "pinned_" + direction,
            15,
            1,
            SIZE,
            List.of(
                transfer("clframe", buffer, pinned.segment(), up),
                transfer("plain", buffer, pinned.segment(), up)));
      }
    }
  }

  /** Runs a transfer once, and checks that its last word arrives. */
  private Contender transfer(String name, Buffer buffer, MemorySegment host, boolean up) {
    MemorySegment mem = MemorySegment.ofAddress(buffer.nativeHandle());
    Runnable work;
    if (!name.equals("plain")) {
      work = up ? () -> queue.writeBuffer(buffer, host) : () -> queue.readBuffer(buffer, host);
    } else if (up) {
      work =
          () -> check(CL.clEnqueueWriteBuffer(nativeQueue, mem, 1, 0, SIZE, host, 0, NULL, NULL));
    } else {
      work = () -> check(CL.clEnqueueReadBuffer(nativeQueue, mem, 1, 0, SIZE, host, 0, NULL, NULL));
    }
    long last = SIZE - Integer.BYTES;
    host.set(JAVA_INT, last, ++step);
    queue.writeBuffer(buffer, new int[] {++step}, last);
    work.run();
    require(word(buffer, last) == host.get(JAVA_INT, last), name + "'s transfer");
    return new Contender(name, work);
  }

  private int word(Buffer buffer, long offset) {
    int[] word = new int[1];
    queue.readBuffer(buffer, word, offset);
    return word[0];
  }

  /**
   * Reports the time of each contestant, or its rate if it moves bytes. They take turns in going
   * first.
   */
  private static void compare(
      String work, int rounds, int repeats, long bytes, List<Contender> contenders) {
    double[][] samples = new double[contenders.size()][rounds];
    for (int round = 0; round < rounds; round++) {
      for (int turn = 0; turn < samples.length; turn++) {
        int which = (turn + round) % samples.length;
        Runnable once = contenders.get(which).work;
        long start = System.nanoTime();
        for (int i = 0; i < repeats; i++) {
          once.run();
        }
        double each = (System.nanoTime() - start) / (double) repeats;
        samples[which][round] = bytes == 0 ? each : bytes / each;
      }
    }
    for (int i = 0; i < samples.length; i++) {
      Figures.print(
          "java." + work + "." + contenders.get(i).name, bytes == 0 ? "ns" : "GB/s", samples[i]);
    }
  }

  private static void check(int status) {
    if (status != 0) {
      throw new IllegalStateException("OpenCL returned " + status);
    }
  }

  private static void require(boolean right, String what) {
    if (!right) {
      throw new AssertionError("wrong result: " + what);
    }
  }
}
