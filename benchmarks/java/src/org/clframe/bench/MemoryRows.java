package org.clframe.bench;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static org.clframe.bench.Bench.COUNT;
import static org.clframe.bench.Bench.SIZE;
import static org.clframe.bench.Work.check;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.nio.IntBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntSupplier;
import org.clframe.Buffer;
import org.clframe.CommandQueue;
import org.clframe.Event;
import org.clframe.KernelValue;
import org.clframe.MapFlags;
import org.clframe.Mapping;
import org.clframe.bench.Row.Check;
import org.lwjgl.BufferUtils;
import org.lwjgl.PointerBuffer;
import org.lwjgl.opencl.CL10;
import org.lwjgl.opencl.CL11;
import org.lwjgl.opencl.CL12;
import org.lwjgl.opencl.CLEventCallback;

/**
 * Commands on buffers of 4 KiB. clframe and LWJGL move the same direct buffer, and "clframe_array"
 * moves an int[].
 */
final class MemoryRows {
  private static final int LAST = SIZE - Integer.BYTES;
  private static final int PATTERN = 0x5EED;

  private final Bench bench;
  private final CommandQueue queue;
  private final Buffer source;
  private final Buffer target;
  private final long peerQueue;
  private final long peerSource;
  private final long peerTarget;
  private final IntBuffer direct = BufferUtils.createIntBuffer(COUNT);
  private final MemorySegment segment = MemorySegment.ofBuffer(direct);
  private final int[] array = new int[COUNT];

  /** What the last call has found. */
  private long found;

  private int stamp;
  private ByteBuffer peerMapping;
  private volatile CompletableFuture<Void> peerFuture;

  MemoryRows(Bench bench) {
    this.bench = bench;
    queue = bench.queue;
    source = bench.context.createBuffer(SIZE);
    target = bench.context.createBuffer(SIZE);
    peerQueue = bench.peerQueue;
    peerSource = bench.peerBuffer(SIZE);
    peerTarget = bench.peerBuffer(SIZE);
  }

  List<Row> all() {
    return List.of(
        read(), write(), waited(), awaited(), copy(), fill(), create(), from(), map(), size());
  }

  private Row read() {
    return new Row("read 4 KiB")
        .add("clframe", fromDevice(this::directLast), () -> queue.readBuffer(source, segment))
        .add("clframe_array", fromDevice(this::arrayLast), () -> queue.readBuffer(source, array))
        .add("lwjgl", fromDevice(this::directLast), () -> peerRead(true, null));
  }

  private Row write() {
    return new Row("write 4 KiB")
        .add("clframe", fromHost(this::targetLast), () -> queue.writeBuffer(target, segment))
        .add("clframe_array", fromHost(this::targetLast), () -> queue.writeBuffer(target, array))
        .add(
            "lwjgl",
            fromHost(this::peerTargetLast),
            () ->
                check(
                    CL10.clEnqueueWriteBuffer(peerQueue, peerTarget, true, 0, direct, null, null)));
  }

  private Row waited() {
    return new Row("async read, waited for")
        .add("clframe", fromDevice(this::directLast), this::readAndWait)
        .add(
            "clframe_array",
            fromDevice(this::arrayLast),
            () -> {
              try (Event event = queue.readBufferAsync(source, array)) {
                event.await();
              }
            })
        .add(
            "lwjgl",
            fromDevice(this::directLast),
            () -> {
              peerRead(false, bench.event);
              check(CL10.clWaitForEvents(bench.event));
              check(CL10.clReleaseEvent(bench.event.get(0)));
            });
  }

  private Row awaited() {
    CLEventCallback completing = CLEventCallback.create((_, _, _) -> peerFuture.complete(null));
    return new Row("async read, awaited")
        .add(
            "clframe",
            fromDevice(this::directLast),
            () -> {
              try (Event event = queue.readBufferAsync(source, segment)) {
                event.toFuture().join();
              }
            })
        .add("wait", fromDevice(this::directLast), this::readAndWait)
        .add(
            "lwjgl",
            fromDevice(this::directLast),
            () -> {
              peerFuture = new CompletableFuture<>();
              peerRead(false, bench.event);
              check(CL11.clSetEventCallback(bench.event.get(0), CL10.CL_COMPLETE, completing, 0));
              check(CL10.clFlush(peerQueue));
              peerFuture.join();
              check(CL10.clReleaseEvent(bench.event.get(0)));
            });
  }

  private Row copy() {
    return new Row("copy")
        .add("clframe", fromDevice(this::targetLast), () -> queue.copyBuffer(source, target))
        .add(
            "lwjgl",
            fromDevice(this::peerTargetLast),
            () ->
                check(
                    CL10.clEnqueueCopyBuffer(
                        peerQueue, peerSource, peerTarget, 0, 0, SIZE, null, null)));
  }

