package org.clframe.internal;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.FunctionDescriptor;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.VarHandle;
import java.lang.ref.PhantomReference;
import java.lang.ref.ReferenceQueue;
import java.util.Arrays;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import org.clframe.ErrorCode;
import org.clframe.abi.Abi;

/**
 * Closes the ids of objects that were forgotten. A {@link java.lang.ref.Cleaner} would not do: it
 * takes one global lock twice for each object, and nobody can wait for it to catch up.
 */
public final class Collector {
  /** A roster with fewer open objects than this never forces a garbage collection. */
  private static final int SMALLEST_LIMIT = 20_000;

  /**
   * A garbage collection takes longer the more of the heap is live, so one more open object is
   * allowed for each so many live bytes.
   */
  private static final int HEAP_BYTES_PER_OBJECT = 2048;

  /** The switch that also stops the runtime from advising a collection. */
  private static final boolean IS_OFF = "off".equals(System.getenv("CLFRAME_COLLECT"));

  private static final ReferenceQueue<Object> UNREACHABLE = new ReferenceQueue<>();
  private static final Roster[] ROSTERS = new Roster[16];

  /** Held while releasing, so that {@link #collect} never returns in the middle of a release. */
  private static final Object RELEASING = new Object();

  static {
    for (int i = 0; i < ROSTERS.length; i++) {
      ROSTERS[i] = new Roster();
    }
    if (Unloading.POSSIBLE) {
      Unloadable.start();
    } else {
      Daemons.create("clframe-collector", Collector::releaseForever).start();
    }
  }

  private Collector() {}

  /** An id that is closed once its owner is unreachable. */
  public static final class Ticket extends PhantomReference<Object> {
    private static final VarHandle DONE = doneHandle();

    private final long id;

    /**
     * Whether the id has been closed. Another thread may see it late, which is harmless: closing an
     * id again does nothing.
     */
    private boolean done;

    private Ticket(Object owner, long id) {
      super(owner, UNREACHABLE);
      this.id = id;
      if (Unloading.POSSIBLE) {
        Unloadable.OPEN_IDS.add(id);
      }
    }

    private static VarHandle doneHandle() {
      try {
        return MethodHandles.lookup().findVarHandle(Ticket.class, "done", boolean.class);
      } catch (ReflectiveOperationException impossible) {
        throw new AssertionError(impossible);
      }
    }

    /** Records that the id has been closed, so the collector has nothing left to do. */
    public void cancel() {
      DONE.setOpaque(this, true);
      if (Unloading.POSSIBLE) {
        Unloadable.OPEN_IDS.remove(id);
      }
    }

    /** The read is opaque, so that even a tight loop sees another thread close the object. */
    public boolean isDone() {
      return (boolean) DONE.getOpaque(this);
    }

    private void release() {
      if (!done) {
        Abi.clf_object_collect(id);
        cancel();
      }
    }
  }

  /**
   * The tickets of some of the threads. It keeps them reachable, which a phantom reference needs,
   * and drops the finished ones when its array is full.
   */
  private static final class Roster {
    private static final int SMALLEST_CAPACITY = 256;

    private Ticket[] tickets = new Ticket[SMALLEST_CAPACITY];
    private int size;
    private long limit = SMALLEST_LIMIT;

    /**
     * Adds a ticket, and returns whether so many are open that some have probably been forgotten.
     */
    synchronized boolean add(Ticket ticket) {
      boolean full = size == tickets.length;
      if (full) {
        compact();
      }
      tickets[size++] = ticket;
      return full && size > limit && !IS_OFF;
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

  /** Arranges for the id to be closed once its owner is unreachable. */
  public static Ticket watch(Object owner, long id) {
    Ticket ticket = new Ticket(owner, id);
    if (ROSTERS[(int) Thread.currentThread().threadId() & (ROSTERS.length - 1)].add(ticket)) {
      collect();
    }
    return ticket;
  }

  /** Whether an operation that failed with this status should be tried again after collecting. */
  public static boolean mayHelpWith(int status) {
    return status == ErrorCode.MEM_OBJECT_ALLOCATION_FAILURE.value()
        || status == ErrorCode.OUT_OF_RESOURCES.value()
        || status == ErrorCode.OUT_OF_HOST_MEMORY.value();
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
      releaseEnqueued(0);
    }
  }

  /** Releases unreachable objects until none has come for so long. Zero means no limit. */
  private static void releaseEnqueued(long milliseconds) {
    try {
      while (UNREACHABLE.remove(milliseconds) instanceof Ticket ticket) {
        synchronized (RELEASING) {
          ticket.release();
        }
      }
    } catch (InterruptedException ignored) {
      // The caller comes back for the rest. If an interrupt could stop it, objects would leak.
    }
  }

  /**
   * Takes the place of the collector's thread, which would keep a discarded class loader alive. The
   * JDK's cleaner calls it after each garbage collection, and once more after unloading.
   */
  private static final class Unloadable {
    /** The JVM enqueues the references that one collection has found in no particular order. */
    private static final long STRAGGLER_MILLISECONDS = 20;

    /** Tickets are unloaded with their class, so these ids are closed without them. */
    static final Set<Long> OPEN_IDS = ConcurrentHashMap.newKeySet();

    private static final Runnable TASK = Unloadable::afterCollection;
    private static final Runnable WEAK_TASK = Unloading.weakly(TASK);

    static void start() {
      Consumer<Long> close =
          Unloading.consumer(
              Shim.function("clf_object_collect", FunctionDescriptor.ofVoid(JAVA_LONG)));
      MethodType forEach = MethodType.methodType(void.class, Consumer.class);
      Unloading.afterwards(Set.class, "forEach", forEach, OPEN_IDS, close);
      Unloading.afterNextCollection(WEAK_TASK);
    }

    private static void afterCollection() {
      try {
        releaseEnqueued(STRAGGLER_MILLISECONDS);
      } finally {
        Unloading.afterNextCollection(WEAK_TASK);
      }
    }
  }
}
