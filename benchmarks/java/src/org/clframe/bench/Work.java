package org.clframe.bench;

import org.clframe.Buffer;
import org.clframe.CommandQueue;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.Kernel;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;

/**
 * One thread's objects, for a launch with three buffers and three scalars, one of them changing.
 */
@State(Scope.Thread)
public class Work {
  static final String SOURCE =
      "kernel void work(global float* a, global float* b, global float* c, int count, float scale,"
          + " int step) {}";

  /** Threads share a context, and nothing else. */
  private static final Context CONTEXT = Context.create(Device.preferred());

  final CommandQueue queue = CONTEXT.createCommandQueue();
  final Kernel kernel = CONTEXT.build(SOURCE).createKernel("work");
  final Buffer a = CONTEXT.createBuffer(4096);
  final Buffer b = CONTEXT.createBuffer(4096);
  final Buffer c = CONTEXT.createBuffer(4096);

  // Peers that take plain handles have a kernel of their own: once clframe has lent one, it can't
  // know which arguments are unchanged.
  final Kernel peersKernel = CONTEXT.build(SOURCE).createKernel("work");
  final long nativeQueue = queue.nativeHandle();
  final long nativeKernel = peersKernel.nativeHandle();
  final long nativeA = a.nativeHandle();
  final long nativeB = b.nativeHandle();
  final long nativeC = c.nativeHandle();

  int count = 1024;
  float scale = 2;
  int step;

  static void check(int status) {
    if (status != 0) {
      throw new IllegalStateException("OpenCL returned " + status);
    }
  }
}
