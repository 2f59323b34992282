package org.clframe.internal;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.MethodHandle;
import java.nio.charset.StandardCharsets;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_launch;

/**
 * Gathers one launch, then writes its {@code clf_launch}. Gathering uses plain fields and arrays,
 * because it must be small enough to be inlined into the user's code; native stores are not.
 */
public final class LaunchRecord {
  /** Addresses cross as numbers, which saves the checks on a segment. */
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

  /** The global size, the local size and the offset, three numbers each. */
  public final long[] geometry = new long[9];

  public long queue;
  public int shape;

  private final Stack stack;
  private long kernel;
  private int first;
  private int count;
  private int[] types = new int[32];
  private long[] values = new long[32];
  private long waitList;
  private long waitCount;

  LaunchRecord(Stack stack) {
    this.stack = stack;
  }

  /** Starts on {@code count} arguments, of which the first has the index {@code first}. */
  public void begin(long kernel, int first, int count) {
    this.kernel = kernel;
    this.first = first;
    this.count = count;
    if (count > types.length) {
      types = new int[count];
      values = new long[count];
    }
  }

  public void put(int position, int type, long value) {
    types[position] = type;
    values[position] = value;
  }

  /** A vector or a struct. */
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

  /** Comes after the shape is set. The list is in the frame. */
  public void waitFor(MemorySegment ids) {
    shape |= Abi.CLF_LAUNCH_WAIT;
    waitList = ids.address();
    waitCount = ids.byteSize() / Long.BYTES;
  }

  public void setArguments() {
    MemorySegment typeList = stack.copy(MemorySegment.ofArray(types).asSlice(0, 4L * count));
    MemorySegment valueList = stack.copy(MemorySegment.ofArray(values).asSlice(0, 8L * count));
    stack.check(
        Abi.clf_kernel_set_arguments(stack.pointer, kernel, first, typeList, valueList, count));
  }

  /** Returns the event's id, or 0 if none is asked for. */
  public long submit(boolean async) throws Throwable {
    long result = stack.allocate(Long.BYTES + clf_launch.SIZE + 12L * count, Long.BYTES);
    long record = result + Long.BYTES;
    write(record);
    int status = call(record, async, result);
    if (status != Abi.CLF_SUCCESS) {
      if (!Collector.mayHelpWith(status)) {
        throw stack.error(status);
      }
      Collector.collect();
      stack.check(call(record, async, result));
    }
    return async ? Memory.getLong(result) : 0;
  }

  private int call(long record, boolean async, long result) throws Throwable {
    long frame = stack.pointer.address();
    return async
        ? (int) Async.HANDLE.invokeExact(frame, record, result)
        : (int) Plain.HANDLE.invokeExact(frame, record);
  }

  private void write(long record) {
    long valueList = record + clf_launch.SIZE;
    long typeList = valueList + 8L * count;
    Memory.putLong(record + clf_launch.KERNEL_OFFSET, kernel);
    Memory.putLong(record + clf_launch.QUEUE_OFFSET, queue);
    Memory.putInt(record + clf_launch.SHAPE_OFFSET, shape);
    Memory.putInt(record + clf_launch.ARGUMENT_COUNT_OFFSET, count);
    Memory.putLong(record + clf_launch.ARGUMENT_TYPES_OFFSET, typeList);
    writeSizes(record + clf_launch.GLOBAL_SIZE_OFFSET, 0);
    if ((shape & Abi.CLF_LAUNCH_LOCAL_SIZE) != 0) {
      writeSizes(record + clf_launch.LOCAL_SIZE_OFFSET, 3);
    }
    if ((shape & Abi.CLF_LAUNCH_OFFSET) != 0) {
      writeSizes(record + clf_launch.OFFSET_OFFSET, 6);
    }
    if ((shape & Abi.CLF_LAUNCH_WAIT) != 0) {
      Memory.putLong(record + clf_launch.WAIT_FOR_OFFSET, waitList);
      Memory.putLong(record + clf_launch.WAIT_FOR_COUNT_OFFSET, waitCount);
    }
    for (int i = 0; i < count; i++) {
      Memory.putLong(valueList + 8L * i, values[i]);
      Memory.putInt(typeList + 4L * i, types[i]);
    }
  }

  private void writeSizes(long address, int from) {
    Memory.putLong(address, geometry[from]);
    Memory.putLong(address + 8, geometry[from + 1]);
    Memory.putLong(address + 16, geometry[from + 2]);
  }
}
