package org.clframe.internal;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.clframe.abi.Abi;

/**
 * The asynchronous reads that went to a {@link StandIn} and have not been copied back yet. {@link
 * #settle} copies back those that have completed, and every call that can show the user that a
 * command has ended settles first.
 *
 * <p>Only its own thread can copy into a confined arena, since nothing could keep the arena from
 * closing under another. So such a read stays pending until that thread settles, and the ways to
 * hear of its end that go through another thread are refused.
 */
public final class StagedReads {
  /** The status {@code CL_COMPLETE}. A command that has not ended has a higher one. */
  private static final int COMPLETE = 0;

  /** Oldest first. It is also the lock for this class and for the stand-ins. */
  private static final List<Read> PENDING = new ArrayList<>();

  /** Lets the common case, in which nothing is pending, skip the lock. */
  private static volatile boolean anyPending;

  private StagedReads() {}

  private static final class Read {
    final StandIn target;

    /** The id that the user got, and may have closed. */
    final long usersEvent;

    /** Our own id for the same event. */
    final long event;

    /** The stand-ins of later commands that need the bytes of this read. */
    final List<StandIn> followers = new ArrayList<>();

    /** The command's status when it was last asked. */
    int status = COMPLETE + 1;

    Read(StandIn target, long usersEvent, long event) {
      this.target = target;
      this.usersEvent = usersEvent;
      this.event = event;
    }

    boolean isAnotherThreads() {
      Thread owner = target.liveOwner();
      return owner != null && owner != Thread.currentThread();
    }
  }

  /** Records a read that has been enqueued. From here on, this class releases the stand-in. */
  public static void add(NativeStack stack, StandIn target, long event) {
    long shared = stack.allocate(Long.BYTES, Long.BYTES);
    int status = Abi.clf_object_share(stack.pointer, event, Memory.at(shared, Long.BYTES));
    if (status != Abi.CLF_SUCCESS) {
      target.abandon();
      throw stack.error(status);
    }
    synchronized (PENDING) {
      PENDING.add(new Read(target, event, Memory.getLong(shared)));
      anyPending = true;
    }
  }

  /** Frees a stand-in whose command has ended, or was never enqueued. */
  public static void release(StandIn standIn) {
    synchronized (PENDING) {
      standIn.free();
    }
  }

  public static boolean isAnyPending() {
    return anyPending;
  }

  /** Whether a read that has not ended will write to some of this memory. */
  public static boolean willWriteTo(MemorySegment host) {
    if (!anyPending || readsInto(host).isEmpty()) {
      return false;
    }
    settle();
    return !readsInto(host).isEmpty();
  }

  private static List<Read> readsInto(MemorySegment host) {
    synchronized (PENDING) {
      return PENDING.stream().filter(read -> read.target.overlaps(host)).toList();
    }
  }

  /**
   * Fills a new stand-in from the user's memory. Returns whether pending reads have yet to bring
   * some of its bytes. If so, it takes them over as they arrive, until {@link #stopFollowing}.
   */
  public static boolean fill(StandIn standIn, MemorySegment host) {
    if (!willWriteTo(host)) {
      standIn.copyIn();
      standIn.convert();
      return false;
    }
    synchronized (PENDING) {
      standIn.copyIn();
      for (Read read : readsInto(host)) {
        read.followers.add(standIn);
        standIn.isFollowing = true;
      }
      if (!standIn.isFollowing) {
        standIn.convert();
      }
      return standIn.isFollowing;
    }
  }

  /** Has {@link #stopFollowing} fill a new stand-in. */
  public static void fillLater(StandIn standIn) {
    synchronized (PENDING) {
      standIn.isFollowing = true;
      standIn.isFilledLate = true;
    }
  }

  /** Brings a stand-in up to date for the last time, because its command is about to begin. */
  public static void stopFollowing(StandIn standIn) {
    synchronized (PENDING) {
      settle();
      // A completed read is still here if it waits for the thread of a confined arena.
      for (Read read : PENDING) {
        if (standIn.isFollowing && read.status == COMPLETE && read.followers.contains(standIn)) {
          standIn.takeOver(read.target);
        }
      }
      if (standIn.isFollowing) {
        if (standIn.isFilledLate) {
          standIn.copyIn();
        }
        standIn.convert();
      }
      standIn.isFollowing = false;
    }
  }

  /** Fails if another thread would tell this one of the event before it has copied a read back. */
  public static void checkNotifiable(long event) {
    checkObservable(event, Thread.currentThread());
  }

  /** Fails if the event is that of a read which only another thread can copy back. */
  public static void checkAwaitable(long event) {
    checkObservable(event, null);
  }

  private static void checkObservable(long event, Thread notified) {
    if (!anyPending) {
      return;
    }
    synchronized (PENDING) {
      for (Read read : PENDING) {
        if (read.usersEvent == event && read.isAnotherThreads()
            || notified != null && read.target.liveOwner() == notified) {
          throw Errors.invalidArgument(
              "a read into a confined arena is pending, and only the arena's thread can finish it;"
                  + " await it there first, or read into HostMemory, an array or a shared arena");
        }
      }
    }
  }

  /** Copies back every read that has completed, and drops those that have failed. */
  public static void settle() {
    if (!anyPending) {
      return;
    }
    synchronized (PENDING) {
      askStatuses();
      int kept = 0;
      for (int i = 0; i < PENDING.size(); i++) {
        Read read = PENDING.get(i);
        if (read.status > COMPLETE || read.isAnotherThreads()) {
          PENDING.set(kept++, read);
        } else {
          retire(read);
        }
      }
      PENDING.subList(kept, PENDING.size()).clear();
      anyPending = kept > 0;
    }
  }

  private static void retire(Read read) {
    if (read.status == COMPLETE) {
      for (StandIn follower : read.followers) {
        if (follower.isFollowing) {
          follower.takeOver(read.target);
        }
      }
      read.target.copyBack();
    }
    release(read.target);
    Abi.clf_object_close(read.event);
  }

  /**
   * Asks newest first, so that no read is seen to end before one that it followed. The runtime
   * reports a command as complete only if it has run and its bytes are visible.
   */
  private static void askStatuses() {
    Stack stack = Stack.enter();
    long mark = stack.cursor();
    try {
      MemorySegment result = Memory.at(stack.allocate(Integer.BYTES, Integer.BYTES), Integer.BYTES);
      for (Read read : PENDING.reversed()) {
        stack.check(Abi.clf_event_command_execution_status(stack.pointer, read.event, result));
        read.status = Memory.getInt(result.address());
      }
    } finally {
      stack.leave(mark);
    }
  }
}
