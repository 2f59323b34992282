package org.clframe.abi;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.SegmentAllocator;
import org.clframe.ErrorCode;
import org.clframe.OpenCLException;
import org.clframe.internal.Errors;
import org.clframe.internal.Stack;

/**
 * Scratch memory that is freed all at once, at the price of moving a pointer. Frames nest, belong
 * to the thread that opened them, and have no fixed limit. Only the innermost may be used.
 *
 * {@snippet :
 * try (Frame frame = Frame.open()) {
 *   MemorySegment platforms = frame.allocate(clf_span.LAYOUT);
 *   frame.check(Abi.clf_platform_all(frame.pointer(), platforms));
 * }
 * }
 *
 * <p>The memory is not zeroed. A segment must not be used after its frame has closed. If it is, it
 * never touches freed memory: either it throws, or it sees memory that later frames or clframe's
 * own calls reuse.
 */
public final class Frame implements SegmentAllocator, AutoCloseable {
  private final Stack stack = Stack.enter();
  private final long mark = stack.scratch.top;
  private final Thread owner = Thread.currentThread();

  /** 0 once it is closed. */
  private int depth = stack.depth();

  private Frame() {}

  /** Opens a frame inside the current thread's innermost one. */
  public static Frame open() {
    return new Frame();
  }

  /**
   * Allocates uninitialised memory.
   *
   * @throws IllegalArgumentException if the size is negative or the alignment not a power of two
   * @throws OpenCLException if this is not the innermost open frame, or there is not enough memory
   */
  @Override
  public MemorySegment allocate(long byteSize, long byteAlignment) {
    if (byteSize < 0 || byteAlignment <= 0 || (byteAlignment & (byteAlignment - 1)) != 0) {
      throw badRequest(byteSize, byteAlignment);
    }
    checkInnermost();
    return stack.scratch.allocate(byteSize, byteAlignment);
  }

  /** The {@code clf_frame*} to give to a function of {@link Abi}. */
  public MemorySegment pointer() {
    checkInnermost();
    stack.scratch.spill();
    return stack.pointer;
  }

  /**
   * Does nothing if the status is 0.
   *
   * @throws OpenCLException with the error that the function has just left in this frame
   */
  public void check(int status) {
    checkInnermost();
    stack.check(status);
  }

  /**
   * Frees all that was allocated in this frame. Closing it again does nothing.
   *
   * @throws OpenCLException if a frame inside it is still open; then nothing is closed
   */
  @Override
  public void close() {
    if (depth == 0) {
      return;
    }
    checkInnermost();
    stack.scratch.free(depth, mark);
    depth = 0;
    stack.leave();
  }

  private void checkInnermost() {
    if (owner != Thread.currentThread()) {
      throw new WrongThreadException("a frame belongs to the thread that opened it");
    }
    if (depth == 0 || depth != stack.depth()) {
      throw outOfOrder(depth == 0 ? "the frame is closed" : "a frame inside this one is open");
    }
  }

  private static IllegalArgumentException badRequest(long size, long alignment) {
    return new IllegalArgumentException(
        "can't allocate " + size + " bytes aligned to " + alignment);
  }

  private static OpenCLException outOfOrder(String problem) {
    return Errors.of(ErrorCode.FRAME_ORDER, "Frame", problem);
  }
}
