package org.clframe.internal;

import static java.lang.foreign.ValueLayout.ADDRESS;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.concurrent.ArrayBlockingQueue;
import org.clframe.OpenCLException;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_frame;

/**
 * A native stack of frames. A platform thread keeps one for life; a virtual thread borrows one from
 * its outermost {@link #enter} to the matching {@link #leave}. The collector gives it back to the
 * runtime once no thread, pool or segment refers to it.
 */
public final class Stack {
  private static final ThreadLocal<Stack> CURRENT = new ThreadLocal<>();
  private static final ArrayBlockingQueue<Stack> IDLE = new ArrayBlockingQueue<>(256);

  /** A short cut past the thread local, by thread id. It is read with races: see {@link #owner}. */
  private static final Stack[] RECENT = new Stack[256];

  /** The {@code clf_frame*}. */
  public final MemorySegment pointer;

  public final Scratch scratch;
  public final LaunchRecord launch;

  private final long frame;
  private final long baseLimit;
  private final MemorySegment result;

  /** The id of the platform thread that keeps it, or 0 if virtual threads take turns. */
  private final long owner;

  private int depth;

  @SuppressWarnings("restricted")
  private Stack(long owner) {
    Arena lifetime = Arena.ofAuto();
    this.owner = owner;
    result = lifetime.allocate(ADDRESS);
    if (Abi.clf_frame_acquire(result) != Abi.CLF_SUCCESS) {
      throw new OutOfMemoryError("no memory for a clframe frame");
    }
    pointer = result.get(ADDRESS, 0);
    pointer.reinterpret(lifetime, Abi::clf_frame_release);
    frame = pointer.address();
    baseLimit = limit();
    scratch =
        new Scratch(
            this,
            MemorySegment.ofAddress(cursor()).reinterpret(baseLimit - cursor(), lifetime, null));
    launch = new LaunchRecord(this);
    Scopes.markFrame(lifetime.scope());
  }

  /** Opens a frame on the current thread's stack. Its mark is the {@link #cursor}. */
  public static Stack enter() {
    Thread thread = Thread.currentThread();
    long id = thread.threadId();
    Stack stack = RECENT[(int) id & (RECENT.length - 1)];
    if (stack == null || stack.owner != id) {
      stack = find(thread);
    }
    stack.depth++;
    return stack;
  }

  private static Stack find(Thread thread) {
    Stack stack = CURRENT.get();
    if (stack == null) {
      stack = thread.isVirtual() ? IDLE.poll() : new Stack(thread.threadId());
      if (stack == null) {
        stack = new Stack(0);
      }
      CURRENT.set(stack);
      if (stack.owner != 0) {
        RECENT[(int) stack.owner & (RECENT.length - 1)] = stack;
      }
    }
    return stack;
  }

  /** Closes the innermost frame. */
  public void leave(long mark) {
    rewind(mark);
    leave();
  }

  /** Closes the innermost frame, which has left the cursor where it was. */
  public void leave() {
    if (--depth == 0 && owner == 0) {
      giveBack();
    }
  }

  private void giveBack() {
    CURRENT.set(null);
    IDLE.offer(this);
  }

  void rewind(long mark) {
    if (limit() == baseLimit) {
      Memory.putLong(frame + clf_frame.CURSOR_OFFSET, mark);
    } else {
      check(Abi.clf_frame_rewind(pointer, mark));
    }
  }

  /** The number of open frames. */
  public int depth() {
    return depth;
  }

  public long cursor() {
    return Memory.getLong(frame + clf_frame.CURSOR_OFFSET);
  }

  private long limit() {
    return Memory.getLong(frame + clf_frame.LIMIT_OFFSET);
  }

  /** Uninitialised memory. The size is not negative, and the alignment is a power of two. */
  public long allocate(long size, long alignment) {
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

  /** A copy in the frame; the null pointer if it is empty. */
  public MemorySegment copy(MemorySegment source) {
    long size = source.byteSize();
    return size == 0 ? MemorySegment.NULL : Memory.at(allocate(size, 16), size).copyFrom(source);
  }

  public void check(int status) {
    if (status != Abi.CLF_SUCCESS) {
      throw error(status);
    }
  }

  public OpenCLException error(int status) {
    return Errors.read(frame, status);
  }

  /** Whether the runtime has advised a collection since this was last asked. */
  public boolean takeAdviceToCollect() {
    long advice = Memory.getLong(frame + clf_frame.ADVICE_OFFSET);
    Memory.putLong(frame + clf_frame.ADVICE_OFFSET, advice & ~Abi.CLF_ADVICE_COLLECT);
    return (advice & Abi.CLF_ADVICE_COLLECT) != 0;
  }
}
