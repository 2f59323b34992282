package org.clframe.bench;

import static org.clframe.bench.Bench.COUNT;
import static org.clframe.bench.Bench.SIZE;
import static org.clframe.bench.Work.check;

import java.util.List;
import org.clframe.Buffer;
import org.clframe.CommandQueue;
import org.clframe.DeviceArray;
import org.clframe.ElementType;
import org.clframe.Event;
import org.clframe.Kernel;
import org.clframe.Program;
import org.clframe.Range;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL12;

/** Launches with three buffers and three scalars, of which one changes each time. */
final class LaunchRows {
  private static final String SOURCE =
      """
      kernel void work(global int* a, global int* b, global int* out, int count, float scale,
                       int step) {
        if (get_global_id(0) == 0) out[count - 1] = step;
      }
      """;

  private final Bench bench;
  private final CommandQueue queue;
  private final Kernel kernel;
  private final Buffer[] buffers = new Buffer[6];
  private final long peerKernel;
  private final long[] peerBuffers = new long[6];
  private final PointerBuffer peerRange = Bench.pointers(COUNT);
  private int step;

  LaunchRows(Bench bench) {
    this.bench = bench;
    queue = bench.queue;
    try (Program program = bench.context.build(SOURCE)) {
      kernel = program.createKernel("work");
      peerKernel = bench.peerKernel(program, "work");
    }
    for (int i = 0; i < buffers.length; i++) {
      buffers[i] = bench.context.createBuffer(SIZE);
      peerBuffers[i] = bench.peerBuffer(SIZE);
    }
  }

  List<Row> all() {
    Buffer a = buffers[0];
    Buffer b = buffers[1];
    Buffer out = buffers[2];
    DeviceArray<int[]> x = a.asArray(queue, ElementType.INT);
    DeviceArray<int[]> y = b.asArray(queue, ElementType.INT);
    DeviceArray<int[]> z = out.asArray(queue, ElementType.INT);
    List<Event> ended = List.of(queue.markerAsync());
    PointerBuffer peerEnded = Bench.pointers(0);
    check(CL12.clEnqueueMarkerWithWaitList(bench.peerQueue, null, peerEnded));
    bench.finish();
    Runnable plain = () -> kernel.launch(queue, Range.of(COUNT), a, b, out, COUNT, 2f, ++step);
    return List.of(
        row("launch", plain, () -> peer(bench.peerQueue, 0, null, null)),
        new Row("launch with arrays")
            .add(
                "clframe",
                this::writesStep,
                () -> kernel.launch(queue, Range.of(COUNT), x, y, z, COUNT, 2f, ++step))
            .add("buffers", this::writesStep, plain),
        row(
            "launch with an event",
            () -> kernel.launchAsync(queue, Range.of(COUNT), a, b, out, COUNT, 2f, ++step).close(),
            () -> {
              peer(bench.peerQueue, 0, null, bench.event);
              check(CL10.clReleaseEvent(bench.event.get(0)));
            }),
        row(
            "launch with a wait list",
            () -> kernel.launch(queue, ended, Range.of(COUNT), a, b, out, COUNT, 2f, ++step),
            () -> peer(bench.peerQueue, 0, peerEnded, null)),
        row(
            "launch, waited for",
            () -> {
              kernel.launch(queue, Range.of(COUNT), a, b, out, COUNT, 2f, ++step);
              queue.finish();
            },
            () -> {
              peer(bench.peerQueue, 0, null, null);
              check(CL10.clFinish(bench.peerQueue));
            }),
        row(
            "launch with other buffers",
            () -> {
              int i = 3 * (step & 1);
              Range range = Range.of(COUNT);
              kernel.launch(
                  queue, range, buffers[i], buffers[i + 1], buffers[i + 2], COUNT, 2f, ++step);
            },
            () -> peer(bench.peerQueue, 3 * (step & 1), null, null)),
        row(
            "launch on two queues",
            () -> {
              CommandQueue next = (step & 1) == 0 ? queue : bench.otherQueue;
              kernel.launch(next, Range.of(COUNT), a, b, out, COUNT, 2f, ++step);
            },
            () -> peer((step & 1) == 0 ? bench.peerQueue : bench.otherPeerQueue, 0, null, null)));
  }

  private Row row(String work, Runnable ours, Runnable theirs) {
    return new Row(work)
        .add("clframe", this::writesStep, ours)
        .add("lwjgl", this::peerDoes, theirs);
  }

  private void peer(long on, int first, PointerBuffer waitFor, PointerBuffer event) {
    check(CL10.clSetKernelArg1p(peerKernel, 0, peerBuffers[first]));
    check(CL10.clSetKernelArg1p(peerKernel, 1, peerBuffers[first + 1]));
    check(CL10.clSetKernelArg1p(peerKernel, 2, peerBuffers[first + 2]));
    check(CL10.clSetKernelArg1i(peerKernel, 3, COUNT));
    check(CL10.clSetKernelArg1f(peerKernel, 4, 2));
    check(CL10.clSetKernelArg1i(peerKernel, 5, ++step));
    check(CL10.clEnqueueNDRangeKernel(on, peerKernel, 1, null, peerRange, null, waitFor, event));
  }

  /** Launches with an even step, for which every row writes to the first three buffers. */
  private void launchOnce(Runnable launch) {
    step += step & 1;
    launch.run();
    bench.finish();
  }

  private boolean writesStep(Runnable launch) {
    launchOnce(launch);
    int[] last = new int[1];
    queue.readBuffer(buffers[2], last, SIZE - Integer.BYTES);
    return last[0] == step;
  }

  private boolean peerDoes(Runnable launch) {
    launchOnce(launch);
    return bench.peerLast(peerBuffers[2]) == step;
  }
}
