package org.clframe.internal;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import org.clframe.abi.Abi;
import org.clframe.raw.CL;

/**
 * Asynchronous reads into memory that the driver can't be given. Each goes to native memory, and
 * {@link #settle} copies it back. Whatever can show that a command has ended settles first.
 *
 * <p>Only its own thread can copy into a confined arena: nothing could keep the arena from closing
 * under another. So such a read stays pending until that thread settles, and the ways to hear of
 * its end that go through another thread are refused.
 */
public final class StagedReads {
  /** Oldest first. It is also the lock for all of this class. */
  private static final List<Read> PENDING = new ArrayList<>();

  private static final List<Area> SHARED_AREAS = new ArrayList<>();
  private static volatile boolean anyPending;

  private StagedReads() {}

  /** The event is an id of our own for the one that the user has. */
  private record Read(Area area, long event, long usersEvent) {}

  /** The stand-in for one range of the user's memory. */
  public static final class Area {
    private static final Thread STRANGER = Daemons.create("clframe-stranger", () -> {});

    private final MemorySegment host;
    private final Staging staging;

    /** The thread that the memory is confined to, or null. */
    private final Thread owner;

    /** What the host memory held, if a read may leave part of it alone; otherwise null. */
    private Staging snapshot;

    private int users = 1;

    private Area(Stack stack, MemorySegment host) {
      this.host = host;
      owner = host.isAccessibleBy(STRANGER) ? null : Thread.currentThread();
      staging = Staging.allocate(stack, host.byteSize());
    }

    public MemorySegment memory() {
      return staging.memory();
    }

    /** The command was enqueued, with this event. */
    public void started(Stack stack, long event) {
      long shared = stack.allocate(Long.BYTES, Long.BYTES);
      stack.check(Abi.clf_object_share(stack.pointer, event, Memory.at(shared, Long.BYTES)));
      synchronized (PENDING) {
        PENDING.add(new Read(this, Memory.getLong(shared), event));
        anyPending = true;
      }
    }

    /** The command was refused, or has ended. */
    public void leave() {
      synchronized (PENDING) {
        if (--users == 0) {
          staging.released();
          if (snapshot != null) {
            snapshot.released();
            SHARED_AREAS.remove(this);
          }
        }
      }
    }

    /** The thread that alone can copy back, or null if any can or nobody could see the result. */
    private Thread liveOwner() {
      return owner != null && owner.isAlive() && host.scope().isAlive() ? owner : null;
    }

    private boolean isAnotherThreads() {
      Thread thread = liveOwner();
      return thread != null && thread != Thread.currentThread();
    }

    private void copyBack() {
      try {
        if (snapshot == null) {
          host.copyFrom(memory());
        } else {
          Staging.copyChanges(memory(), snapshot.memory(), host);
        }
      } catch (IllegalStateException | WrongThreadException gone) {
        // The arena is closed or its thread has ended, so nobody can look at the result.
      }
    }
  }

  /** For a read that fills all of the memory. */
  public static Area whole(Stack stack, MemorySegment host) {
    return new Area(stack, host);
  }

  /**
   * For a read that may fill only part of it. Such reads into one range share an area, so that the
   * device itself decides which of them a byte comes from.
   */
  public static Area partial(Stack stack, MemorySegment host) {
    synchronized (PENDING) {
      for (Area area : SHARED_AREAS) {
        if (area.host.equals(host)
            && area.host.byteSize() == host.byteSize()
            && area.host.scope().equals(host.scope())) {
          Staging.copyChanges(host, area.snapshot.memory(), area.memory());
          area.users++;
          return area;
        }
      }
      Area area = new Area(stack, host);
      try {
        area.snapshot = Staging.allocate(stack, host.byteSize());
        area.snapshot.memory().copyFrom(area.memory().copyFrom(host));
      } catch (RuntimeException | Error failure) {
        area.leave();
        throw failure;
      }
      SHARED_AREAS.add(area);
      return area;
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
        if (read.usersEvent == event && read.area.isAnotherThreads()
            || notified != null && read.area.liveOwner() == notified) {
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
      int[] statuses = statuses();
      int kept = 0;
      for (int i = 0; i < statuses.length; i++) {
        Read read = PENDING.get(i);
        if (statuses[i] > CL.CL_COMPLETE || read.area.isAnotherThreads()) {
          PENDING.set(kept++, read);
          continue;
        }
        if (statuses[i] == CL.CL_COMPLETE) {
          read.area.copyBack();
        }
        read.area.leave();
        Abi.clf_object_close(read.event);
      }
      PENDING.subList(kept, statuses.length).clear();
      anyPending = kept > 0;
    }
  }

  /** Asks newest first, so that no read is seen to end before one that it followed. */
  private static int[] statuses() {
    int[] statuses = new int[PENDING.size()];
    Stack stack = Stack.enter();
    long mark = stack.cursor();
    try {
      MemorySegment result = Memory.at(stack.allocate(Integer.BYTES, Integer.BYTES), Integer.BYTES);
      for (int i = statuses.length - 1; i >= 0; i--) {
        long event = PENDING.get(i).event;
        stack.check(Abi.clf_event_command_execution_status(stack.pointer, event, result));
        statuses[i] = Memory.getInt(result.address());
      }
      return statuses;
    } finally {
      stack.leave(mark);
    }
  }
}
