package org.clframe.internal;

import static java.lang.foreign.ValueLayout.JAVA_BYTE;

import java.lang.foreign.MemorySegment;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_view;

/**
 * Native memory that the driver uses in place of the user's, because the user's could move or be
 * freed during an asynchronous command. {@link StagedReads} holds its lock around every use of a
 * stand-in that another thread can reach.
 */
public final class StandIn {
  /** A thread that never runs. Memory that it can't access is confined to some other thread. */
  private static final Thread STRANGER = Daemons.create("clframe-stranger", () -> {});

  /** The user's memory. */
  private final MemorySegment host;

  /** The thread that the user's memory is confined to, or null. */
  private final Thread owner;

  /** The id of the runtime's {@code HostMemory} that holds both of the following segments. */
  private final long id;

  private final MemorySegment memory;

  /**
   * What {@link #memory} held before the driver wrote to it, or null if that is not needed. A
   * rectangle or an image fills only part of its host memory, and the user may be using the rest,
   * so only the bytes that differ from the snapshot are copied back.
   */
  private final MemorySegment snapshot;

  /** The number of commands that use it. */
  int users = 1;

  /** Whether it still takes over the bytes of earlier reads, as its own command has not begun. */
  boolean isFollowing;

  public StandIn(NativeStack stack, MemorySegment host, boolean hasSnapshot) {
    this.host = host;
    owner = host.isAccessibleBy(STRANGER) ? null : Thread.currentThread();
    long size = host.byteSize();
    long total = Math.max(hasSnapshot ? 2 * size : size, 1);
    MemorySegment result = Memory.at(stack.allocate(clf_view.SIZE, Long.BYTES), clf_view.SIZE);
    stack.check(Abi.clf_host_memory_allocate(stack.pointer, total, 0, result));
    id = Memory.getLong(result.address());
    stack.check(Abi.clf_object_view(stack.pointer, id, result));
    long address = clf_view.data(result).address();
    memory = Memory.at(address, size);
    snapshot = hasSnapshot ? Memory.at(address + size, size) : null;
  }

  /** The memory to give to the driver. */
  public MemorySegment memory() {
    return memory;
  }

  /** Frees the memory. The runtime delays that for as long as a command still uses it. */
  void free() {
    isFollowing = false;
    Abi.clf_object_close(id);
  }

  /** Whether it stands for some of these bytes. A closed arena's addresses may have been reused. */
  boolean overlaps(MemorySegment other) {
    return host.scope().isAlive() && host.asOverlappingSlice(other).isPresent();
  }

  /** Whether a rectangle or an image may be read into it in place of exactly these bytes. */
  boolean isShareableFor(MemorySegment other) {
    return snapshot != null
        && host.equals(other)
        && host.byteSize() == other.byteSize()
        && host.scope().equals(other.scope());
  }

  /** The thread that alone can copy back, or null if any can or nobody could see the result. */
  Thread liveOwner() {
    return owner != null && owner.isAlive() && host.scope().isAlive() ? owner : null;
  }

  /** Takes the contents of the user's memory. */
  void copyIn() {
    memory.copyFrom(host);
    if (snapshot != null) {
      snapshot.copyFrom(memory);
    }
  }

  /** Takes what the user has changed since {@link #copyIn}, and keeps what the driver wrote. */
  void copyChangesIn() {
    copyChanges(host, snapshot, memory, snapshot);
  }

  /** Gives what the driver wrote to the user's memory. */
  void copyBack() {
    try {
      if (snapshot == null) {
        host.copyFrom(memory);
      } else {
        copyChanges(memory, snapshot, host, snapshot);
      }
    } catch (IllegalStateException | WrongThreadException gone) {
      // The arena is closed or its thread has ended, so nobody can look at the result.
    }
  }

  /** Takes the bytes that a completed read has brought, where the two overlap. */
  void takeOver(StandIn read) {
    long start = Math.max(host.address(), read.host.address());
    long size = Math.min(end(), read.end()) - start;
    MemorySegment source = read.part(read.memory, start, size);
    MemorySegment target = part(memory, start, size);
    MemorySegment alsoTarget = snapshot == null ? target : part(snapshot, start, size);
    if (read.snapshot != null) {
      copyChanges(source, read.part(read.snapshot, start, size), target, alsoTarget);
    } else {
      target.copyFrom(source);
      if (snapshot != null) {
        alsoTarget.copyFrom(source);
      }
    }
  }

  private long end() {
    return host.address() + host.byteSize();
  }

  /** The part of a copy that stands for the user's bytes from {@code address} on. */
  private MemorySegment part(MemorySegment copy, long address, long size) {
    return copy.asSlice(address - host.address(), size);
  }

  /**
   * Copies each byte of {@code changed} that differs from {@code original} to both targets. It is
   * one pass because the driver may be writing to other bytes of {@code changed} meanwhile.
   */
  public static void copyChanges(
      MemorySegment changed, MemorySegment original, MemorySegment first, MemorySegment second) {
    long size = changed.byteSize();
    long position = 0;
    while (position < size) {
      long same = MemorySegment.mismatch(changed, position, size, original, position, size);
      if (same < 0) {
        return;
      }
      position += same;
      for (long end = Math.min(size, position + 1024); position < end; position++) {
        byte value = changed.get(JAVA_BYTE, position);
        if (value != original.get(JAVA_BYTE, position)) {
          first.set(JAVA_BYTE, position, value);
          second.set(JAVA_BYTE, position, value);
        }
      }
    }
  }
}
