package org.clframe.internal;

import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.Arrays;
import org.clframe.abi.Abi;
import org.clframe.raw.CL;

/**
 * Closes the ids of objects that were forgotten. A {@link java.lang.ref.Cleaner} would not do: it
 * takes one global lock twice for each object, and nobody can wait for it to catch up.
 */
public final class Collector {
  /** Fewer open objects than this on one thread never force a collection. */
  private static final int SMALLEST_LIMIT = 20_000;

  /** A collection costs in step with the live heap, so a larger heap allows more objects. */
  private static final int HEAP_BYTES_PER_OBJECT = 2048;

  private static final ReferenceQueue<Object> UNREACHABLE = new ReferenceQueue<>();
  private static final Roster[] ROSTERS = new Roster[16];

  /** Held while releasing, so that {@link #collect} never returns in the middle of a release. */
  private static final Object RELEASING = new Object();

  static {
    for (int i = 0; i < ROSTERS.length; i++) {
      ROSTERS[i] = new Roster();
    }
    Daemons.create("clframe-collector", Collector::releaseForever).start();
  }

  private Collector() {}

  /** An id that is closed once its owner is unreachable. */
  public static final class Ticket extends PhantomReference<Object> {
    private final long id;

    /** Only a hint, so it may be read late: releasing a closed id does nothing. */
    private boolean done;

    private Ticket(Object owner, long id) {
      super(owner, UNREACHABLE);
      this.id = id;
    }

    /** The owner has closed the id. */
    public void cancel() {
      done = true;
    }

    private void release() {
      if (!done) {
        Abi.clf_object_collect(id);
        done = true;
      }
    }
  }

  /** Keeps tickets reachable. Those that are done are dropped in bulk, when it is full. */
  private static final class Roster {
    private static final int SMALLEST_CAPACITY = 256;

    private Ticket[] tickets = new Ticket[SMALLEST_CAPACITY];
    private int size;
    private long limit = SMALLEST_LIMIT;

    /** Returns whether so many are open that some must have been forgotten. */
    synchronized boolean add(Ticket ticket) {
      boolean full = size == tickets.length;
      if (full) {
        compact();
      }
      tickets[size++] = ticket;
      return full && size > limit;
    }

    synchronized Ticket[] snapshot() {
      return Arrays.copyOf(tickets, size);
    }

    synchronized void resetLimit(long floor) {
      compact();
      limit = Math.max(floor, 2L * size);
    }

    private void compact() {
      int kept = 0;
      for (int i = 0; i < size; i++) {
        if (!tickets[i].done) {
          tickets[kept++] = tickets[i];
        }
      }
      size = kept;
      Ticket[] fresh = new Ticket[Math.max(SMALLEST_CAPACITY, 2 * size)];
      System.arraycopy(tickets, 0, fresh, 0, size);
      tickets = fresh;
    }
  }

  public static Ticket watch(Object owner, long id) {
    Ticket ticket = new Ticket(owner, id);
    if (ROSTERS[(int) Thread.currentThread().threadId() & (ROSTERS.length - 1)].add(ticket)) {
      collect();
    }
    return ticket;
  }

  /** Whether an operation that failed with this status should be tried again after collecting. */
  public static boolean mayHelpWith(int status) {
    return status == CL.CL_MEM_OBJECT_ALLOCATION_FAILURE
        || status == CL.CL_OUT_OF_RESOURCES
        || status == CL.CL_OUT_OF_HOST_MEMORY;
  }

  /** Closes every forgotten object before it returns. */
  public static void collect() {
    System.gc();
    Runtime runtime = Runtime.getRuntime();
    long liveHeap = runtime.totalMemory() - runtime.freeMemory();
    synchronized (RELEASING) {
      for (Roster roster : ROSTERS) {
        for (Ticket ticket : roster.snapshot()) {
          if (ticket.refersTo(null)) {
            ticket.release();
          }
        }
        roster.resetLimit(Math.max(SMALLEST_LIMIT, liveHeap / HEAP_BYTES_PER_OBJECT));
      }
    }
  }

  private static void releaseForever() {
    while (true) {
      try {
        Ticket ticket = (Ticket) UNREACHABLE.remove();
        synchronized (RELEASING) {
          ticket.release();
        }
      } catch (InterruptedException ignored) {
        // Nobody may stop it: objects would leak from then on.
      }
    }
  }
}
