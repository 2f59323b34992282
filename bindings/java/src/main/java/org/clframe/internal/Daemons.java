package org.clframe.internal;

/** clframe's own threads. */
final class Daemons {
  private Daemons() {}

  static Thread create(String name, Runnable task) {
    Thread thread = new Thread(null, task, name, 0, false);
    thread.setDaemon(true);
    return thread;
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
