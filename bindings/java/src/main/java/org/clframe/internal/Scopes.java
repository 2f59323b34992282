package org.clframe.internal;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.WeakHashMap;

/**
 * Tells how long a segment's memory lives, which decides whether the driver may use it in place.
 */
public final class Scopes {
  private enum Owner {
    FRAME,
    RUNTIME
  }

  private static final Map<MemorySegment.Scope, Owner> OWNERS =
      Collections.synchronizedMap(new WeakHashMap<>());

  private Scopes() {}

  public static void markFrame(MemorySegment.Scope scope) {
    OWNERS.put(scope, Owner.FRAME);
  }

  /** Marks memory that the runtime keeps for as long as it is lent, even if the scope is closed. */
  public static void markRuntime(MemorySegment.Scope scope) {
    OWNERS.put(scope, Owner.RUNTIME);
  }

  public static void unmark(MemorySegment.Scope scope) {
    OWNERS.remove(scope);
  }

  public static boolean isFrame(MemorySegment segment) {
    return OWNERS.get(segment.scope()) == Owner.FRAME;
  }

  /** Whether keeping the segment reachable keeps its memory where it is. */
  public static boolean canHold(MemorySegment segment) {
    if (!segment.isNative()) {
      return false;
    }
    // No owner marks a global scope, such as a direct buffer's, so that needs no lock.
    if (Uncloseable.TELLING && Uncloseable.GLOBAL.isInstance(segment.scope())) {
      return true;
    }
    Owner owner = OWNERS.get(segment.scope());
    return owner == null ? Uncloseable.includes(segment.scope()) : owner == Owner.RUNTIME;
  }

  /**
   * Recognises the scopes that can never be closed. The JDK has no method for that, so this
   * compares their classes.
   */
  private static final class Uncloseable {
    static final Class<?> GLOBAL = Arena.global().scope().getClass();
    static final Class<?> AUTOMATIC = Arena.ofAuto().scope().getClass();

    /**
     * Whether closeable scopes have other classes on this JDK. If not, all memory is staged, which
     * is always safe.
     */
    static final boolean TELLING = isTelling();

    static boolean includes(MemorySegment.Scope scope) {
      return TELLING && (GLOBAL.isInstance(scope) || AUTOMATIC.isInstance(scope));
    }

    private static boolean isTelling() {
      try (Arena confined = Arena.ofConfined()) {
        // It stays open, as it holds nothing and closing a shared arena stops every thread.
        Arena shared = Arena.ofShared();
        return List.of(confined.scope(), shared.scope()).stream()
            .noneMatch(scope -> GLOBAL.isInstance(scope) || AUTOMATIC.isInstance(scope));
      }
    }
  }
}
