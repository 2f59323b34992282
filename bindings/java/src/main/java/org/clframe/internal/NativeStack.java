package org.clframe.internal;

import static java.lang.foreign.ValueLayout.ADDRESS;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.util.function.Consumer;
import org.clframe.OpenCLException;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_frame;

/**
 * The runtime's {@code clf_frame}: a stack of native memory for the arguments, results and errors
 * of calls. Allocating moves its cursor, which needs no native call until the current chunk is
 * full. The garbage collector gives it back to the runtime once nothing refers to it or to one of
 * its segments.
 */
public class NativeStack {
  /** The JDK's cleaner holds this for as long as a stack lives. */
  private static final Consumer<MemorySegment> RELEASE =
      Unloading.POSSIBLE
          ? Unloading.consumer(
              Shim.function("clf_frame_release", FunctionDescriptor.ofVoid(ADDRESS)))
          : Abi::clf_frame_release;

  /** The {@code clf_frame*}. */
  public final MemorySegment pointer;

  /** The stack's first chunk of memory, which is never freed before the stack. */
  final MemorySegment firstChunk;

  /** The number of open frames. */
  int depth;

  private final long frame;
  private final long firstLimit;

  /** Room for the pointer that a call returns. */
  private final MemorySegment result;

  @SuppressWarnings("restricted")
  NativeStack() {
    Arena lifetime = Arena.ofAuto();
    result = lifetime.allocate(ADDRESS);
    if (Abi.clf_frame_acquire(result) != Abi.CLF_SUCCESS) {
      throw new OutOfMemoryError("no memory for a clframe frame");
    }
    pointer = result.get(ADDRESS, 0);
    pointer.reinterpret(lifetime, RELEASE);
    frame = pointer.address();
    firstLimit = limit();
    firstChunk =
        MemorySegment.ofAddress(cursor()).reinterpret(firstLimit - cursor(), lifetime, null);
    Scopes.markFrame(lifetime.scope());
  }

  /** Frees all that was allocated since the {@link #cursor} was the mark. */
  final void rewind(long mark) {
    if (limit() == firstLimit) {
      Memory.putLong(frame + clf_frame.CURSOR_OFFSET, mark);
    } else {
      check(Abi.clf_frame_rewind(pointer, mark));
    }
  }

  /** The number of open frames. */
  public final int depth() {
    return depth;
  }

  /** The address of the first free byte. */
  public final long cursor() {
    return Memory.getLong(frame + clf_frame.CURSOR_OFFSET);
  }

  private long limit() {
    return Memory.getLong(frame + clf_frame.LIMIT_OFFSET);
  }

  /**
   * Returns the address of uninitialised memory. The size must not be negative, and the alignment
   * must be a power of two.
   */
  public final long allocate(long size, long alignment) {
    long start = (cursor() + alignment - 1) & -alignment;
    if (size > limit() - start) {
      return grow(size, alignment);
    }
    Memory.putLong(frame + clf_frame.CURSOR_OFFSET, start + size);
    return start;
  }

  private long grow(long size, long alignment) {
    check(Abi.clf_frame_allocate(pointer, size, alignment, result));
    return result.get(ADDRESS, 0).address();
  }

  /** Copies the bytes onto the stack. Returns the null pointer if there are none. */
  public final MemorySegment copy(MemorySegment source) {
    long size = source.byteSize();
    return size == 0 ? MemorySegment.NULL : Memory.at(allocate(size, 16), size).copyFrom(source);
  }

  /** Throws the error of the call that has just returned this status, unless it succeeded. */
  public final void check(int status) {
    if (status != Abi.CLF_SUCCESS) {
      throw error(status);
    }
  }

  /** Returns the error of the call that has just failed with this status. */
  public final OpenCLException error(int status) {
    return Errors.read(frame, status);
  }

  /** Forgets the error of the call that has just failed. */
  public final void dropError() {
    Memory.putLong(frame + clf_frame.ERROR_OFFSET, 0);
  }

  /** Whether the runtime has advised a garbage collection since this was last asked. */
  public final boolean takeAdviceToCollect() {
    long advice = Memory.getLong(frame + clf_frame.ADVICE_OFFSET);
    Memory.putLong(frame + clf_frame.ADVICE_OFFSET, advice & ~Abi.CLF_ADVICE_COLLECT);
    return (advice & Abi.CLF_ADVICE_COLLECT) != 0;
  }
}
