package org.clframe.internal;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Predicate;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_notification;
import org.clframe.abi.clf_span;

/**
 * Receives the runtime's notifications. A token is a number that stands for a Java object, such as
 * a callback or lent memory, and a notification names a token. One thread takes the notifications.
 * It runs no user code, so a callback that blocks holds up neither futures nor lent memory.
 */
public final class Notifications {
  /** An exiting JVM waits for threads that are in native code, so no single wait is long. */
  private static final long WAIT_MILLISECONDS = 20;

  /** How long notifications may gather while only {@link Keeper}s wait for them. */
  private static final long GATHER_NANOSECONDS = 1_000_000;

  private static final Map<Long, Receiver> RECEIVERS = new ConcurrentHashMap<>();

  /** The number of those receivers that are not {@link Keeper}s. */
  private static final AtomicInteger URGENT = new AtomicInteger();

  /**
   * The last token given out. It starts at the time, so that a late notification for an unloaded
   * copy of clframe, which used the same library, matches no token of this copy.
   */
  private static final AtomicLong TOKENS = new AtomicLong(System.currentTimeMillis() << 20);

  private static final Executor CALLBACKS = Daemons.serial("clframe-callbacks");

  /** The notification thread, or null while there is none. */
  private static volatile Thread thread;

  /** Whether that thread has found no token out, and so must be woken for any. */
  private static volatile boolean isIdle;

  private Notifications() {}

  /**
   * The object that a token stands for. It stays reachable until the token is released. Its methods
   * run on the notification thread, and must not block.
   */
  public interface Receiver {
    default void notified(int status, String message) {}

    default void released() {}
  }

  /**
   * A receiver that only keeps memory reachable. Its notification may come a little late, so that a
   * loop of transfers does not wake the notification thread for each one.
   */
  public interface Keeper extends Receiver {}

  /** Returns a new token for the receiver, to pass to the runtime. */
  public static long register(Receiver receiver) {
    long token = TOKENS.incrementAndGet();
    boolean isUrgent = !(receiver instanceof Keeper);
    if (isUrgent) {
      URGENT.incrementAndGet();
    }
    RECEIVERS.put(token, receiver);
    Thread running = thread;
    if (running == null || isUrgent || isIdle) {
      LockSupport.unpark(running != null ? running : start());
    }
    return token;
  }

  private static synchronized Thread start() {
    if (thread == null) {
      Thread fresh = Daemons.create("clframe-notifications", Notifications::drain);
      fresh.start();
      thread = fresh;
    }
    return thread;
  }

  /** Returns whether the notification thread may end, which it may not if a token has come. */
  private static synchronized boolean stop() {
    // Written before the look at the table, so register() either sees it or is seen.
    thread = null;
    if (!RECEIVERS.isEmpty()) {
      thread = Thread.currentThread();
    }
    return thread == null;
  }

  /** Releases the token's receiver, unless that has been done. */
  public static void forget(long token) {
    Receiver receiver = RECEIVERS.remove(token);
    if (receiver != null) {
      if (!(receiver instanceof Keeper)) {
        URGENT.decrementAndGet();
      }
      receiver.released();
    }
  }

  /** Whether the receiver of any token that is out passes the test. */
  public static boolean hasAny(Predicate<Receiver> test) {
    return RECEIVERS.values().stream().anyMatch(test);
  }

  /** Runs the user's callbacks in order on one thread, each with its own context class loader. */
  public static void callBack(ClassLoader usersLoader, Runnable callback) {
    CALLBACKS.execute(
        () -> {
          Thread.currentThread().setContextClassLoader(usersLoader);
          Daemons.runReporting(callback);
          Thread.currentThread().setContextClassLoader(null);
        });
  }

  private static void drain() {
    Stack stack = Stack.enter();
    long result = stack.allocate(clf_span.SIZE, Long.BYTES);
    MemorySegment resultPointer = Memory.at(result, clf_span.SIZE);
    while (true) {
      long mark = Stack.enter().cursor();
      int status = Abi.clf_notifications_take(stack.pointer, WAIT_MILLISECONDS, resultPointer);
      if (status == Abi.CLF_EXITING) {
        return;
      }
      Daemons.runReporting(
          () -> {
            stack.check(status);
            deliver(Memory.spanData(result), Memory.spanCount(result));
          });
      stack.leave(mark);
      Thread.interrupted();
      if (status != Abi.CLF_SUCCESS) {
        LockSupport.parkNanos(WAIT_MILLISECONDS * 1_000_000);
      } else if (!awaitToken() && stop()) {
        return;
      }
    }
  }

  /** Sleeps while no token is out. Returns false if it has been idle for long enough to end. */
  private static boolean awaitToken() {
    long last = TOKENS.get();
    if (URGENT.get() == 0) {
      LockSupport.parkNanos(GATHER_NANOSECONDS);
    }
    // Written before the look at the table, so register() either sees it or is seen.
    isIdle = true;
    try {
      return awaitTokenAfter(last);
    } finally {
      isIdle = false;
    }
  }

  private static boolean awaitTokenAfter(long last) {
    long start = System.nanoTime();
    while (RECEIVERS.isEmpty() && TOKENS.get() == last && !Thread.interrupted()) {
      long left = Daemons.IDLE_NANOSECONDS - (System.nanoTime() - start);
      if (!Unloading.POSSIBLE) {
        LockSupport.park();
      } else if (left > 0) {
        LockSupport.parkNanos(left);
      } else {
        return false;
      }
    }
    return true;
  }

  private static void deliver(long notifications, long count) {
    if (count > 0) {
      Daemons.runReporting(StagedReads::settle);
    }
    for (long i = 0; i < count; i++) {
      long notification = notifications + i * clf_notification.SIZE;
      long token = Memory.getLong(notification + clf_notification.TOKEN_OFFSET);
      int flags = Memory.getInt(notification + clf_notification.FLAGS_OFFSET);
      Receiver receiver = RECEIVERS.get(token);
      if (receiver != null && (flags & Abi.CLF_NOTIFY_CALL) != 0) {
        int status = Memory.getInt(notification + clf_notification.STATUS_OFFSET);
        String message = Memory.getText(notification + clf_notification.MESSAGE_OFFSET);
        // One receiver's failure must not lose the notifications after it.
        Daemons.runReporting(() -> receiver.notified(status, message));
      }
      if ((flags & Abi.CLF_NOTIFY_LAST) != 0) {
        forget(token);
      }
    }
  }
}
