package org.clframe.internal;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_view;

/**
 * Native memory that the driver uses in place of the user's, because the user's could move or be
 * freed during an asynchronous command, or has another byte order. {@link StagedReads} holds its
 * lock around every use of a stand-in that another thread can reach.
 */
public final class StandIn {
  /** A thread that never runs. Memory that it can't access is confined to some other thread. */
  private static final Thread STRANGER = Daemons.create("clframe-stranger", () -> {});

  private final HostPart host;

  /** The thread that the user's memory is confined to, or null. */
  private final Thread owner;

  /** The packed copy of {@link #host}. */
  private final MemorySegment memory;

  /**
   * What {@link #memory} held before the driver wrote to it, or null if the driver writes all of
   * it. The user may be using the rest, so only the bytes that differ are copied back.
   */
  private final MemorySegment snapshot;

  /** The small block that holds the copy, or null. */
  private MemorySegment block;

  /** The id of the runtime's {@code HostMemory} that holds the copy, or 0. */
  private long id;

  /** The width of the numbers whose bytes have yet to be reversed, or 0. */
  private int swapWidth;

  /** Whether it still takes over the bytes of earlier reads, as its own command has not begun. */
  boolean isFollowing;

  /** Whether it takes the contents of the user's memory only when its command begins. */
  boolean isFilledLate;

  /** A stand-in with a snapshot must be for one run of bytes, in the device's byte order. */
  public StandIn(NativeStack stack, HostPart host, int swapWidth, boolean hasSnapshot) {
    this.host = host;
    this.swapWidth = swapWidth;
    owner = host.span().isAccessibleBy(STRANGER) ? null : Thread.currentThread();
    long size = host.size();
    long total = hasSnapshot ? 2 * size : size;
    block = SmallBlocks.take(total);
    memory = Memory.at(block != null ? block.address() : allocate(stack, total), size);
    snapshot = hasSnapshot ? Memory.at(memory.address() + size, size) : null;
  }

  private long allocate(NativeStack stack, long size) {
    MemorySegment result = Memory.at(stack.allocate(clf_view.SIZE, Long.BYTES), clf_view.SIZE);
    stack.check(Abi.clf_host_memory_allocate(stack.pointer, Math.max(size, 1), 0, result));
    id = Memory.getLong(result.address());
    stack.check(Abi.clf_object_view(stack.pointer, id, result));
    return clf_view.data(result).address();
  }

  /** The memory to give to the driver. */
  public MemorySegment memory() {
    return memory;
  }

  /** Frees the memory, once its command has ended or was never enqueued. */
  void free() {
    isFollowing = false;
    if (block != null) {
      SmallBlocks.giveBack(block);
      block = null;
    } else {
      Abi.clf_object_close(id);
    }
  }

  /** Lets go of memory that a command may still use. The runtime keeps its own for long enough. */
  void abandon() {
    block = null;
    free();
  }

  /** Whether it may stand for some of these bytes. A closed arena's addresses may be reused. */
  boolean overlaps(MemorySegment other) {
    return host.span().scope().isAlive() && host.span().asOverlappingSlice(other).isPresent();
  }

  /** The thread that alone can copy back, or null if any can or nobody could see the result. */
  Thread liveOwner() {
    return owner != null && owner.isAlive() && host.span().scope().isAlive() ? owner : null;
  }

  /** Takes the contents of the user's memory. */
  void copyIn() {
    host.copyTo(memory);
    if (snapshot != null) {
      snapshot.copyFrom(memory);
    }
  }

  /**
   * Changes the byte order: to the device's before a write begins, or to the user's after a read
   * has ended. Only the first call does anything.
   */
  void convert() {
    HostPart.swapBytes(memory, swapWidth);
    swapWidth = 0;
  }

  /** Gives what the driver wrote to the user's memory. */
  void copyBack() {
    convert();
    try {
      if (snapshot == null) {
        host.copyFrom(memory);
      } else {
        HostPart.copyChanges(memory, snapshot, host.span());
      }
    } catch (IllegalStateException | WrongThreadException gone) {
      // The arena is closed or its thread has ended, so nobody can look at the result.
    }
  }

  /** Takes the bytes that a completed read has brought, where the two overlap. */
  void takeOver(StandIn read) {
    read.convert();
    host.copyShared(memory, read.host, read.memory, read.snapshot);
    if (snapshot != null) {
      host.copyShared(snapshot, read.host, read.memory, read.snapshot);
    }
  }
}
