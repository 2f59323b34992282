package org.clframe.internal;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.charset.StandardCharsets;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_launch;

/**
 * The {@code clf_launch} of one stack, which each launch fills in place. Its methods take only
 * primitives, so that a caller's objects can be optimised away whether they are inlined or not.
 */
public final class LaunchRecord {
  /**
   * The launch without an event. Addresses are passed as numbers, which saves the checks on a
   * segment.
   */
  private static final class Plain {
    static final MethodHandle HANDLE =
        Shim.function("clf_kernel_launch", FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG));
  }

  private static final class Async {
    static final MethodHandle HANDLE =
        Shim.function(
            "clf_kernel_launch_async",
            FunctionDescriptor.of(JAVA_INT, JAVA_LONG, JAVA_LONG, JAVA_LONG));
  }

  /** Keeps the records of two threads out of each other's cache lines. */
  private static final long ALIGNMENT = 128;

  private final NativeStack stack;
  private final long frame;

  /**
   * Holds the {@code clf_launch}, then the arguments' values, their types, and room for an event's
   * id.
   */
  private MemorySegment memory;

  private long record;
  private long types;
  private long event;
  private int capacity;
  private int first;

  /*
   * These wait in Java fields until the launch is submitted. A store to a field compiles to far less
   * code than one to native memory, and the code of a launch is inlined into its caller.
   */
  private long kernel;
  private long queue;
  private int count;
  private int shape;
  private final long[] sizes = new long[9];

  LaunchRecord(NativeStack stack) {
    this.stack = stack;
    frame = stack.pointer.address();
    reserve(32);
  }

  private void reserve(int count) {
    long size = clf_launch.SIZE + 12L * count + Long.BYTES;
    memory = Arena.ofAuto().allocate(Math.ceilDiv(size, ALIGNMENT) * ALIGNMENT, ALIGNMENT);
    capacity = count;
    record = memory.address();
    types = record + clf_launch.SIZE + 8L * count;
    event = record + memory.byteSize() - Long.BYTES;
    Memory.putLong(record + clf_launch.ARGUMENT_TYPES_OFFSET, types);
  }

  /**
   * Begins a launch with {@code count} arguments, of which the first has the index {@code first}.
   */
  public void begin(long kernel, int first, int count) {
    if (count > capacity) {
      reserve(count);
    }
    this.first = first;
    this.kernel = kernel;
    this.count = count;
  }

  /** The id of the kernel whose arguments are being written. */
  public long kernel() {
    return kernel;
  }

  /** The index of the kernel's parameter for a position in this record. */
  public int indexOf(int position) {
    return first + position;
  }

  public void put(int position, int type, long value) {
    Memory.putLong(record + clf_launch.SIZE + 8L * position, value);
    Memory.putInt(types + 4L * position, type);
  }

  /** Sets an argument that is passed by its address: a vector or a struct. */
  public void put(int position, int type, MemorySegment bytes) {
    put(position, type, stack.copy(bytes).address());
  }

  /** Throws the error for an argument that has no encoding. */
  public void refuse(int position, String got) {
    MemorySegment text = stack.copy(MemorySegment.ofArray(got.getBytes(StandardCharsets.UTF_8)));
    throw stack.error(
        Abi.clf_kernel_refuse_argument(
            stack.pointer, kernel, first + position, text, text.byteSize()));
  }

  /**
   * Sets the queue and the shape. Returns the array for the global size, the local size and the
   * offset, of three numbers each.
   */
  public long[] setShape(long queue, int shape) {
    this.queue = queue;
    this.shape = shape;
    return sizes;
  }

  /**
   * Gives the launch a wait list in the frame, and returns the address for its ids. Call it after
   * {@link #setShape}, which would undo it.
   */
  public long waitFor(int count) {
    long ids = stack.allocate(8L * count, Long.BYTES);
    shape |= Abi.CLF_LAUNCH_WAIT;
    Memory.putLong(record + clf_launch.WAIT_FOR_OFFSET, ids);
    Memory.putLong(record + clf_launch.WAIT_FOR_COUNT_OFFSET, count);
    return ids;
  }

  public void setArguments() {
    stack.check(
        Abi.clf_kernel_set_arguments(
            stack.pointer,
            kernel,
            first,
            clf_launch.argument_types(memory),
            memory.asSlice(clf_launch.SIZE),
            count));
  }

  /** Enqueues the launch, and returns its event's id, or 0 if no event is asked for. */
  public long submit(boolean async) throws Throwable {
    Memory.putLong(record + clf_launch.KERNEL_OFFSET, kernel);
    Memory.putLong(record + clf_launch.QUEUE_OFFSET, queue);
    Memory.putInt(record + clf_launch.SHAPE_OFFSET, shape);
    Memory.putInt(record + clf_launch.ARGUMENT_COUNT_OFFSET, count);
    putSizes(clf_launch.GLOBAL_SIZE_OFFSET, 0);
    if (shape > Abi.CLF_LAUNCH_DIMENSIONS_MASK) {
      putSizes(clf_launch.LOCAL_SIZE_OFFSET, 3);
      putSizes(clf_launch.OFFSET_OFFSET, 6);
    }
    int status = call(async);
    if (status != Abi.CLF_SUCCESS) {
      retry(status, async);
    }
    return async ? Memory.getLong(event) : 0;
  }

  private void putSizes(long offset, int from) {
    Memory.putLong(record + offset, sizes[from]);
    Memory.putLong(record + offset + 8, sizes[from + 1]);
    Memory.putLong(record + offset + 16, sizes[from + 2]);
  }

  private void retry(int status, boolean async) throws Throwable {
    if (!Collector.mayHelpWith(status)) {
      throw stack.error(status);
    }
    Collector.collect();
    stack.check(call(async));
  }

  private int call(boolean async) throws Throwable {
    return async
        ? (int) Async.HANDLE.invokeExact(frame, record, event)
        : (int) Plain.HANDLE.invokeExact(frame, record);
  }
}
