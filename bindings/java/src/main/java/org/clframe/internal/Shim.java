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
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import org.clframe.OpenCLException;
import org.clframe.abi.Abi;

/** Finds libclframe, and checks that it has all that this binding needs. */
public final class Shim {
  private static final String VARIABLE = "CLFRAME_LIBRARY";
  private static final String FILE_NAME = System.mapLibraryName("clframe");

  /** Exactly one of these is null. */
  private static final SymbolLookup LIBRARY;

  private static final OpenCLException FAILURE;

  static {
    SymbolLookup library = null;
    OpenCLException failure = null;
    try {
      library = load();
    } catch (OpenCLException cause) {
      failure = cause;
    }
    LIBRARY = library;
    FAILURE = failure;
  }

  private Shim() {}

  /** If the library is unusable, each call of the handle says why. */
  public static MethodHandle function(
      String name, FunctionDescriptor descriptor, Linker.Option... options) {
    return LIBRARY == null
        ? Linking.failing(descriptor, FAILURE)
        : Linking.direct(LIBRARY.find(name).orElseThrow(), descriptor, options);
  }

  private static SymbolLookup load() {
    String chosen = System.getenv(VARIABLE);
    if (chosen != null && !chosen.isEmpty()) {
      return open(Path.of(chosen), chosen + " (from " + VARIABLE + ")");
    }
    String resource = "native/" + platform() + "/" + FILE_NAME;
    try (InputStream packaged = Shim.class.getResourceAsStream(resource)) {
      if (packaged != null) {
        return extract(packaged);
      }
    } catch (IOException cause) {
      throw unusable(
          "can't copy %s to java.io.tmpdir, %s: %s"
              .formatted(FILE_NAME, System.getProperty("java.io.tmpdir"), cause));
    }
    String missing =
        "this package has no %s for %s, and the system has none; set %s to its path"
            .formatted(FILE_NAME, platform(), VARIABLE);
    return checked(Linking.open(FILE_NAME).orElseThrow(() -> unusable(missing)), FILE_NAME);
  }

  /** Such as "linux-x86_64". */
  private static String platform() {
    String system = System.getProperty("os.name").toLowerCase(Locale.ROOT).split(" ")[0];
    return system + "-" + System.getProperty("os.arch").replace("amd64", "x86_64");
  }

  /** Each process has a private copy, so concurrent starts never see half a file. */
  private static SymbolLookup extract(InputStream packaged) throws IOException {
    Path folder = Files.createTempDirectory("clframe");
    Path file = folder.resolve(FILE_NAME);
    try {
      Files.copy(packaged, file);
      return open(file, "the packaged " + FILE_NAME + ", copied to java.io.tmpdir");
    } finally {
      // Windows refuses while the library is loaded.
      if (file.toFile().delete()) {
        folder.toFile().delete();
      }
    }
  }

  private static SymbolLookup open(Path file, String description) {
    if (!Files.isRegularFile(file)) {
      throw unusable("there is no file " + description);
    }
    String path = file.toAbsolutePath().toString();
    SymbolLookup library =
        Linking.open(path)
            .orElseThrow(() -> unusable("can't load " + description + ": " + diagnose(path)));
    return checked(library, description);
  }

  /** Only this way of loading tells the system's reason, and a wrong architecture by name. */
  @SuppressWarnings("restricted")
  private static String diagnose(String path) {
    try {
      System.load(path);
      return "the system gave no reason";
    } catch (UnsatisfiedLinkError error) {
      return error.getMessage();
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
      if ((int) acquire.invokeExact(result) != Abi.CLF_SUCCESS) {
        throw new OutOfMemoryError("no memory for a clframe frame");
      }
      // This one stack is never given back: a small price for one handle less at start-up.
      MemorySegment frame = result.get(ADDRESS, 0);
      MemorySegment needs = arena.allocateFrom(Requirements.text());
      int status = (int) check.invokeExact(frame, needs, needs.byteSize() - 1);
      if (status != Abi.CLF_SUCCESS) {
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
    return Errors.of(Abi.CLF_LIBRARY_MISMATCH, "CLF_LIBRARY_MISMATCH", "", problem);
  }
}
