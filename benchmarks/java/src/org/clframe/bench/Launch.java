package org.clframe.bench;

import static java.lang.foreign.MemorySegment.NULL;
import static java.lang.foreign.ValueLayout.JAVA_FLOAT;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;
import static org.clframe.bench.Work.check;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import org.clframe.Range;
import org.clframe.raw.CL;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.system.MemoryStack;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Threads;

/**
 * Times launches as each library's own examples write them. A method is named after what it
 * measures and, after the underscore, the library.
 */
public class Launch {
  @Benchmark
  public void usualLaunch_clframe(Work w) {
    w.kernel.launch(w.queue, Range.of(w.count), w.a, w.b, w.c, w.count, w.scale, w.step++);
  }

  /** The raw layer is what jextract would generate: a constant handle for each function. */
  @Benchmark
  public void usualLaunch_ffm(Work w) {
    MemorySegment kernel = MemorySegment.ofAddress(w.nativeKernel);
    MemorySegment queue = MemorySegment.ofAddress(w.nativeQueue);
    try (Arena arena = Arena.ofConfined()) {
      check(CL.clSetKernelArg(kernel, 0, 8, arena.allocateFrom(JAVA_LONG, w.nativeA)));
      check(CL.clSetKernelArg(kernel, 1, 8, arena.allocateFrom(JAVA_LONG, w.nativeB)));
      check(CL.clSetKernelArg(kernel, 2, 8, arena.allocateFrom(JAVA_LONG, w.nativeC)));
      check(CL.clSetKernelArg(kernel, 3, 4, arena.allocateFrom(JAVA_INT, w.count)));
      check(CL.clSetKernelArg(kernel, 4, 4, arena.allocateFrom(JAVA_FLOAT, w.scale)));
      check(CL.clSetKernelArg(kernel, 5, 4, arena.allocateFrom(JAVA_INT, w.step++)));
      MemorySegment size = arena.allocateFrom(JAVA_LONG, w.count);
      check(CL.clEnqueueNDRangeKernel(queue, kernel, 1, NULL, size, NULL, 0, NULL, NULL));
    }
  }

  @Benchmark
  public void usualLaunch_lwjgl(Work w) {
    try (MemoryStack stack = MemoryStack.stackPush()) {
      lwjgl(w, stack);
    }
  }

  @Benchmark
  public void usualLaunch_jocl(Jocl jocl) {
    jocl.launch();
  }

  /** The time of one launch as each of two threads sees it. */
  @Benchmark
  @Threads(2)
  public void launchTwoThreads_clframe(Work w) {
    usualLaunch_clframe(w);
  }

  private static void lwjgl(Work w, MemoryStack stack) {
    long kernel = w.nativeKernel;
    check(CL10.clSetKernelArg1p(kernel, 0, w.nativeA));
    check(CL10.clSetKernelArg1p(kernel, 1, w.nativeB));
    check(CL10.clSetKernelArg1p(kernel, 2, w.nativeC));
    check(CL10.clSetKernelArg1i(kernel, 3, w.count));
    check(CL10.clSetKernelArg1f(kernel, 4, w.scale));
    check(CL10.clSetKernelArg1i(kernel, 5, w.step++));
    PointerBuffer size = stack.pointers(w.count);
    check(CL10.clEnqueueNDRangeKernel(w.nativeQueue, kernel, 1, null, size, null, null, null));
  }
}
