package org.clframe.bench;

import static org.clframe.bench.Work.check;

import java.nio.IntBuffer;
import org.clframe.CommandQueue;
import org.clframe.Context;
import org.clframe.Device;
import org.clframe.Program;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;

/**
 * What the rows of the table share. LWJGL has its own queues, buffers and kernels in clframe's
 * context, and its argument buffers are allocated once.
 */
final class Bench {
  /** The bytes of each small buffer, and the ints that it holds. */
  static final int SIZE = 4096;

  static final int COUNT = SIZE / Integer.BYTES;

  final Device device = Device.preferred();
  final boolean doesNothing = device.name().startsWith("Fake");
  final Context context = Context.create(device);
  final CommandQueue queue = context.createCommandQueue();
  final CommandQueue otherQueue = context.createCommandQueue();

  final IntBuffer status = BufferUtils.createIntBuffer(1);
  final PointerBuffer event = BufferUtils.createPointerBuffer(1);
  final long peerContext = context.nativeHandle();
  final long peerQueue = peerQueue();
  final long otherPeerQueue = peerQueue();

  private long peerQueue() {
    return made(CL10.clCreateCommandQueue(peerContext, device.nativeHandle(), 0, status));
  }

  long peerBuffer(long size) {
    return made(CL10.clCreateBuffer(peerContext, CL10.CL_MEM_READ_WRITE, size, status));
  }

  long peerKernel(Program program, String name) {
    return made(CL10.clCreateKernel(program.nativeHandle(), name, status));
  }

  /** Checks the {@link #status} of the call that has returned this handle. */
  long made(long handle) {
    check(status.get(0));
    return handle;
  }

  void peerLaunch(long kernel, PointerBuffer global, PointerBuffer local) {
    int dimensions = global.remaining();
    check(
        CL10.clEnqueueNDRangeKernel(
            peerQueue, kernel, dimensions, null, global, local, null, null));
  }

  /** The last int of one of LWJGL's small buffers. */
  int peerLast(long buffer) {
    int[] all = new int[COUNT];
    check(CL10.clEnqueueReadBuffer(peerQueue, buffer, true, 0, all, null, null));
    return all[COUNT - 1];
  }

  static PointerBuffer pointers(long... values) {
    return BufferUtils.createPointerBuffer(values.length).put(values).flip();
  }

  void finish() {
    queue.finish();
    otherQueue.finish();
    check(CL10.clFinish(peerQueue));
    check(CL10.clFinish(otherPeerQueue));
  }
}