  private Row fill() {
    KernelValue value = KernelValue.ofInt(PATTERN);
    ByteBuffer pattern = BufferUtils.createByteBuffer(Integer.BYTES).putInt(0, PATTERN);
    return new Row("fill")
        .add("clframe", gives(PATTERN, this::targetLast), () -> queue.fillBuffer(target, value))
        .add(
            "lwjgl",
            gives(PATTERN, this::peerTargetLast),
            () ->
                check(
                    CL12.clEnqueueFillBuffer(peerQueue, peerTarget, pattern, 0, SIZE, null, null)));
  }

  /** A failure to make a buffer throws, and there is no other result. */
  private Row create() {
    return new Row("create and release")
        .add("clframe", gives(0, () -> 0), () -> bench.context.createBuffer(SIZE).close())
        .add(
            "lwjgl",
            gives(0, () -> 0),
            () -> check(CL10.clReleaseMemObject(bench.peerBuffer(SIZE))));
  }

  private Row from() {
    IntSupplier ours =
        () -> {
          try (Buffer made = bench.context.bufferFrom(array)) {
            return last(made);
          }
        };
    return new Row("buffer from an array")
        .add("clframe", fromHost(ours), () -> bench.context.bufferFrom(array).close())
        .add(
            "lwjgl",
            fromHost(() -> bench.peerLast(peerBufferFromArray())),
            () -> check(CL10.clReleaseMemObject(peerBufferFromArray())));
  }

  /** Each contender reads one int. "clframe_shared" does so through a segment for all threads. */
  private Row map() {
    Check foundStamp = fromDevice(() -> (int) found);
    return new Row("map and unmap")
        .add(
            "clframe",
            foundStamp,
            () -> {
              try (Mapping mapping = queue.mapBuffer(source, MapFlags.READ)) {
                found = mapping.confinedSegment().get(JAVA_INT, LAST);
              }
            })
        .add(
            "clframe_shared",
            foundStamp,
            () -> {
              try (Mapping mapping = queue.mapBuffer(source, MapFlags.READ)) {
                found = mapping.segment().get(JAVA_INT, LAST);
              }
            })
        .add("lwjgl", foundStamp, this::peerMap);
  }

  private Row size() {
    PointerBuffer size = Bench.pointers(0);
    return new Row("size")
        .add("clframe", gives(SIZE, () -> (int) found), () -> found = source.size())
        .add(
            "lwjgl",
            gives(SIZE, () -> (int) found),
            () -> {
              check(CL10.clGetMemObjectInfo(peerSource, CL10.CL_MEM_SIZE, size, null));
              found = size.get(0);
            });
  }

  private void readAndWait() {
    try (Event event = queue.readBufferAsync(source, segment)) {
      event.await();
    }
  }

  private void peerRead(boolean blocking, PointerBuffer event) {
    check(CL10.clEnqueueReadBuffer(peerQueue, peerSource, blocking, 0, direct, null, event));
  }

  private long peerBufferFromArray() {
    int[] status = {0};
    long made = CL10.clCreateBuffer(bench.peerContext, CL10.CL_MEM_COPY_HOST_PTR, array, status);
    check(status[0]);
    return made;
  }

  private void peerMap() {
    long flags = CL10.CL_MAP_READ;
    peerMapping =
        CL10.clEnqueueMapBuffer(
            peerQueue, peerSource, true, flags, 0, SIZE, null, null, bench.status, peerMapping);
    check(bench.status.get(0));
    found = peerMapping.getInt(LAST);
    check(CL10.clEnqueueUnmapMemObject(peerQueue, peerSource, peerMapping, null, null));
  }

  /** The call must bring a new number from the source buffers to where {@code arrived} looks. */
  private Check fromDevice(IntSupplier arrived) {
    return call -> {
      int[] stamps = new int[COUNT];
      Arrays.fill(stamps, ++stamp);
      queue.writeBuffer(source, stamps);
      check(CL10.clEnqueueWriteBuffer(peerQueue, peerSource, true, 0, stamps, null, null));
      return gives(stamp, arrived).isRight(call);
    };
  }

  /** The call must bring a new number from the host's memory to where {@code arrived} looks. */
  private Check fromHost(IntSupplier arrived) {
    return call -> {
      array[COUNT - 1] = ++stamp;
      direct.put(COUNT - 1, stamp);
      return gives(stamp, arrived).isRight(call);
    };
  }

  private Check gives(int expected, IntSupplier actual) {
    return call -> {
      found = 0;
      call.run();
      return actual.getAsInt() == expected;
    };
  }

  private int last(Buffer buffer) {
    int[] last = new int[1];
    queue.readBuffer(buffer, last, LAST);
    return last[0];
  }

  private int directLast() {
    return direct.get(COUNT - 1);
  }

  private int arrayLast() {
    return array[COUNT - 1];
  }

  private int targetLast() {
    return last(target);
  }

  private int peerTargetLast() {
    return bench.peerLast(peerTarget);
  }
}
