package org.clframe.internal;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandleProxies;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.ref.Cleaner;
import java.lang.ref.WeakReference;
import java.util.function.Consumer;

/**
 * Lets the JVM unload clframe when its class loader is discarded, as an application server or a
 * plug-in host does.
 *
 * <p>Any object of one of our classes, even a lambda, keeps that loader alive. So whatever is
 * handed to a thread of the JDK for an unlimited time is built here from method handles, which
 * refer to JDK classes only.
 */
final class Unloading {
  /** False on the class path and the module path, where none of this is needed. */
  static final boolean POSSIBLE = isPossible();

  /** The cleaner's thread starts with the first use of this class. */
  private static final class Lazy {
    static final Cleaner CLEANER = Cleaner.create();
  }

  private Unloading() {}

  private static boolean isPossible() {
    ClassLoader ours = Unloading.class.getClassLoader();
    ClassLoader permanent = ClassLoader.getSystemClassLoader();
    while (permanent != null && permanent != ours) {
      permanent = permanent.getParent();
    }
    return permanent != ours;
  }

  /** Returns a consumer that calls the handle, and refers to nothing else. */
  @SuppressWarnings("unchecked")
  static <T> Consumer<T> consumer(MethodHandle handle) {
    return MethodHandleProxies.asInterfaceInstance(Consumer.class, handle);
  }

  /**
   * Calls {@code target.method(argument)} once clframe has been unloaded. The method is one of
   * {@code type}, and neither object may refer to our classes.
   */
  static void afterwards(
      Class<?> type, String method, MethodType signature, Object target, Object argument) {
    MethodHandle call =
        MethodHandles.insertArguments(virtual(type, method, signature), 0, target, argument);
    Lazy.CLEANER.register(Unloading.class, runnable(call));
  }

  /**
   * Returns a task that runs the given one without keeping it reachable. Once the given one is
   * gone, the result throws, which a {@link Cleaner} ignores.
   */
  static Runnable weakly(Runnable task) {
    MethodHandle get =
        virtual(WeakReference.class, "get", MethodType.methodType(Object.class))
            .bindTo(new WeakReference<>(task))
            .asType(MethodType.methodType(Runnable.class));
    MethodHandle run = virtual(Runnable.class, "run", MethodType.methodType(void.class));
    return runnable(MethodHandles.filterReturnValue(get, run));
  }

  /** Runs a task from {@link #weakly} after the next garbage collection. */
  static void afterNextCollection(Runnable task) {
    Lazy.CLEANER.register(new Object(), task);
  }

  private static Runnable runnable(MethodHandle handle) {
    return MethodHandleProxies.asInterfaceInstance(Runnable.class, handle);
  }

  private static MethodHandle virtual(Class<?> type, String name, MethodType signature) {
    try {
      return MethodHandles.publicLookup().findVirtual(type, name, signature);
    } catch (ReflectiveOperationException missing) {
      throw new AssertionError(missing);
    }
  }
}
