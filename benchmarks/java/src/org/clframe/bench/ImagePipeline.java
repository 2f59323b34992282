package org.clframe.bench;

import static org.clframe.bench.Work.check;
import static org.lwjgl.opencl.CL10.clSetKernelArg1i;
import static org.lwjgl.opencl.CL10.clSetKernelArg1p;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Arrays;
import org.clframe.Buffer;
import org.clframe.BufferPool;
import org.clframe.CommandQueue;
import org.clframe.Kernel;
import org.clframe.KernelValue;
import org.clframe.Program;
import org.clframe.Range;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL12;

/** The pipeline that benchmarks/kernels/image_pipeline.cl describes. */
final class ImagePipeline {
  private static final int SIDE = 512;
  private static final int FRAMES = 20;
  private static final long EXPECTED = 67352732;

  private final Bench bench;
  private final Program program;
  private final int[] host = new int[SIDE];

  ImagePipeline(Bench bench, Path kernels) {
    this.bench = bench;
    program = bench.context.build(kernels.resolve("image_pipeline.cl"));
  }

  Row row() {
    return new Row("image pipeline")
        .add("clframe", this::addsUp, new Ours())
        .add("lwjgl", this::addsUp, new Peer());
  }

  private boolean addsUp(Runnable pipeline) {
    Arrays.fill(host, 0);
    pipeline.run();
    return Arrays.stream(host).asLongStream().sum() == EXPECTED;
  }

  private final class Ours implements Runnable {
    final CommandQueue queue = bench.queue;
    final Kernel draw = program.createKernel("draw");
    final Kernel blur = program.createKernel("blur");
    final Kernel findEdges = program.createKernel("find_edges");
    final Kernel addColumns = program.createKernel("add_columns");
    final Buffer totals = bench.context.createBuffer(4 * SIDE);
    final BufferPool pool = bench.context.createBufferPool();

    @Override
    public void run() {
      Range pixels = Range.of(SIDE, SIDE);
      queue.fillBuffer(totals, KernelValue.ofUint(0));
      for (int frame = 0; frame < FRAMES; frame++) {
        try (Buffer a = pool.take(SIDE * SIDE);
            Buffer b = pool.take(SIDE * SIDE);
            Buffer c = pool.take(SIDE * SIDE)) {
          draw.launch(queue, pixels, a, frame);
          blur.launch(queue, pixels, a, b);
          findEdges.launch(queue, pixels, b, c);
          addColumns.launch(queue, Range.of(SIDE), c, totals);
        }
      }
      queue.readBuffer(totals, host);
    }
  }

  /** LWJGL has no pool, so it makes and releases its temporaries. */
  private final class Peer implements Runnable {
    final long draw = bench.peerKernel(program, "draw");
    final long blur = bench.peerKernel(program, "blur");
    final long findEdges = bench.peerKernel(program, "find_edges");
    final long addColumns = bench.peerKernel(program, "add_columns");
    final long totals = bench.peerBuffer(4 * SIDE);
    final PointerBuffer pixels = Bench.pointers(SIDE, SIDE);
    final PointerBuffer columns = Bench.pointers(SIDE);
    final ByteBuffer zero = BufferUtils.createByteBuffer(4);

    @Override
    public void run() {
      check(CL12.clEnqueueFillBuffer(bench.peerQueue, totals, zero, 0, 4 * SIDE, null, null));
      for (int frame = 0; frame < FRAMES; frame++) {
        long a = bench.peerBuffer(SIDE * SIDE);
        long b = bench.peerBuffer(SIDE * SIDE);
        long c = bench.peerBuffer(SIDE * SIDE);
        check(clSetKernelArg1p(draw, 0, a));
        check(clSetKernelArg1i(draw, 1, frame));
        bench.peerLaunch(draw, pixels, null);
        launch(blur, pixels, a, b);
        launch(findEdges, pixels, b, c);
        launch(addColumns, columns, c, totals);
        check(CL10.clReleaseMemObject(a));
        check(CL10.clReleaseMemObject(b));
        check(CL10.clReleaseMemObject(c));
      }
      check(CL10.clEnqueueReadBuffer(bench.peerQueue, totals, true, 0, host, null, null));
    }

    void launch(long kernel, PointerBuffer range, long in, long out) {
      check(clSetKernelArg1p(kernel, 0, in));
      check(clSetKernelArg1p(kernel, 1, out));
      bench.peerLaunch(kernel, range, null);
    }
  }
}
