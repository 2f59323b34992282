package org.clframe.internal;

import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Executor;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.SynchronousQueue;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;

/**
 * Makes clframe's own threads. A running thread keeps our class loader alive, so wherever that
 * loader can be discarded, a thread ends when it has been idle for a second.
 */
public final class Daemons {
  static final long IDLE_NANOSECONDS = TimeUnit.SECONDS.toNanos(1);

  /** Runs tasks that may block. It starts another thread rather than let a task wait. */
  public static final Executor HELPERS =
      pool("clframe-helper", 0, Integer.MAX_VALUE, new SynchronousQueue<>());

  private Daemons() {}

  /** Returns an unstarted thread that inherits nothing from the one which happens to create it. */
  static Thread create(String name, Runnable task) {
    Thread thread = new Thread(null, task, name, 0, false);
    thread.setDaemon(true);
    thread.setContextClassLoader(Daemons.class.getClassLoader());
    return thread;
  }

  /** Returns an executor that runs its tasks in order, one at a time. */
  static Executor serial(String name) {
    ThreadPoolExecutor executor = pool(name, 1, 1, new LinkedBlockingQueue<>());
    executor.allowCoreThreadTimeOut(Unloading.POSSIBLE);
    return executor;
  }

  private static ThreadPoolExecutor pool(
      String name, int kept, int most, BlockingQueue<Runnable> waiting) {
    return new ThreadPoolExecutor(
        kept, most, IDLE_NANOSECONDS, TimeUnit.NANOSECONDS, waiting, task -> create(name, task));
  }

  /** Gives what the task throws to the uncaught exception handler, and lets the thread go on. */
  static void runReporting(Runnable task) {
    try {
      task.run();
    } catch (Throwable thrown) {
      Thread thread = Thread.currentThread();
      thread.getUncaughtExceptionHandler().uncaughtException(thread, thrown);
    }
  }
}
