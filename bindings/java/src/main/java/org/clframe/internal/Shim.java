package org.clframe.internal;

import static java.lang.foreign.ValueLayout.ADDRESS;
import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.io.IOException;
import java.io.InputStream;
import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodType;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.Map;
import org.clframe.ErrorCode;
import org.clframe.OpenCLException;

/** Finds libclframe, and checks that it has all that this binding needs. */
public final class Shim {
  private static final String VARIABLE = "CLFRAME_LIBRARY";
  private static final String FILE_NAME = System.mapLibraryName("clframe");

  /** The library, or null if it could not be loaded, in which case {@link #FAILURE} says why. */
  private static final SymbolLookup LIBRARY;

  private static final OpenCLException FAILURE;

  static {
    SymbolLookup library = null;
    OpenCLException failure = null;
    try {
      library = load();
      ExitHook.install(library);
    } catch (OpenCLException cause) {
      failure = cause;
    }
    LIBRARY = library;
    FAILURE = failure;
  }

  private Shim() {}

  /**
   * Returns the handle of a function. If the library is unusable, each call of the handle throws
   * the reason.
   */
  public static MethodHandle function(
      String name, FunctionDescriptor descriptor, Linker.Option... options) {
    return LIBRARY == null
        ? Linking.failing(descriptor, FAILURE)
        : Linking.direct(LIBRARY.find(name).orElseThrow(), descriptor, options);
  }

  private static SymbolLookup load() {
    String chosen = System.getenv(VARIABLE);
    try {
      return chosen == null || chosen.isEmpty() ? loadDefault() : loadChosen(chosen);
    } catch (IOException cause) {
      throw unusable("can't read " + FILE_NAME + ": " + cause);
    }
  }

  private static SymbolLookup loadChosen(String chosen) throws IOException {
    String description = chosen + " (from " + VARIABLE + ")";
    SymbolLookup library = open(Path.of(chosen), description);
    return claim(library) ? library : openCopy(Files.readAllBytes(Path.of(chosen)), description);
  }

  private static SymbolLookup loadDefault() throws IOException {
    String resource = "native/" + platform() + "/" + FILE_NAME;
    try (InputStream packaged = Shim.class.getResourceAsStream(resource)) {
      if (packaged != null) {
        return openCopy(packaged.readAllBytes(), "the packaged " + FILE_NAME);
      }
    }
    String missing =
        "this package has no %s for %s, and the system has none; set %s to its path"
            .formatted(FILE_NAME, platform(), VARIABLE);
    SymbolLookup library =
        checked(Linking.open(FILE_NAME).orElseThrow(() -> unusable(missing)), FILE_NAME);
    if (!claim(library)) {
      throw unusable(
          "another class loader uses the system's %s; set %s to its path, so that each gets a copy"
              .formatted(FILE_NAME, VARIABLE));
    }
    return library;
  }

  /**
   * Returns false if clframe in another class loader uses this library. A library has one queue of
   * notifications, so two users would take each other's. The claim is a system property, since
   * those are shared by all class loaders.
   */
  private static boolean claim(SymbolLookup library) {
    long address = library.find("clf_abi_check").orElseThrow().address();
    // In one piece, the key would look like a package's name, which shading rewrites.
    String key = String.join(".", "org", "clframe", "claimed", Long.toHexString(address));
    if (System.getProperties().putIfAbsent(key, "true") != null) {
      return false;
    }
    if (Unloading.POSSIBLE) {
      MethodType remove = MethodType.methodType(Object.class, Object.class);
      Unloading.afterwards(Map.class, "remove", remove, System.getProperties(), key);
    }
    return true;
  }

  /** Returns the name of the folder for this system in the jar, such as "linux-x86_64". */
  private static String platform() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ")[0];
    return system + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
  }

  private static SymbolLookup openCopy(byte[] bytes, String description) {
    try {
      return checked(LibraryCopy.open(bytes, FILE_NAME), description);
    } catch (IOException reasons) {
      throw unusable(
          "can't load a copy of "
              + description
              + ". Set java.io.tmpdir to a folder where programs may be written and run. Tried:"
              + reasons.getMessage());
    }
  }

  private static SymbolLookup open(Path file, String description) {
    if (!Files.isRegularFile(file)) {
      throw unusable("there is no file " + description);
    }
    try {
      return checked(Linking.openFile(file), description);
    } catch (UnsatisfiedLinkError reason) {
      throw unusable("can't load " + description + ": " + reason.getMessage());
    }
  }

  private static SymbolLookup checked(SymbolLookup library, String description) {
    MethodHandle acquire =
        handshake(
            library, description, "clf_frame_acquire", FunctionDescriptor.of(JAVA_INT, ADDRESS));
    MethodHandle check =
        handshake(
            library,
            description,
            "clf_abi_check",
            FunctionDescriptor.of(JAVA_INT, ADDRESS, ADDRESS, JAVA_LONG));
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment result = arena.allocate(ADDRESS);
      if ((int) acquire.invokeExact(result) != 0) {
        throw new OutOfMemoryError("no memory for a clframe frame");
      }
      // This frame is never released, which saves making one more handle at start-up.
      MemorySegment frame = result.get(ADDRESS, 0);
      MemorySegment needs = arena.allocateFrom(Requirements.text());
      int status = (int) check.invokeExact(frame, needs, needs.byteSize() - 1);
      if (status != 0) {
        OpenCLException mismatch = Errors.read(frame.address(), status);
        throw Errors.withMessage(mismatch, description + ": " + mismatch.getMessage());
      }
      return library;
    } catch (Throwable thrown) {
      throw Linking.unchecked(thrown);
    }
  }

  private static MethodHandle handshake(
      SymbolLookup library, String description, String name, FunctionDescriptor descriptor) {
    MemorySegment address =
        library
            .find(name)
            .orElseThrow(() -> unusable(description + " is not libclframe: it has no " + name));
    return Linking.direct(address, descriptor);
  }

  private static OpenCLException unusable(String problem) {
    return Errors.of(ErrorCode.LIBRARY_MISMATCH, "", problem);
  }
}
