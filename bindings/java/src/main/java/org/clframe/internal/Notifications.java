package org.clframe.internal;

import java.lang.foreign.MemorySegment;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import org.clframe.abi.Abi;
import org.clframe.abi.clf_notification;
import org.clframe.abi.clf_span;

/**
 * The table of tokens, and the thread that drains the runtime's notifications. That thread runs no
 * user code, so a callback that blocks holds up neither futures nor lent memory.
 */
public final class Notifications {
  /** An exiting JVM waits for threads that are in native code, so no single wait is long. */
  private static final long WAIT_MILLISECONDS = 20;

  private static final Map<Long, Receiver> RECEIVERS = new ConcurrentHashMap<>();
  private static final AtomicLong TOKENS = new AtomicLong();
  private static final Executor CALLBACKS =
      Executors.newSingleThreadExecutor(task -> Daemons.create("clframe-callbacks", task));
  private static final Thread DRAIN = Daemons.create("clframe-notifications", Notifications::drain);

  static {
    DRAIN.start();
  }

  private Notifications() {}

  /** What a token stands for. It stays reachable until it is released. Nothing here may block. */
  public interface Receiver {
    default void notified(int status, String message) {}

    default void released() {}
  }

  public static long register(Receiver receiver) {
    long token = TOKENS.incrementAndGet();
    RECEIVERS.put(token, receiver);
    LockSupport.unpark(DRAIN);
    return token;
  }

  /** Releases the token's receiver, unless that has been done. */
  public static void forget(long token) {
    Receiver receiver = RECEIVERS.remove(token);
    if (receiver != null) {
      receiver.released();
    }
  }

  /** Runs the user's callbacks in order, on one thread. */
  public static void callBack(Runnable callback) {
    CALLBACKS.execute(() -> Daemons.runReporting(callback));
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
      } else if (RECEIVERS.isEmpty()) {
        LockSupport.park();
      }
    }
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
        receiver.notified(
            Memory.getInt(notification + clf_notification.STATUS_OFFSET),
            Memory.getText(notification + clf_notification.MESSAGE_OFFSET));
      }
      if ((flags & Abi.CLF_NOTIFY_LAST) != 0) {
        forget(token);
      }
    }
  }
}
