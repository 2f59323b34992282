package org.clframe.bench;

import static org.clframe.bench.Work.check;
import static org.lwjgl.opencl.CL10.clSetKernelArg1f;
import static org.lwjgl.opencl.CL10.clSetKernelArg1p;

import java.nio.FloatBuffer;
import java.nio.file.Path;
import org.clframe.Buffer;
import org.clframe.CommandQueue;
import org.clframe.Kernel;
import org.clframe.Program;
import org.clframe.Range;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;

/** The solver that benchmarks/kernels/conjugate_gradient.cl describes. */
final class ConjugateGradient {
  private static final int COUNT = 4096;
  private static final int GROUP = 256;
  private static final int STEPS = 40;
  private static final double EXPECTED = 204688.29;

  private final Bench bench;
  private final Program program;
  private float result;

  ConjugateGradient(Bench bench, Path kernels) {
    this.bench = bench;
    program = bench.context.build(kernels.resolve("conjugate_gradient.cl"));
  }

  Row row() {
    return new Row("conjugate gradient")
        .add("clframe", this::solves, new Ours())
        .add("lwjgl", this::solves, new Peer());
  }

  private boolean solves(Runnable solver) {
    result = 0;
    solver.run();
    return Math.abs(result / EXPECTED - 1) < 1e-3;
  }

  private final class Ours implements Runnable {
    final CommandQueue queue = bench.queue;
    final Kernel start = program.createKernel("start");
    final Kernel multiply = program.createKernel("multiply");
    final Kernel dot = program.createKernel("dot_product");
    final Kernel advance = program.createKernel("advance");
    final Kernel turn = program.createKernel("turn");
    final Buffer x = bench.context.createBuffer(4 * COUNT);
    final Buffer r = bench.context.createBuffer(4 * COUNT);
    final Buffer p = bench.context.createBuffer(4 * COUNT);
    final Buffer q = bench.context.createBuffer(4 * COUNT);
    final Buffer scalar = bench.context.createBuffer(4);
    final float[] host = new float[1];

    @Override
    public void run() {
      Range all = Range.of(COUNT);
      start.launch(queue, all, x, r, p);
      float rr = COUNT;
      for (int step = 0; step < STEPS; step++) {
        multiply.launch(queue, all, p, q);
        advance.launch(queue, all, x, r, p, q, rr / dot(p, q));
        float next = dot(r, r);
        turn.launch(queue, all, p, r, next / rr);
        rr = next;
      }
      result = dot(x, x);
    }

    float dot(Buffer a, Buffer b) {
      dot.launch(queue, Range.of(GROUP).withLocalSize(GROUP), a, b, scalar);
      queue.readBuffer(scalar, host);
      return host[0];
    }
  }

  /** Sets the arguments that never change only once. */
  private final class Peer implements Runnable {
    final long x = bench.peerBuffer(4 * COUNT);
    final long r = bench.peerBuffer(4 * COUNT);
    final long p = bench.peerBuffer(4 * COUNT);
    final long q = bench.peerBuffer(4 * COUNT);
    final long scalar = bench.peerBuffer(4);
    final long start = kernel("start", x, r, p);
    final long multiply = kernel("multiply", p, q);
    final long dot = kernel("dot_product", p, q, scalar);
    final long advance = kernel("advance", x, r, p, q);
    final long turn = kernel("turn", p, r);
    final PointerBuffer all = Bench.pointers(COUNT);
    final PointerBuffer group = Bench.pointers(GROUP);
    final FloatBuffer host = BufferUtils.createFloatBuffer(1);

    long kernel(String name, long... buffers) {
      long kernel = bench.peerKernel(program, name);
      for (int i = 0; i < buffers.length; i++) {
        check(clSetKernelArg1p(kernel, i, buffers[i]));
      }
      return kernel;
    }

    @Override
    public void run() {
      bench.peerLaunch(start, all, null);
      float rr = COUNT;
      for (int step = 0; step < STEPS; step++) {
        bench.peerLaunch(multiply, all, null);
        check(clSetKernelArg1f(advance, 4, rr / dot(p, q)));
        bench.peerLaunch(advance, all, null);
        float next = dot(r, r);
        check(clSetKernelArg1f(turn, 2, next / rr));
        bench.peerLaunch(turn, all, null);
        rr = next;
      }
      result = dot(x, x);
    }

    float dot(long a, long b) {
      check(clSetKernelArg1p(dot, 0, a));
      check(clSetKernelArg1p(dot, 1, b));
      bench.peerLaunch(dot, group, group);
      check(CL10.clEnqueueReadBuffer(bench.peerQueue, scalar, true, 0, host, null, null));
      return host.get(0);
    }
  }
}
