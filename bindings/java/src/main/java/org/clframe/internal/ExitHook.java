package org.clframe.internal;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;

/**
 * Waits for queued work when the JVM shuts down. libclframe's own exit handler runs only after a
 * driver's compiler has begun to destroy its static objects, which crashes a compilation that is
 * under way.
 */
final class ExitHook extends Thread {
  private final MemorySegment prepareForExit;

  private ExitHook(MemorySegment prepareForExit) {
    super(null, null, "clframe-exit", 0, false);
    this.prepareForExit = prepareForExit;
  }

  static void install(SymbolLookup library) {
    // A hook would keep a discarded class loader alive, so there the exit handler has to do.
    if (Unloading.POSSIBLE) {
      return;
    }
    try {
      Runtime.getRuntime()
          .addShutdownHook(new ExitHook(library.find("clf_prepare_for_exit").orElseThrow()));
    } catch (IllegalStateException shuttingDown) {
      // The program's own shutdown hook is the first to use clframe.
    }
  }

  @Override
  public void run() {
    try {
      Linking.direct(prepareForExit, FunctionDescriptor.ofVoid()).invokeExact();
    } catch (Throwable thrown) {
      throw Linking.unchecked(thrown);
    }
  }
}
