package org.clframe.internal;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.nio.file.Path;
import java.util.Optional;
import org.clframe.OpenCLException;

/** Opens native libraries, and makes the method handles that call them. */
@SuppressWarnings("restricted")
public final class Linking {
  private Linking() {}

  /** Opens a library for the life of the process, without adding its symbols to the global ones. */
  static Optional<SymbolLookup> open(String name) {
    try {
      return Optional.of(SymbolLookup.libraryLookup(name, Arena.global()));
    } catch (IllegalArgumentException notLoadable) {
      return Optional.empty();
    }
  }

  /** As {@link #open}, but a failure is an {@link UnsatisfiedLinkError} with the reason. */
  static SymbolLookup openFile(Path file) {
    String path = file.toAbsolutePath().toString();
    Optional<SymbolLookup> library = open(path);
    if (library.isPresent()) {
      return library.get();
    }
    // Only this call gives the system's reason, and names a wrong architecture.
    System.load(path);
    throw new UnsatisfiedLinkError("the system gave no reason");
  }

  static MethodHandle direct(
      MemorySegment address, FunctionDescriptor descriptor, Linker.Option... options) {
    return Linker.nativeLinker().downcallHandle(address, descriptor, options);
  }

  /** Returns a handle whose first argument is the address of the function to call. */
  public static MethodHandle indirect(FunctionDescriptor descriptor) {
    return Linker.nativeLinker().downcallHandle(descriptor);
  }

  /**
   * A handle that throws a copy of the failure at each call. Handles are made in class
   * initialisers, where throwing would hide the cause from every call but the first.
   */
  static MethodHandle failing(FunctionDescriptor descriptor, OpenCLException failure) {
    MethodHandle raise =
        find(MethodHandles.lookup(), "raise", void.class, OpenCLException.class).bindTo(failure);
    return MethodHandles.foldArguments(MethodHandles.empty(descriptor.toMethodType()), raise);
  }

  private static void raise(OpenCLException failure) {
    throw Errors.withMessage(failure, failure.getMessage());
  }

  /** Returns the handle of a static method of the look-up's own class. */
  public static MethodHandle find(
      MethodHandles.Lookup lookup, String name, Class<?> result, Class<?>... parameters) {
    try {
      MethodType type = MethodType.methodType(result, parameters);
      return lookup.findStatic(lookup.lookupClass(), name, type);
    } catch (ReflectiveOperationException missing) {
      throw new AssertionError(missing);
    }
  }

  /** Returns what to throw for an exception from a method handle, which is never a checked one. */
  public static RuntimeException unchecked(Throwable thrown) {
    if (thrown instanceof Error error) {
      throw error;
    }
    return thrown instanceof RuntimeException plain ? plain : new IllegalStateException(thrown);
  }
}
